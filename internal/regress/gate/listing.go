package gate

import (
	"cmp"
	"context"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"golang.org/x/perf/benchfmt"

	"example.com/solvebench/internal/gotest"
)

// listing is what one run of each benchmark in a binary showed.
type listing struct {
	leaves      []leaf
	skipped     []string                 // by the settings
	unfinished  []string                 // within the budget; they may be parents
	interrupted map[string]time.Duration // how long each of those was allowed to run, if at all
	failures    []*gotest.Failure
	machine     gotest.Machine
	units       benchfmt.UnitMetadataMap
	err         error // other than a benchmark's failure
}

// leaf is a benchmark that gives a result.
type leaf struct {
	name  string
	first gotest.Measurement
	setup time.Duration // what a process takes to get to it
}

func (l listing) leaf(name string) (leaf, bool) {
	if i := slices.IndexFunc(l.leaves, func(found leaf) bool { return found.name == name }); i >= 0 {
		return l.leaves[i], true
	}
	return leaf{}, false
}

func (l listing) leftUnfinished(name string) bool {
	return slices.ContainsFunc(l.unfinished, func(parent string) bool { return isWithin(name, parent) })
}

func (l listing) broke(name string) bool {
	return slices.ContainsFunc(l.failures, func(f *gotest.Failure) bool { return isWithin(name, f.Benchmark) })
}

func (l listing) failedWithoutHanging() bool {
	return l.err != nil && !isHang(l.err) || slices.ContainsFunc(l.failures, func(f *gotest.Failure) bool { return !f.Hung })
}

// choice is what to do with a benchmark that a process offers.
type choice int

const (
	runIt choice = iota
	passOver
	skipBySettings
)

// lister runs each benchmark of a binary once.
type lister struct {
	settings gotest.Settings
	choose   func(name string) choice
	// patience says how long the next run may take. Less than the timeout is no sign of a hang.
	patience func() time.Duration
	progress func(name string)
}

// list goes on past a benchmark that fails, in a new process, only if asked to.
func (l lister) list(ctx context.Context, binary gotest.Binary, pastFailures bool) listing {
	found := listing{interrupted: map[string]time.Duration{}, units: benchfmt.UnitMetadataMap{}}
	done := map[string]bool{}
	for {
		limit, err := l.walk(ctx, binary, &found, done)
		failure, failed := errors.AsType[*gotest.Failure](err)
		switch {
		case !failed || failure.Benchmark == "" || done[failure.Benchmark]:
			found.err = err
			return found
		case failure.Hung && limit < l.settings.Timeout:
			found.unfinished, found.interrupted[failure.Benchmark] = append(found.unfinished, failure.Benchmark), limit
		default:
			if found.failures = append(found.failures, failure); !pastFailures {
				return found
			}
		}
		done[failure.Benchmark] = true
	}
}

// walk goes through one process. With an error it returns the time limit that was in force.
func (l lister) walk(ctx context.Context, binary gotest.Binary, found *listing, done map[string]bool) (time.Duration, error) {
	started := time.Now()
	process, err := binary.Start(ctx, l.settings)
	if err != nil {
		return 0, err
	}
	defer func() {
		process.Close()
		found.machine = process.Machine
		maps.Copy(found.units, process.Units())
	}()
	var startup, setup time.Duration // of the process, and of the present top-level benchmark's parents
	top := ""
	for {
		before := time.Now()
		name, err := process.Next()
		if err == io.EOF {
			return 0, nil
		} else if err != nil {
			return l.settings.Timeout, err
		}
		startup, setup = cmp.Or(startup, time.Since(started)), setup+time.Since(before)
		if !strings.Contains(name, "/") {
			done[top], top, setup = true, name, 0
		}
		limit := l.patience()
		switch chosen := l.choose(name); {
		case done[name] || chosen == passOver:
			continue
		case chosen == skipBySettings:
			found.skipped, done[name] = append(found.skipped, name), true
			continue
		case limit <= 0:
			found.unfinished, done[name] = append(found.unfinished, name), true
			continue
		}
		l.progress(name)
		before = time.Now()
		switch first, err := process.RunWithin(1, limit); err {
		case nil:
			found.leaves, done[name] = append(found.leaves, leaf{name, first, startup + setup}), true
		case gotest.ErrNoResult:
			setup += time.Since(before)
		default:
			return limit, err
		}
	}
}
