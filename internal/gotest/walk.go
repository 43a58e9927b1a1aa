package gotest

import (
	"cmp"
	"context"
	"errors"
	"io"
	"maps"
	"slices"
	"time"

	"golang.org/x/perf/benchfmt"
)

// Listing is what one iteration of each benchmark in a binary showed.
type Listing struct {
	Leaves   []Leaf
	Skipped  []string   // the benchmarks that skipped themselves
	Failures []*Failure // at most one for each top-level benchmark
	Units    benchfmt.UnitMetadataMap
}

// Leaf is a benchmark that gives a result.
type Leaf struct {
	Name  string
	First Measurement
	// Setup is the time that its parents and the start of the process took.
	Setup time.Duration
	// Plain says that it works only in an ordinary process, and not in a [Session].
	Plain bool
}

// Leaf returns the benchmark of a name.
func (l Listing) Leaf(name string) (Leaf, bool) {
	if i := slices.IndexFunc(l.Leaves, func(leaf Leaf) bool { return leaf.Name == name }); i >= 0 {
		return l.Leaves[i], true
	}
	return Leaf{}, false
}

// Walk runs each wanted benchmark once, since sub-benchmarks exist only at run time. It asks wanted
// about parents too. What fails with the driver is tried in a plain process, and if it fails there
// too, the walk goes on only if pastFailures is set. A failure outside any benchmark is the error.
func (b Binary) Walk(ctx context.Context, settings Settings, wanted func(name string) bool, pastFailures bool) (Listing, error) {
	w := walk{Binary: b, settings: settings, wanted: wanted, done: map[string]bool{}}
	w.found = Listing{Units: benchfmt.UnitMetadataMap{}}
	for !b.undriven {
		err := w.driven(ctx)
		failure, failed := errors.AsType[*Failure](err)
		if err != nil && !failed || failed && failure.Hung && failure.Benchmark == "" || err == nil && len(w.done) > 0 {
			return w.found, err
		}
		if err == nil || failure.Benchmark == "" { // the driver did not get to the benchmarks, or not past them
			clear(w.done)
			w.found.Leaves, w.found.Skipped, w.found.Failures = nil, nil, nil
			break
		}
		if err := w.retry(ctx, failure); err != nil || len(w.found.Failures) > 0 && !pastFailures {
			return w.found, err
		}
	}
	for _, top := range b.functions {
		if err := w.plain(ctx, top); err != nil || len(w.found.Failures) > 0 && !pastFailures {
			return w.found, err
		}
	}
	return w.found, nil
}

// walk is the state of one call of [Binary.Walk].
type walk struct {
	Binary
	settings Settings
	wanted   func(name string) bool
	found    Listing
	done     map[string]bool // the top-level benchmarks that a process has offered
}

// driven goes through one process, past the benchmarks that an earlier one has offered.
func (w *walk) driven(ctx context.Context) error {
	started := time.Now()
	p, err := w.start(ctx, w.settings)
	if err != nil {
		return err
	}
	defer func() {
		p.close()
		w.found.Skipped = append(w.found.Skipped, p.skipped...)
		maps.Copy(w.found.Units, p.output.units())
	}()
	var startup, setup time.Duration
	for {
		before := time.Now()
		name, err := p.next()
		if err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
		startup, setup = cmp.Or(startup, time.Since(started)), setup+time.Since(before)
		if name == TopLevel(name) {
			if setup = 0; w.done[name] {
				continue
			}
			w.done[name] = true
		}
		if !w.wanted(name) {
			continue
		}
		before = time.Now()
		switch first, err := p.run(1); err {
		case nil:
			w.found.Leaves = append(w.found.Leaves, Leaf{Name: name, First: first, Setup: startup + setup})
		case ErrNoResult:
			setup += time.Since(before)
		default:
			return err
		}
	}
}

// retry gives a top-level benchmark that failed with the driver a plain process. A hang is final.
func (w *walk) retry(ctx context.Context, failure *Failure) error {
	top := TopLevel(failure.Benchmark)
	if failure.Hung {
		w.found.Failures = append(w.found.Failures, failure)
		return nil
	}
	inTop := func(leaf Leaf) bool { return IsWithin(leaf.Name, top) }
	w.found.Leaves = slices.DeleteFunc(w.found.Leaves, inTop)
	failures := len(w.found.Failures)
	err := w.plain(ctx, top)
	// go test can exit with status 0 before a panic ends it, so only a result shows that the benchmark works.
	if len(w.found.Failures) == failures && !slices.ContainsFunc(w.found.Leaves, inTop) {
		w.found.Failures = append(w.found.Failures, failure)
	}
	return err
}

// plain goes through one top-level benchmark in an ordinary process.
func (w *walk) plain(ctx context.Context, top string) error {
	settings := w.settings
	if settings.Pattern = PatternWithin(cmp.Or(settings.Pattern, "."), top); settings.Pattern == "" || !w.wanted(top) {
		return nil
	}
	// With one iteration, go test can print a result and exit before a panic in it ends the process.
	listing, err := w.runPlain(ctx, settings, "2x")
	if failure, failed := errors.AsType[*Failure](err); failed && failure.Benchmark != "" {
		w.found.Failures, err = append(w.found.Failures, failure), nil
	}
	for _, leaf := range listing.Leaves {
		if IsWithin(leaf.Name, top) && w.wanted(leaf.Name) {
			w.found.Leaves = append(w.found.Leaves, leaf)
		}
	}
	w.found.Skipped = append(w.found.Skipped, listing.Skipped...)
	maps.Copy(w.found.Units, listing.Units)
	return err
}
