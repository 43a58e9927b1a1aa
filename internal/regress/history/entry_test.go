package history

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/solvebench/internal/gotest/checkout"
	"example.com/solvebench/internal/regress/gate"
	fake "example.com/solvebench/internal/regress/gate/gatetest"
)

// testdata/v1 and testdata/v2 are folders as users have them. They must never be edited.
func frozenEntry(t *testing.T, version, digit string) string {
	text, err := os.ReadFile(filepath.Join("testdata", version, "commits", strings.Repeat(digit, 40), entryFile))
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

// brokenHeads is an engine for which no commit builds.
type brokenHeads struct{ tried []string }

func (e *brokenHeads) Compare(_ context.Context, request gate.Request) (*gate.Result, error) {
	e.tried = append(e.tried, request.Head[:1])
	return nil, &gate.UnusableError{Commit: request.Head, Reason: "does not build", Fault: gate.SourceFault}
}

func TestEveryVersionStillOpensWhole(t *testing.T) {
	for version, triedAgain := range map[string][]string{"v1": {"3"}, "v2": nil} {
		w, dir := &fake.World{}, t.TempDir()
		for _, digit := range strings.Split("12345", "") {
			w.Line = append(w.Line, checkout.Commit{Hash: strings.Repeat(digit, 40)})
			if digit == "1" {
				continue
			}
			e, err := parseEntry(frozenEntry(t, version, digit))
			if err != nil || string(e.marshal()) != frozenEntry(t, version, digit) {
				t.Fatalf("%s: commit %s does not read back: %v", version, digit, err)
			}
		}
		if err := os.CopyFS(dir, os.DirFS(filepath.Join("testdata", version))); err != nil {
			t.Fatal(err)
		}
		options, engine := optionsFor(w, dir), &brokenHeads{}
		options.Selection = "--bench . ./..."
		result, err := Run(t.Context(), engine.Compare, options)
		if err != nil || !slices.Equal(engine.tried, triedAgain) {
			t.Fatalf("%s: %v, after trying the commits %q", version, err, engine.tried)
		}
		const want = "step (accepted) allocs/op 1..3 +Inf%; creep (accepted) sec/op 0..3 +7%"
		if got := found(result.Findings); got != want || result.Benchmarks != 2 || len(result.Skipped) != 1 || len(result.Warnings) > 0 {
			t.Errorf("%s: found %q\n%s%q", version, got, result.Text(), result.Warnings)
		}
	}
}

func TestADamagedEntryIsNamed(t *testing.T) {
	whole := frozenEntry(t, "v1", "4")
	for text, want := range map[string]string{
		"":                                 "cut off",
		strings.TrimSuffix(whole, "end\n"): "cut off",
		whole + whole:                      "line 20: there is text after the end",
		"<<<<<<< HEAD\n" + whole:           `line 1: want "solvebench-history 2"`,
		strings.Replace(whole, "+4.000%", "4,0", 1):          `line 10: "4,0" is not a number`,
		strings.Replace(whole, "2e-06", "NaN", 1):            `line 10: "NaN" is not a number`,
		strings.Replace(whole, "inconclusive", "unclear", 1): "is not a verdict",
		strings.Replace(whole, " 20\n", "\n", 1):             "line 10: cannot read",
	} {
		if _, err := parseEntry(text); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if _, err := parseEntry(strings.Replace(whole, "history 1", "history 3", 1)); !errors.Is(err, errNewerFormat) {
		t.Errorf("version 3 gives %v", err)
	}
}
