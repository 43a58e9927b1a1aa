package gamekit

import (
	"fmt"
	"strings"
	"testing"
)

// This text is frozen: every later version must still read it so.
const version1 = "# a comment\r\nversion 1\r\n\r\n30 300 true\r\n4 4..6 true except 5\r\n7 false\r\n"

func TestRecordedVersion1(t *testing.T) {
	var got []string
	for known := range RecordedCases(version1, "") {
		got = append(got, fmt.Sprintf("%v %s", known.Input, known.Answer))
	}
	if want := "[30 300] true, [4 4] true, [4 5] false, [4 6] true, [7] false"; strings.Join(got, ", ") != want {
		t.Errorf("got %q, want %s", got, want)
	}
	lines, _ := parseRecorded(version1)
	for _, line := range lines {
		if !strings.Contains(version1, "\n"+line.String()+"\r") {
			t.Errorf("a line is written as %q", line)
		}
	}
}

func TestRecordedMistakesAreNamedByLine(t *testing.T) {
	for _, text := range []string{
		"\nversion 2", "\n7 true", "version 1\n7", "version 1\n7 8", "version 1\n30 1", "version 1\n9..7 true", "version 1\n7 true except x",
	} {
		if _, err := parseRecorded(text); err == nil || !strings.HasPrefix(err.Error(), "line 2: ") {
			t.Errorf("%q: got %v", text, err)
		}
	}
}
