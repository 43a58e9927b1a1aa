//go:build !mutation

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

const program = `package main

var table = [8]int{1, 2, 3, 4, 5, 6, 7, 8}

func larger(a, b int) (c int) {
	if a < b {
		return b
	}
	return a
}

func main() { println(larger(table[0], table[1])) }
`

func TestEachMutantIsChosenAtRunTime(t *testing.T) {
	t.Chdir(t.TempDir())
	write := func(name, text string) {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write("main.go", program)
	files, err := loadSources([]string{"*.go"})
	if err != nil {
		t.Fatal(err)
	}
	write("main.go", files[0].woven())
	write("mutantid.go", chooser("main"))
	binary, _ := filepath.Abs("program.exe")
	if output, err := exec.Command("go", "build", "-o", binary, "main.go", "mutantid.go").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	want := map[string]string{"< → <=": "2", "< → >=": "1", "1 → (1+1)": "3", "table[1] ^= 1 << 1": "1"}
	for _, m := range append(files[0].mutants(), &mutant{change: "< → <="}) {
		cmd := exec.Command(binary)
		cmd.Env = append(os.Environ(), "MUTANT="+strconv.Itoa(m.id))
		if got, _ := cmd.CombinedOutput(); want[m.change] != "" && strings.TrimSpace(string(got)) != want[m.change] {
			t.Errorf("%v: got %s, want %s", m, got, want[m.change])
		}
	}
	if count := len(files[0].mutants()); count != entriesPerTable+5 {
		t.Errorf("got %d mutants: %v", count, files[0].mutants())
	}
}

func TestTheScoreCountsOnlyMutantsThatChangeAResult(t *testing.T) {
	u := &unit{solvers: []string{"fusion"}}
	for _, o := range []outcome{killed, killed, stalled, survived, otherStates, unchanged, notRun} {
		u.mutants = append(u.mutants, &mutant{place: "a.go:1:1", change: "+ → -", outcome: o, detail: "on [1]"})
	}
	found := results{files: []*source{{path: "a.go", units: []*unit{u}}}}
	var out strings.Builder
	found.print(&out, false)
	if text := out.String(); found.score() != 0.75 || strings.Count(text, "a.go:1:1: + → -\n      on [1]") != 1 || !strings.Contains(text, "3 of the 4") {
		t.Errorf("score %v after\n%s", found.score(), text)
	}
}
