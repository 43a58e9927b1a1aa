//go:build unix

package contract

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"example.com/solvebench/internal/cli"
)

// The gate prints the document of compare. The judged commands need a Unix shell.
var jsonCommands = [][]string{
	{"list"},
	{"solve", "predict-the-winner", "1 5 2"},
	{"solve", "can-i-win", "20 158", "--impl", "all", "--time-limit", "10ms"},
	{"table", "can-i-win", "6"},
	{"verify", "nim", "--quick"},
	{"verify", "can-i-win", "--impl", "fault-kept-memo", "--quick"},
	{"verify", "predict-the-winner", "--impl", "fault-larger-end", "--quick"},
	{"verify", "nim", "--faults", "--quick"},
	{"bench", "nim", "--input", "n100", "--count", "1", "--benchtime", "1ms"},
	{"profile", "nim", "--impl", "dp", "--mode", "mem", "--benchtime", "10ms", "-o", "."},
	{"compare", "old.txt", "new.txt"},
	{"growth", "nim", "--time-limit", "1ms"},
	{"explain", "predict-the-winner", "1 5 233 7"},
	{"explain", "can-i-win", "4 6"},
	{"report", "--from", "new.txt", "--charts", "charts"},
	{"judge", "nim", "--exec", "while read n; do echo true; done"},
	{"judge", "nim", "--exec", "while read n; do echo true; done", "--input", "1"},
	{"judge", "nim", "--exec", "while read n; do [ $((n % 4)) = 0 ] && echo false || echo true; done", "--budget", "300ms"},
}

func TestJSONFields(t *testing.T) {
	fields := map[string]bool{}
	t.Run("commands", func(t *testing.T) {
		t.Chdir(t.TempDir())
		writeResults(t, "old.txt", 100, "n9")
		writeResults(t, "new.txt", 200, "n11")
		for _, args := range jsonCommands {
			var out bytes.Buffer
			root := cli.NewRootCommand()
			root.SetArgs(append(args, "--json"))
			root.SetOut(&out)
			root.SetErr(io.Discard)
			failure := root.ExecuteContext(t.Context()) // some are meant to fail their check
			var document any
			if err := json.Unmarshal(out.Bytes(), &document); err != nil {
				t.Fatalf("%q printed no JSON document: %v, %v", args, err, failure)
			}
			collectFields(fields, args[0]+" ", document)
		}
	})
	expectPinned(t, "testdata/json.txt", slices.Sorted(maps.Keys(fields)))
}

func writeResults(t *testing.T, path string, nanoseconds int, ownInput string) {
	var text strings.Builder
	for i := range 6 {
		for _, input := range []string{"n10", ownInput} {
			fmt.Fprintf(&text, "BenchmarkSolve/game=nim/input=%s/impl=dp 100 %d ns/op\n", input, nanoseconds+i)
		}
	}
	if err := os.WriteFile(path, []byte(text.String()), 0o666); err != nil {
		t.Fatal(err)
	}
}

// collectFields notes the path and type of every value.
func collectFields(fields map[string]bool, path string, value any) {
	switch value := value.(type) {
	case map[string]any:
		keysAreData := strings.HasSuffix(path, ".answers") || strings.HasSuffix(path, ".timings[].solvers")
		for key, inner := range value {
			if keysAreData {
				key = "*"
			}
			collectFields(fields, path+"."+key, inner)
		}
	case []any:
		for _, inner := range value {
			collectFields(fields, path+"[]", inner)
		}
	case float64:
		fields[path+" number"] = true
	case nil:
	default:
		fields[fmt.Sprintf("%s %T", path, value)] = true
	}
}
