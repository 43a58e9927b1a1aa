package funcs

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/dustin/go-humanize/english"

	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/files"
	"example.com/solvebench/internal/ladder"
	"example.com/solvebench/internal/ladder/funcs/harness"
	"example.com/solvebench/internal/ladder/funcs/subject"
)

// A Result is what a run found.
type Result struct {
	Verdict        ladder.Verdict  `json:"verdict"`
	Reason         string          `json:"reason,omitempty"` // for no verdict, with the cure
	Counterexample *Counterexample `json:"counterexample,omitempty"`

	Seed     int64           `json:"seed"`
	Inputs   int             `json:"inputs"`  // distinct ones on which versions were compared
	Refused  int             `json:"refused"` // those of them on which all panicked or returned an error
	Fuzzed   int             `json:"fuzzed"`  // further runs of the fuzzer, not all distinct
	Versions []Version       `json:"versions"`
	Notes    []string        `json:"notes,omitempty"`
	Timed    string          `json:"timed,omitempty"` // what the sizes of the timings mean
	Ladders  []ladder.Ladder `json:"ladders,omitempty"`

	// Saved tells the user of the test file, if one was written.
	Saved string `json:"-"`

	title   string
	samples []byte // as a Go benchmark file; nil if nothing was timed
	report  *ladder.Report
}

// A Version says how far the check of one version reached.
type Version struct {
	Name  string `json:"name"`
	Place string `json:"place,omitempty"`
	// Size and Bits are the longest list and the widest integer on which it was compared. Each is 0
	// if the signature has none.
	Size     int               `json:"size"`
	Bits     int               `json:"bits"`
	TooSlow  bool              `json:"too_slow"` // for some larger inputs, which it was spared
	Coverage *subject.Coverage `json:"coverage,omitempty"`
}

// fewResults is the number of distinct results below which they may all be kinds of refusal.
const fewResults = 8

// conclude turns the end of a check into a result.
func (s *session) conclude(end error) (*Result, error) {
	r := &Result{Verdict: ladder.Agree, Seed: s.Seed, Inputs: len(s.inputs), Fuzzed: s.fuzzed, title: english.WordSeries(subject.Labels(s.Funcs), "and")}
	if s.base != nil {
		r.title = fmt.Sprintf("%s at %s (base) and in the working tree (head)", r.title, s.Base)
	}
	for _, accepted := range s.inputs {
		if !accepted {
			r.Refused++
		}
	}
	largest := s.extentOf(harness.Input{Size: largestSize, Bits: 64})
	for _, v := range s.versions {
		place, _ := v.pkg.Source(v.function)
		r.Versions = append(r.Versions, Version{
			Name: v.name, Place: place, Size: v.compared.size, Bits: v.compared.bits,
			TooSlow:  !v.reaches(largest) && !v.compared.covers(largest),
			Coverage: v.pkg.Coverage(v.function, v.worker.coverProfile()),
		})
	}
	if end == nil {
		r.Notes = slices.Sorted(maps.Keys(s.notes))
		if finding := s.unreached(r); finding != "" {
			end = noVerdict(finding)
		}
	}
	if reason, ok := errors.AsType[noVerdict](end); ok {
		r.Verdict, r.Reason, r.Notes = ladder.NoVerdict, string(reason), nil
	} else if errors.As(end, &r.Counterexample) {
		r.Verdict = ladder.Differ
	} else if end != nil {
		return nil, end
	}
	if leftOut := s.workspace.LeftOut(); leftOut != "" {
		r.Notes = append(r.Notes, leftOut)
	}
	return r, nil
}

// analyse has package ladder rank the samples, and saves them with the page if there is a folder.
// The page of a check that failed replaces that of an earlier run, which would say that they agree.
func (s *session) analyse(ctx context.Context, r *Result) (err error) {
	run := ladder.Run{Title: r.title, Checked: r.reach(), Notes: r.Notes}
	if r.Verdict != ladder.Agree {
		run = ladder.Run{Title: r.title, Failures: []string{r.Text()}}
	} else if r.Timed != "" {
		run.Checked = append(run.Checked, r.Timed)
	}
	for _, v := range s.versions {
		place, text := v.pkg.Source(v.function)
		run.Sources = append(run.Sources, ladder.Source{Version: benchmarkName(v.name), Place: place, Text: text})
	}
	if r.report, err = ladder.AnalyseSamples(run, r.samples); err != nil {
		return err
	}
	if r.Ladders = r.report.Ladders; s.Output == "" {
		return nil
	}
	if r.samples != nil {
		err = files.Save(ctx, filepath.Join(s.Output, ladder.SamplesFile), r.samples)
	}
	return errors.Join(err, r.report.SavePage(ctx, s.Output))
}

// unreached says why finding no difference is no evidence of agreement, or returns "".
func (s *session) unreached(r *Result) string {
	inputs := display.Counted(r.Inputs, "input")
	for _, v := range s.versions {
		if len(v.took) == 0 {
			return v.name + " was too slow to be compared on any input. Raise --budget, or draw smaller inputs. " + s.advice()
		}
	}
	switch {
	case r.Refused == r.Inputs:
		return fmt.Sprintf("The versions refused all %s, with an error or a panic. %s", inputs, s.advice())
	case len(s.results) == 1 && s.head.Versions[0].Signature.Params().Len() > 0:
		return fmt.Sprintf("The versions gave one and the same result for all that they accepted of %s. %s", inputs, s.advice())
	case len(s.results) >= fewResults:
		return ""
	}
	for _, v := range r.Versions {
		if v.Coverage != nil && v.Coverage.ResultMissed {
			return fmt.Sprintf("None of %s got to the end of %s: %s never ran. %s", inputs, v.Name, some(v.Coverage.NeverRan), s.advice())
		}
	}
	measured := slices.DeleteFunc(slices.Clone(r.Versions), func(v Version) bool { return v.Coverage == nil })
	mostlyRan := func(v Version) bool { return 2*v.Coverage.Ran >= v.Coverage.Statements }
	if len(measured) == len(r.Versions) && !slices.ContainsFunc(measured, mostlyRan) {
		return fmt.Sprintf("The versions gave only %d results for %s, and most of their code never ran. %s",
			len(s.results), inputs, s.advice())
	}
	return ""
}
