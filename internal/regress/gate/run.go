package gate

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/perf/benchfmt"

	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/regress/compare"
)

// run is one judging of a comparison.
type run struct {
	*Comparison
	record     *Record
	benchmarks []*benchmark
	undone     []*suite // not yet built, or not yet gone through
	machine    gotest.Machine
	declared   benchfmt.UnitMetadataMap
	started    time.Time // once the binaries were built
	budget     budget
	failing    bool              // a regression has been confirmed
	files      map[string][]byte // the profiles, by their path in an output folder
}

// Judge compares the revisions, each time with new samples. If ctx ends, the result lists what was not judged.
func (c *Comparison) Judge(ctx context.Context) (*Result, error) {
	r := &run{Comparison: c, undone: slices.Clone(c.suites), declared: benchfmt.UnitMetadataMap{}, files: map[string][]byte{}}
	r.record = newRecord(compare.NewReport(c.describe(baseSide), c.describe(headSide), c.options.Threshold), c.waivers)
	for _, step := range []func(context.Context) error{r.build, r.discover, r.measure, r.countWork, r.findCauses} {
		if err := step(ctx); ctx.Err() != nil {
			r.noteUnfinished(context.Cause(ctx))
			break
		} else if err != nil {
			return nil, err
		}
	}
	r.noteSetup()
	for _, b := range r.benchmarks {
		if b.failure != "" {
			r.notJudged(b.ID, b.failure)
		} else {
			r.record.Benchmarks = append(r.record.Benchmarks, &b.Evidence)
		}
	}
	return &Result{
		Report: r.record.Judge(), Record: r.record, Base: r.rawFile(baseSide), Head: r.rawFile(headSide), Files: r.files,
		Commits: [2]string{c.sides[baseSide].Commit, c.sides[headSide].Commit}, repository: c.workspace.Repository,
	}, nil
}

// build builds only the head of a suite with a proof, to see that it compiles.
func (r *run) build(ctx context.Context) error {
	for i, s := range r.suites {
		r.options.progress(i, len(r.suites), "of the builds, building "+s.path)
		if err := r.buildAlike(ctx, s); err != nil {
			return err
		}
	}
	r.started = time.Now()
	return nil
}

func (r *run) clock() time.Duration { return time.Since(r.started) }

func (r *run) notJudged(id compare.ID, reason string) {
	r.record.report().NotJudged = append(r.record.report().NotJudged, compare.NotJudged{ID: id, Reason: reason})
}

// noteUnfinished lists the benchmarks that a run did not get to.
func (r *run) noteUnfinished(cause error) {
	reason := "the run was interrupted"
	if errors.Is(cause, errTimeLimit) {
		reason = cause.Error() + ": raise it, or use --shard"
	}
	r.record.report().Warn("the report is partial, as %s", reason)
	for _, s := range r.undone {
		for _, name := range s.functions[headSide] {
			r.notJudged(compare.ID{Package: s.path, Benchmark: name}, reason)
		}
	}
	for _, b := range r.benchmarks {
		if len(b.Screening) == 0 && b.failure == "" {
			b.failure = reason
		}
	}
}

// noteSetup says why the benchmarks were measured, and what the sides lack or share.
func (r *run) noteSetup() {
	report, w := r.record.report(), r.workspace
	report.Warnings = append(report.Warnings, r.warnings...)
	if warning := w.LeftOut(); warning != "" && len(r.measured()) > 0 {
		report.Warn("%s", warning)
	}
	var reasons []string
	for _, s := range r.measured() {
		if !slices.Contains(reasons, s.doubt.reason) {
			reasons = append(reasons, s.doubt.reason)
		}
	}
	if len(reasons) > 0 {
		report.MeasuredBecause, report.Remarks = strings.Join(reasons[:min(2, len(reasons))], "; "), r.describeTests()
	}
	r.noteGenerated()
	if len(r.changes) == 0 {
		return
	}
	for _, dir := range slices.Sorted(maps.Keys(w.Head.Unloaded)) {
		if reason := "its module does not load: " + firstLine(w.Head.Unloaded[dir]); w.Base.Unloaded[dir] == nil {
			r.notJudged(compare.ID{Package: "./" + dir, Benchmark: "Benchmark*"}, reason)
		} else {
			report.Warn("the benchmarks in %s are left out, as on both sides %s", dir, reason)
		}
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
		case len(r.changes) == 0: // from which to generate another
			r.record.report().Warn("%s: %s", s.path, reason)
		default:
			for _, name := range s.functions[headSide] {
				r.notJudged(compare.ID{Package: s.path, Benchmark: name}, reason)
			}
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
				r.record.report().Warn("both sides have the working tree's %s, which git ignores; if %s generates it, %s", name, c.name, cure)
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
