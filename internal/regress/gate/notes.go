package gate

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/regress/compare"
)

// notJudged lists benchmarks that get no verdict, which keeps the run from passing.
func (r *run) notJudged(reason string, ids ...compare.ID) {
	for _, id := range ids {
		r.report.NotJudged = append(r.report.NotJudged, compare.NotJudged{ID: id, Reason: reason})
	}
}

// noteUnfinished lists the benchmarks that a run did not get to.
func (r *run) noteUnfinished(cause error) {
	reason := "the run was interrupted"
	if errors.Is(cause, errTimeLimit) {
		reason = cause.Error() + ": raise it, or use --shard"
	}
	r.report.Warnings.Addf("the report is partial, as %s", reason)
	for _, s := range r.suites {
		if !s.discovered {
			r.notJudged(reason, s.ids()...)
		}
	}
	r.notJudged(reason, r.report.Removed...)
	for _, b := range r.benchmarks {
		if len(b.Screening) == 0 && b.failure == "" {
			b.failure = reason
		}
	}
}

// noteSetup says why the benchmarks were measured, and what the sides lack or share.
func (r *run) noteSetup() {
	report, w := r.report, r.workspace
	if warning := w.LeftOut(); warning != "" && len(r.measured()) > 0 {
		report.Warnings.Add(warning)
	}
	var reasons []string
	for _, s := range r.measured() {
		if !slices.Contains(reasons, s.noProof.reason) {
			reasons = append(reasons, s.noProof.reason)
		}
	}
	if len(reasons) > 0 {
		report.MeasuredBecause = strings.Join(reasons[:min(2, len(reasons))], "; ")
		report.Remarks = append(r.describeTests(), report.Remarks...)
	}
	r.noteReach()
	r.noteGenerated()
	if len(r.changes) == 0 {
		return
	}
	for _, dir := range slices.Sorted(maps.Keys(w.Head.Unloaded)) {
		if reason := "its module does not load: " + firstLine(w.Head.Unloaded[dir]); w.Base.Unloaded[dir] == nil {
			r.notJudged(reason, compare.ID{Package: "./" + dir, Benchmark: "Benchmark*"})
		} else {
			report.Warnings.Addf("the benchmarks in %s are left out, as on both sides %s", dir, reason)
		}
	}
}

// noteReach says how long the samples behind a pass were, where go test would run a benchmark for longer.
func (r *run) noteReach() {
	var lengths []time.Duration
	for _, b := range r.benchmarks {
		if b.timeRow().RulesOut != nil && b.long.Iterations > 0 && !b.FullLength && b.long.Length() < gotest.FullLength/2 {
			lengths = append(lengths, b.long.Length())
		}
	}
	if len(lengths) > 0 && !r.failing {
		r.report.Remarks = append(r.report.Remarks, fmt.Sprintf("%s ran for only %s to %s at a time; --benchtime 1s also rules out a cost that needs a longer run",
			display.Counted(len(lengths), "benchmark"), display.Seconds(slices.Min(lengths).Seconds()), display.Seconds(slices.Max(lengths).Seconds())))
	}
}

// noteGenerated names the files that git ignores and that the base may need its own version of.
func (r *run) noteGenerated() {
	const cure = "set prepare in .solvebench.toml to the command that makes it"
	for _, s := range r.measured() {
		generated := s.ignoredInputs(r.workspace, r.options.Settings)
		reason := fmt.Sprintf("it is built with %s, which git ignores, so the base has no version of its own: %s", display.SomeOf(generated), cure)
		switch {
		case len(generated) == 0:
		case len(r.changes) == 0: // no source differs, so the base would get the same file
			r.report.Warnings.Addf("%s: %s", s.path, reason)
		default:
			r.notJudged(reason, s.ids()...)
		}
	}
	if r.options.Settings.Copying().Prepare != "" {
		return
	}
	const mostSearched = 1000 // more files than that are a corpus, and not the output of a script
	shared := r.workspace.Ignored.Shared
	for _, c := range r.changes {
		text, _ := os.ReadFile(filepath.Join(r.sides[headSide].Root, c.name))
		for _, name := range shared[:min(len(shared), mostSearched)] {
			if path.Ext(name) != "" && path.Base(c.name) != ".gitignore" && c.owner == "" && strings.Contains(string(text), path.Base(name)) {
				r.report.Warnings.Addf("both sides have the working tree's %s, which git ignores; if %s generates it, %s", name, c.name, cure)
			}
		}
	}
}

// missingFiles returns a hint for a benchmark that fails or skips on a side, if that side lacks files.
func (r *run) missingFiles(side int) string {
	ignored := r.workspace.Ignored
	switch {
	case len(ignored.Built) > 0 && (side == baseSide || r.sides[side].Commit != ""):
		return fmt.Sprintf("; that side lacks %s, which git ignores, and which prepare in .solvebench.toml can build", display.SomeOf(ignored.Built))
	case r.workspace.LeftOut() != "":
		return "; " + r.workspace.LeftOut()
	}
	return ""
}
