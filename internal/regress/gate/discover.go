package gate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/verdict"
)

// keepFreedPages lets the kernel take freed memory back only if it is short of it. By default Go
// returns a few megabytes ten times a second, and a sample that happens to follow pays for hundreds
// of page faults.
const keepFreedPages = "madvdontneed=0"

// discover finds the benchmarks that both sides have, and reports the others.
func (r *run) discover(ctx context.Context) error {
	for i, s := range r.suites {
		r.options.progress(i, len(r.suites), "of discovery, running "+s.path)
		switch {
		case s.noProof.reason == "":
			r.noteSameCode(s)
		case !s.inBase():
			r.report.Added = append(r.report.Added, s.ids()...)
		default:
			if err := r.discoverSuite(ctx, s); err != nil {
				return err
			}
		}
		s.discovered = true
	}
	for _, id := range r.deleted {
		r.report.Removed = append(r.report.Removed, id)
		// Its code may have moved with it, and changed on the way.
		if i := slices.IndexFunc(r.report.Added, func(added compare.ID) bool { return added.Benchmark == id.Benchmark }); i >= 0 {
			r.notJudged("it moved from "+id.Package+", and does not build against the base: pass it with --accept", r.report.Added[i])
		}
	}
	if err := r.checkFound(); err != nil {
		return err
	}
	r.keepShard()
	return nil
}

// noteSameCode records the benchmarks of a suite with a proof. As nothing runs, it knows only the
// sub-benchmarks that the caller named.
func (r *run) noteSameCode(s *suite) {
	ids := s.ids()
	if len(r.options.Benchmarks) > 0 {
		ids = slices.DeleteFunc(slices.Clone(r.options.Benchmarks), func(id compare.ID) bool {
			return id.Package != s.path || !slices.Contains(s.functions[headSide], gotest.TopLevel(id.Benchmark))
		})
	}
	for _, id := range ids {
		if r.options.Settings.Skips(id.Package, id.Benchmark) {
			r.report.Skipped = append(r.report.Skipped, id)
		} else {
			r.sameCode = append(r.sameCode, id)
		}
	}
}

// discoverSuite goes through the suite once for each value of -cpu.
func (r *run) discoverSuite(ctx context.Context, s *suite) error {
	values := cpuValues(s.built[0][headSide].Flags)
	for _, cpu := range values {
		g := &group{suite: s, settings: r.options.testSettings(), members: map[string]*benchmark{}, tops: map[string]*topLevel{}}
		if len(values) > 1 {
			g.settings.Flags, g.suffix = []string{"-test.cpu=" + cpu}, strings.TrimSuffix("-"+cpu, "-1")
		}
		listings, err := r.walkBoth(ctx, g)
		if err != nil {
			return err
		}
		r.match(g, listings)
	}
	if s.version == basesTests {
		r.report.Added = append(r.report.Added, idsOf(s.path, s.functions[headSide], s.functions[baseSide])...)
	}
	return nil
}

// cpuValues returns the values of the last -cpu, or one empty value.
func cpuValues(flags []string) []string {
	for _, flag := range slices.Backward(flags) {
		if list, found := strings.CutPrefix(flag, "-test.cpu="); found && strings.Trim(list, ", ") != "" {
			return slices.Compact(strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ' ' }))
		}
	}
	return []string{""}
}

// walkBoth runs each benchmark once on both sides. One may fail in the base, as the change may fix it.
func (r *run) walkBoth(ctx context.Context, g *group) (listings [2]gotest.Listing, err error) {
	var bySettings [2][]compare.ID
	errs := onBothSides(func(side int) (err error) {
		bySettings[side] = nil
		listings[side], err = g.built[0][side].Walk(ctx, g.settings, func(name string) bool {
			if r.options.Settings.Skips(g.path, name) {
				bySettings[side] = append(bySettings[side], g.id(name))
				return false
			}
			return !r.options.skips(name) && r.options.wants(g.path, gotest.TopLevel(name))
		}, side == baseSide || g.version == basesTests)
		if failures := listings[side].Failures; err == nil && len(failures) > 0 {
			return failures[0]
		}
		return err
	})
	for _, side := range []int{headSide, baseSide} {
		failure, failed := errors.AsType[*gotest.Failure](errs[side])
		switch {
		case !failed && errs[side] != nil:
			return listings, errs[side]
		case failed && (failure.Benchmark == "" || side == headSide && g.version != basesTests):
			id := compare.ID{Package: g.path, Benchmark: cmp.Or(failure.Benchmark, "test")}
			return listings, &benchmarkError{ID: id, Head: side == headSide, Err: failure, where: r.options.nameOf(side), hint: r.missingFiles(side)}
		}
	}
	r.report.Skipped = append(r.report.Skipped, bySettings[headSide]...)
	return listings, nil
}

