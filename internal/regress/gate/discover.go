package gate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/perf/benchfmt"

	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/config"
	"example.com/solvebench/internal/regress/gate/paired"
	"example.com/solvebench/internal/regress/gate/samecode"
)

// found is a benchmark that both sides have.
type found struct {
	id    compare.ID
	first paired.Pair   // one iteration on each side
	setup time.Duration // what a process takes to get to it

	sameCode   bool
	ownChanges []string // its own declarations and data files that differ
}

// discovery finds the benchmarks that both sides have, and reports the others.
type discovery struct {
	*processes
	options Options
	report  *compare.Report

	found       []found
	inHead      map[string][]string             // the names that work there, by package
	differences map[string]*samecode.Difference // by package
	machine     gotest.Machine
	declared    benchfmt.UnitMetadataMap
}

// discover builds the packages, and runs each of their benchmarks once.
func discover(ctx context.Context, p *processes, packages []string, options Options, report *compare.Report) (*discovery, error) {
	d := &discovery{
		processes: p, options: options, report: report, declared: benchfmt.UnitMetadataMap{},
		inHead: map[string][]string{}, differences: map[string]*samecode.Difference{},
	}
	for i, pkg := range packages {
		options.progress(i, len(packages), "of the builds, building "+pkg)
		if builds := p.builds(ctx, pkg, 0); builds[head].err != nil || builds[base].err != nil {
			return nil, cmp.Or(ctx.Err(), builds[head].err, builds[base].err)
		}
	}
	for i, pkg := range packages {
		listings, err := d.listBoth(ctx, pkg, d.lister(pkg, func(name string) {
			options.progress(i, len(packages), "of discovery, running "+strings.TrimPrefix(name, "Benchmark"))
		}))
		if err == nil {
			err = d.match(ctx, pkg, listings)
		}
		if err != nil {
			return nil, cmp.Or(ctx.Err(), err)
		}
	}
	if err := d.checkFound(); err != nil {
		return nil, err
	}
	d.keepShard()
	return d, nil
}

func (d *discovery) lister(pkg string, progress func(name string)) lister {
	skips, _ := ParsePatterns("--skip", d.options.Skip) // which Options.Check has tried
	return lister{settings: d.settings, progress: progress, patience: d.patience, choose: func(name string) choice {
		for _, skip := range skips {
			if config.PatternOf(skip).MatchesBenchmark(name) {
				return passOver
			}
		}
		switch {
		case !d.options.wants(compare.ID{Package: pkg, Benchmark: name}):
			return passOver
		case d.options.Settings.Skips(pkg, name):
			return skipBySettings
		}
		return runIt
	}}
}

// patience keeps discovery to half of a budget that the user set, and one benchmark to two thirds of that.
func (d *discovery) patience() time.Duration {
	if d.options.Budget == 0 {
		return d.settings.Timeout
	}
	allowed := max(d.options.Budget/2, exactAllowance)
	return min(d.settings.Timeout, allowed*2/3, allowed-d.clock())
}

// listBoth runs the sides at once, since nothing is being timed. They may then get in each other's
// way, as on a fixed port, so a side that fails runs again by itself.
func (d *discovery) listBoth(ctx context.Context, pkg string, l lister) (listings [2]listing, err error) {
	builds := d.builds(ctx, pkg, 0)
	difference := d.compare(pkg, builds)
	list := func(s side) {
		run := func() { listings[s] = l.list(ctx, builds[s].Binary, s == base) }
		if s == base && difference != nil {
			difference.Observe(run)
		} else if builds[s].Path != "" {
			run()
		}
	}
	alone := difference != nil && difference.Identical() && !d.options.TimeAll
	if alone {
		if list(base); listings[base].err == nil && len(listings[base].failures) == 0 && !difference.ReadsChangedFiles() {
			return [2]listing{listings[base], listings[base]}, nil // one program needs one run
		}
		list(head)
	} else {
		var both sync.WaitGroup
		both.Go(func() { list(base) })
		list(head)
		both.Wait()
	}
	for _, s := range []side{head, base} {
		if !alone && listings[s].failedWithoutHanging() {
			list(s)
		}
		if err := d.fatal(pkg, s, listings[s]); err != nil {
			return listings, err
		}
	}
	return listings, nil
}

// compare returns nil unless there are two binaries and their source.
func (d *discovery) compare(pkg string, builds [2]build) *samecode.Difference {
	if d.workspace != nil && builds[base].Path != "" && builds[head].Path != "" {
		defer d.stopClock()()
		d.differences[pkg] = d.workspace.compareCode(pkg, [2]gotest.Binary{builds[base].Binary, builds[head].Binary})
	}
	return d.differences[pkg]
}

