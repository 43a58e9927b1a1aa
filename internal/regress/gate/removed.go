package gate

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/regress/compare"
)

// measureRemoved judges the benchmarks and sub-benchmarks that only the base's tests have, so that a
// change cannot hide a slowdown by deleting its benchmark. It makes a second run on the same copies,
// in which both sides have the base's tests. What fails to build or run against the head's code is
// taken to have gone with that code, and stays in the report as removed.
func (r *run) measureRemoved(ctx context.Context) error {
	options := r.options
	options.Benchmarks, options.Shard, options.NoCounts = r.deletedOrEdited(), Shard{}, true
	codeDiffers := slices.ContainsFunc(r.changes, func(c change) bool { return c.owner == "" })
	if len(options.Benchmarks) == 0 || !codeDiffers || r.failing || options.NoRemoved || r.options.Shard.Index > 1 {
		return nil
	}
	second := newRun(options, r.workspace)
	second.waivers = r.waivers
	err := inOrder(ctx, r.restoreBaseTests, second.findSuites, second.compareSides, second.buildBaseTests, second.discover)
	second.benchmarks = slices.DeleteFunc(second.benchmarks, func(b *benchmark) bool { return r.listed[b.ID] })
	if err == nil {
		err = inOrder(ctx, second.measure, second.findCauses)
		r.adopt(second)
	}
	if isFaultOfCode(err) {
		return nil
	}
	return err
}

// deletedOrEdited returns the base's benchmark functions that the head lacks, or whose source or data
// it edits, which may remove a sub-benchmark.
func (r *run) deletedOrEdited() []compare.ID {
	ids := slices.Clone(r.deleted)
	for _, s := range r.measured() {
		for _, id := range idsOf(s.path, s.functions[baseSide], nil) {
			if s.version == headsTests && len(s.ownEdits[id.Benchmark])+len(s.ownData) > 0 {
				ids = append(ids, id)
			}
		}
	}
	return ids
}

// restoreBaseTests gives both sides the base's test files and test data.
func (r *run) restoreBaseTests(ctx context.Context) error {
	for _, side := range r.sides {
		if err := side.Take(ctx, r.keptTests(baseSide), r.changedTests()); err != nil {
			return err
		}
		if err := r.workspace.List(ctx, side); err != nil {
			return err
		}
	}
	return nil
}

// buildBaseTests keeps the suites that have no proof and that build on both sides.
func (r *run) buildBaseTests(ctx context.Context) error {
	var built []*suite
	for _, s := range r.measured() {
		s.version = basesTests
		if _, err := r.binaries(ctx, s, 0); err == nil {
			built = append(built, s)
		} else if !isFaultOfCode(err) {
			return err
		}
	}
	r.suites, r.started = built, time.Now()
	return nil
}

// isFaultOfCode reports whether err says that some tests do not build or run with one side's code.
func isFaultOfCode(err error) bool {
	build, isBuild := errors.AsType[*gotest.BuildError](err)
	_, isBenchmark := errors.AsType[*benchmarkError](err)
	return isBuild && !build.Machine || isBenchmark || errors.Is(err, ErrNothingToCompare)
}

// adopt adds what the second run measured to this one.
func (r *run) adopt(second *run) {
	var names []string
	for _, b := range second.benchmarks {
		function := compare.ID{Package: b.Package, Benchmark: gotest.TopLevel(b.name)}
		r.report.Removed = append(slices.DeleteFunc(r.report.Removed, func(id compare.ID) bool { return id == function }), b.ID)
		names = append(names, b.Benchmark)
	}
	if len(names) > 0 {
		r.report.Remarks = append(r.report.Remarks, "the head removes benchmarks, so both sides also ran the base's: "+display.SomeOf(names))
	}
	// A timeout may be a huge slowdown, so it does not pass as a failure does.
	hung := slices.DeleteFunc(second.hung, func(id compare.ID) bool { return r.listed[id] })
	r.notJudged("it was removed, and hangs with the head's code: if that is as intended, pass it with --accept", hung...)
	r.benchmarks, r.causes = append(r.benchmarks, second.benchmarks...), append(r.causes, second.causes...)
	maps.Copy(r.declared, second.declared)
	maps.Copy(r.profiles, second.profiles)
}
