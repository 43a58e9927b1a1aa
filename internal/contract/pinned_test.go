package contract

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// expectPinned holds got against the lines of the files that match pattern.
func expectPinned(t *testing.T, pattern string, got []string) {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if err != nil {
		t.Fatal(err)
	}
	var pinned []string
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		pinned = append(pinned, strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' })...)
	}
	for _, line := range pinned {
		if !slices.Contains(got, line) {
			t.Errorf("released, but now gone or changed: %s", line)
		}
	}
	for _, line := range got {
		if !slices.Contains(pinned, line) {
			t.Errorf("new; if it is to be kept for ever, add it to %s: %s", pattern, line)
		}
	}
}
