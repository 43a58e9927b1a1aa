package history

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/solvebench/internal/regress/revisions"
	fake "example.com/solvebench/internal/regress/revisions/revisionstest"
)

// testdata/v1 is a folder as users have it. It must never be edited.
const frozen = "testdata/v1"

func frozenEntry(t *testing.T, digit string) string {
	text, err := os.ReadFile(filepath.Join(frozen, "commits", strings.Repeat(digit, 40), entryFile))
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func TestVersionOneStillOpensWhole(t *testing.T) {
	w, dir := &fake.World{}, t.TempDir()
	for _, digit := range strings.Split("12345", "") {
		w.Line = append(w.Line, revisions.Commit{Hash: strings.Repeat(digit, 40)})
		if digit == "1" {
			continue
		}
		e, err := parseEntry(frozenEntry(t, digit))
		if err != nil || string(e.marshal()) != frozenEntry(t, digit) {
			t.Fatalf("commit %s does not read back: %v", digit, err)
		}
	}
	if err := os.CopyFS(dir, os.DirFS(frozen)); err != nil {
		t.Fatal(err)
	}
	options := optionsFor(w, dir)
	options.Selection = "--bench . ./..."
	result := mustRun(t, w, options)
	const want = "step (accepted) allocs/op 1..3 +Inf%; creep (accepted) sec/op 0..3 +7%"
	if got := found(result.Findings); got != want || result.Benchmarks != 2 || len(result.Skipped) != 1 || len(result.Warnings) > 0 {
		t.Errorf("found %q\n%s%q", got, result.Text(), result.Warnings)
	}
}

func TestADamagedEntryIsNamed(t *testing.T) {
	whole := frozenEntry(t, "4")
	for text, want := range map[string]string{
		"":                                 "cut off",
		strings.TrimSuffix(whole, "end\n"): "cut off",
		whole + whole:                      "line 20: there is text after the end",
		"<<<<<<< HEAD\n" + whole:           `line 1: want "solvebench-history 1"`,
		strings.Replace(whole, "+4.000%", "4,0", 1):          `line 10: "4,0" is not a number`,
		strings.Replace(whole, "2e-06", "NaN", 1):            `line 10: "NaN" is not a number`,
		strings.Replace(whole, "inconclusive", "unclear", 1): "is not a verdict",
		strings.Replace(whole, " 20\n", "\n", 1):             "line 10: cannot read",
	} {
		if _, err := parseEntry(text); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if _, err := parseEntry(strings.Replace(whole, "history 1", "history 2", 1)); !errors.Is(err, errNewerFormat) {
		t.Errorf("version 2 gives %v", err)
	}
}