// fatal lets a benchmark fail in the base, as the change may be what mends it.
func (d *discovery) fatal(pkg string, s side, l listing) error {
	err := l.err
	if s == head && len(l.failures) > 0 {
		err = l.failures[0]
	}
	if failure, failed := errors.AsType[*gotest.Failure](err); failed {
		return d.options.benchmarkError(s, compare.ID{Package: pkg, Benchmark: cmp.Or(failure.Benchmark, "test")}, err)
	}
	return err
}

// match sorts the benchmarks of a package into shared, added, removed and not judged.
func (d *discovery) match(ctx context.Context, pkg string, listings [2]listing) error {
	id := func(name string) compare.ID { return compare.ID{Package: pkg, Benchmark: name} }
	if err := d.waitForHead(ctx, pkg, &listings); err != nil {
		return err
	}
	before, after := listings[base], listings[head]
	for _, failure := range before.failures {
		d.report.Warn("%s fails or hangs in the base, so it is not compared", id(failure.Benchmark).Qualified())
	}
	for _, name := range after.skipped {
		d.report.Skipped = append(d.report.Skipped, id(name))
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(before.unfinished, after.unfinished)))) {
		d.report.NotJudged = append(d.report.NotJudged, compare.NotJudged{ID: id(name), Reason: unfinishedReason})
	}
	for _, now := range after.leaves {
		d.inHead[pkg] = append(d.inHead[pkg], now.name)
		switch old, shared := before.leaf(now.name); {
		case shared:
			d.found = append(d.found, found{id: id(now.name), first: paired.Pair{old.first, now.first}, setup: max(old.setup, now.setup)})
		case !before.broke(now.name) && !before.leftUnfinished(now.name):
			d.report.Added = append(d.report.Added, id(now.name))
		}
	}
	for _, old := range before.leaves {
		if _, shared := after.leaf(old.name); !shared && !after.leftUnfinished(old.name) {
			d.report.Removed = append(d.report.Removed, id(old.name))
		}
	}
	d.machine = cmp.Or(after.machine, d.machine)
	maps.Copy(d.declared, before.units)
	maps.Copy(d.declared, after.units)
	return nil
}

const unfinishedReason = "not run to its end within the budget: raise --budget, or leave it out with --skip"

// waitForHead gives the whole timeout to the first benchmark that was quick in the base and ran out
// of time in the head. A new hang must not pass for a lack of budget.
func (d *discovery) waitForHead(ctx context.Context, pkg string, listings *[2]listing) error {
	after := &listings[head]
	for i, name := range after.unfinished {
		if old, finished := listings[base].leaf(name); finished && after.interrupted[name] > 2*old.first.Elapsed {
			first, err := d.builds(ctx, pkg, 0)[head].Once(ctx, name, 1, d.settings)
			if err != nil {
				return d.options.benchmarkError(head, compare.ID{Package: pkg, Benchmark: name}, err)
			}
			after.leaves, after.unfinished = append(after.leaves, leaf{name, first, old.setup}), slices.Delete(after.unfinished, i, i+1)
			break
		}
	}
	return nil
}

func (d *discovery) checkFound() error {
	var reason string
	switch {
	case len(d.found)+len(d.report.NotJudged) > 0:
		return nil
	case len(d.inHead) == 0:
		reason = "no benchmark matches in " + d.options.nameOf(head) + "; check the packages, --bench and what is skipped"
	case len(d.report.Warnings) > 0:
		reason = d.report.Warnings[0] + "; give --base a revision where it works"
	default:
		reason = "the base has no benchmarks of these names yet; merge them first, or give --base a revision that has them"
	}
	return fmt.Errorf("%w: %s", ErrNothingToCompare, reason)
}

func (d *discovery) keepShard() {
	var shared []compare.ID
	for _, f := range d.found {
		shared = append(shared, f.id)
	}
	mine := d.options.Shard.of(shared)
	d.found = slices.DeleteFunc(d.found, func(f found) bool { return !mine(f.id) })
	if len(d.found) == 0 && len(shared) > 0 {
		d.report.Warn("shard %s is empty, as there are fewer benchmarks than shards", &d.options.Shard)
	}
	if d.options.Shard.Index > 1 { // the first shard reports these for all
		d.report.Added, d.report.Removed = []compare.ID{}, []compare.ID{}
	}
}
