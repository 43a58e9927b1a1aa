//go:build unix

package contract

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"
	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/tools/txtar"

	"example.com/solvebench/internal/cli"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"solvebench": func() { os.Exit(cli.Main()) }})
}

func TestJSONFields(t *testing.T) { expectFieldsPinned(t, "testdata/json") }

// Each archive in dir lists commands, one a line, above the files that they need. The
// fields that its solvebench commands print with --json must be those in the .txt file beside it.
func expectFieldsPinned(t *testing.T, dir string) {
	paths, _ := filepath.Glob(dir + "/*.txtar")
	pins, _ := filepath.Glob(dir + "/*.txt")
	if len(paths) == 0 || len(paths) != len(pins) {
		t.Fatalf("%d archives of commands, but %d files of pinned fields", len(paths), len(pins))
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			expectPinned(t, strings.TrimSuffix(path, "ar"), printedFields(t, path))
		})
	}
}

func printedFields(t *testing.T, archivePath string) []string {
	archive, err := txtar.ParseFile(archivePath)
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if files, err := txtar.FS(archive); err != nil || os.CopyFS(dir, files) != nil {
		t.Fatal("cannot unpack the archive:", err)
	}
	fields := map[string]bool{}
	for line := range strings.Lines(string(archive.Comment)) {
		words, err := shellquote.Split(line)
		switch {
		case strings.HasPrefix(line, "#") || err == nil && len(words) == 0:
		case err != nil:
			t.Fatalf("%s: %v", line, err)
		case words[0] == "solvebench":
			// Some are meant to fail their check, so the exit status is not looked at.
			output, failure := commandIn(dir, slices.Insert(words, 2, "--json")).Output()
			var document any
			if err := json.Unmarshal(output, &document); err != nil {
				t.Fatalf("%q printed no JSON document: %v, %v", words, err, failure)
			}
			collectFields(fields, words[1]+" ", document)
		default:
			if output, err := commandIn(dir, words).CombinedOutput(); err != nil {
				t.Fatalf("%q: %v\n%s", words, err, output)
			}
		}
	}
	return slices.Sorted(maps.Keys(fields))
}

func commandIn(dir string, words []string) *exec.Cmd {
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL="+os.DevNull,
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com",
		"GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com")
	return cmd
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