// match sorts the benchmarks of a group into shared, added, removed and not judged.
func (r *run) match(g *group, listings [2]gotest.Listing) {
	maps.Copy(r.declared, listings[baseSide].Units)
	maps.Copy(r.declared, listings[headSide].Units)
	var leaves [2]map[string]gotest.Leaf
	for side, listing := range listings {
		leaves[side] = map[string]gotest.Leaf{}
		for _, leaf := range listing.Leaves {
			leaves[side][leaf.Name] = leaf
		}
	}
	for _, leaf := range listings[headSide].Leaves {
		r.listed[g.id(leaf.Name)] = true
		if old, shared := leaves[baseSide][leaf.Name]; shared {
			b := r.newBenchmark(g, [2]gotest.Leaf{old, leaf})
			if r.options.wants(g.path, leaf.Name) || r.options.wants(g.path, b.Benchmark) {
				r.benchmarks = append(r.benchmarks, b)
			}
		}
	}
	for side, listing := range listings {
		for _, leaf := range listing.Leaves {
			if _, shared := leaves[1-side][leaf.Name]; !shared && r.options.wants(g.path, leaf.Name) {
				r.noteMissing(g, leaf.Name, 1-side, listings[1-side])
			}
		}
	}
	for _, name := range listings[headSide].Skipped {
		if r.workspace.LeftOut() != "" && slices.Contains(listings[baseSide].Skipped, name) {
			r.notJudged("it skips itself, perhaps for lack of the files that were not copied: raise copy_limit, or leave it out with --skip", g.id(name))
		}
	}
	for _, failure := range listings[headSide].Failures {
		if slices.ContainsFunc(listings[baseSide].Failures, func(f *gotest.Failure) bool { return f.Benchmark == failure.Benchmark }) {
			r.notJudged("it fails on both sides: mend it, or leave it out with --skip", g.id(failure.Benchmark))
		}
	}
}

// noteMissing reports a benchmark that gave a result only on the other side.
func (r *run) noteMissing(g *group, name string, side int, listing gotest.Listing) {
	top := gotest.TopLevel(name)
	within := func(parent string) bool { return gotest.IsWithin(name, parent) }
	declared := slices.Contains(g.functions[side], top)
	failure := slices.IndexFunc(listing.Failures, func(f *gotest.Failure) bool { return gotest.TopLevel(f.Benchmark) == top })
	if side == headSide && failure >= 0 && listing.Failures[failure].Hung {
		r.hung = append(r.hung, g.id(name))
	}
	what := ""
	switch {
	case side == baseSide && !declared:
	case failure >= 0:
		what = "fails or hangs"
	case slices.ContainsFunc(listing.Skipped, within):
		what = "skips itself"
	case side == headSide || !slices.ContainsFunc(listing.Leaves, func(leaf gotest.Leaf) bool { return gotest.IsWithin(leaf.Name, top) }):
		what = "gives no result"
	}
	if what == "" {
		r.report.Added = append(r.report.Added, g.id(name))
		return
	}
	r.notJudged(fmt.Sprintf("it %s in %s only: if that is as intended, pass it with --accept%s", what, r.options.nameOf(side), r.missingFiles(side)), g.id(name))
}

// newBenchmark returns a benchmark without samples, with the units that both sides report.
func (r *run) newBenchmark(g *group, leaves [2]gotest.Leaf) *benchmark {
	name, settings := leaves[headSide].Name, r.options.Settings
	top := gotest.TopLevel(name)
	b := &benchmark{group: g, name: name, first: leaves[headSide].First, setup: leaves[headSide].Setup}
	b.Evidence = verdict.Evidence{
		ID: g.id(name), Floor: settings.Floor, Processed: b.first.Processed,
		OwnChanges: slices.Concat(g.ownEdits[top], g.ownData), Unlike: g.version == ownTests && len(g.ownEdits[top]) > 0,
	}
	before, after := leaves[baseSide].First.Values(), b.first.Values()
	for _, unit := range slices.Concat([]string{benchfile.Time, benchfile.Bytes, benchfile.Allocs}, slices.Sorted(maps.Keys(after))) {
		_, inBase := before[unit]
		_, inHead := after[unit]
		listed := slices.ContainsFunc(b.Units, func(u verdict.Unit) bool { return u.Name == unit })
		if !inBase || !inHead || listed || unit == benchfile.Throughput && b.Processed > 0 || r.options.AllocsOnly && !verdict.IsMemory(unit) {
			continue
		}
		b.Units = append(b.Units, verdict.Unit{
			Unit:      compare.DescribeUnit(unit, r.declared).Under(settings),
			Threshold: compare.Percent(settings.ThresholdFor(g.path, name, unit)),
		})
	}
	g.add(b, leaves[baseSide].Plain || leaves[headSide].Plain)
	return b
}

// checkFound returns an error if no benchmark can get a verdict.
func (r *run) checkFound() error {
	switch {
	case len(r.benchmarks)+len(r.sameCode)+len(r.report.NotJudged) > 0:
		return nil
	case len(r.report.Added) == 0:
		return fmt.Errorf("%w: no benchmark matches in %s; check the packages, --bench and what is skipped", ErrNothingToCompare, r.options.nameOf(headSide))
	}
	return fmt.Errorf("%w: the benchmarks are new, and do not build or run against the base; give --base a revision against which they do", ErrNothingToCompare)
}

// keepShard drops the benchmarks of the other shards.
func (r *run) keepShard() {
	all := slices.Clone(r.sameCode)
	for _, b := range r.benchmarks {
		all = append(all, b.ID)
	}
	mine := r.options.Shard.of(all)
	r.benchmarks = slices.DeleteFunc(r.benchmarks, func(b *benchmark) bool { return !mine(b.ID) })
	r.sameCode = slices.DeleteFunc(r.sameCode, func(id compare.ID) bool { return !mine(id) })
	if len(r.benchmarks)+len(r.sameCode) == 0 && len(all) > 0 {
		r.report.Warnings.Addf("shard %s is empty, as there are fewer benchmarks than shards", &r.options.Shard)
	}
	if r.options.Shard.Index > 1 { // the first shard reports these for all
		r.report.Added, r.report.Removed = []compare.ID{}, []compare.ID{}
	}
}
