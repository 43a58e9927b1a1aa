package lang

import (
	"strings"
	"testing"

	"example.com/solvebench/impl/nim"
	"example.com/solvebench/internal/base/testenv"
)

func TestTrimLeavesOnlyTheSolution(t *testing.T) {
	for _, file := range testenv.Archive(t, "testdata/trim.txtar") {
		var source strings.Builder
		for line := range strings.Lines(string(file.Data)) {
			source.WriteString(line[2:])
		}
		got := strings.Split(trim(nim.Game(), Of(file.Name).syntax, source.String()).source, "\n")
		for i, line := range strings.Split(strings.TrimSpace(string(file.Data)), "\n") {
			if wantKept := line[0] == '+'; wantKept && got[i] != line[2:] || !wantKept && strings.TrimSpace(got[i]) != "" {
				t.Errorf("%s:%d: %q became %q", file.Name, i+1, line, got[i])
			}
		}
	}
}

func TestANoteNamesTheAttemptThatWasJudged(t *testing.T) {
	const attempt = "class Solution {\n  boolean canWinNim(int n) { return true; }\n}\n"
	notes := trim(nim.Game(), java().syntax, attempt+attempt+attempt).notes
	if want := "only the last class Solution was judged, which is on line 7"; len(notes) != 1 || notes[0] != want {
		t.Errorf("got %q; want %q", notes, want)
	}
}
