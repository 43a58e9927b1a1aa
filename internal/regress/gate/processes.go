package gate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"golang.org/x/perf/benchfmt"
	"golang.org/x/sync/errgroup"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/gate/testbin"
	"example.com/solvebench/internal/regress/gate/work"
)

// counting stands in for a layout, to name the instrumented binary.
const counting = -1

var errNoCounters = errors.New("no build with coverage counters")

// processes is the real machine. It builds each binary when it is first needed.
type processes struct {
	*workspace
	timeout  time.Duration
	builds   map[buildKey]*[2]build
	declared benchfmt.UnitMetadataMap
	config   map[string]string // goos, goarch and cpu
	running  time.Duration
}

type buildKey struct {
	pkg    string
	layout int
}

type build struct {
	testbin.Binary
	source *work.Source // of a counting build
	err    error
}

func newProcesses(w *workspace, timeout time.Duration) *processes {
	return &processes{
		workspace: w, timeout: timeout, builds: map[buildKey]*[2]build{}, declared: benchfmt.UnitMetadataMap{},
	}
}

func (p *processes) units() benchfmt.UnitMetadataMap { return p.declared }
func (p *processes) clock() time.Duration            { return p.running }

// binary builds both sides at once, while nothing is being timed.
func (p *processes) binary(ctx context.Context, s side, pkg string, layout int) build {
	key := buildKey{pkg, layout}
	if p.builds[key] == nil {
		p.builds[key] = new([2]build)
		var both errgroup.Group
		for _, s := range sides {
			path := filepath.Join(p.temp, fmt.Sprintf("%s-%d.exe", s, len(p.builds)))
			if listed, exists := p.packages[s][pkg]; exists {
				both.Go(func() error {
					p.builds[key][s] = buildOne(ctx, p.trees[s], listed, layout, path)
					return nil
				})
			}
		}
		both.Wait()
	}
	return p.builds[key][s]
}

func buildOne(ctx context.Context, tree *testbin.Tree, pkg testbin.Package, layout int, path string) (b build) {
	variant := testbin.Variant{Layout: layout}
	if layout == counting {
		dirs, err := tree.LocalDependencies(ctx, pkg)
		if err != nil {
			return build{err: err}
		}
		b.source, variant = work.NewSource(dirs), testbin.Variant{Cover: slices.Sorted(maps.Keys(dirs))}
	}
	b.Binary, b.err = tree.Build(ctx, pkg, variant, path)
	return b
}

// run runs one benchmark, and returns its results and the cost of the process.
func (p *processes) run(ctx context.Context, s side, id compare.ID, pl plan, flags ...string) (
	*benchfile.Benchmark, time.Duration, error,
) {
	built := p.binary(ctx, s, id.Package, pl.layout)
	if built.err != nil {
		return nil, 0, p.buildError(s, built.err)
	}
	before := p.running
	file, err := p.onTheClock(ctx, built, testbin.Run{
		Pattern: testbin.Exactly(id.Benchmark), Iterations: pl.iterations, Repeats: pl.repeats,
		Flags: flags, Timeout: p.timeout,
	})
	if err != nil {
		return nil, 0, &benchmarkError{s, id, err}
	}
	for _, result := range file.Benchmarks {
		if testbin.Name(result) == id.Benchmark {
			// Processor time stays the same on a busy machine, but misses a benchmark that waits.
			return result, max(file.CPU, (p.running-before)/8), nil
		}
	}
	return nil, 0, &benchmarkError{s, id, errors.New("gave no result when run alone")}
}

func (p *processes) onTheClock(ctx context.Context, built build, run testbin.Run) (*testbin.Outcome, error) {
	start := time.Now()
	defer func() { p.running += time.Since(start) }()
	return built.Run(ctx, run)
}

func (p *processes) time(ctx context.Context, s side, id compare.ID, pl plan) (sample, error) {
	result, cost, err := p.run(ctx, s, id, pl)
	if err != nil {
		return sample{}, err
	}
	return sample{pl.iterations, leastDisturbed(result), cost}, nil
}

// leastDisturbed picks the fastest repeat of a process, since other work on the machine only ever
// adds time. It likewise only adds allocations, so those are the lowest of any repeat.
func leastDisturbed(result *benchfile.Benchmark) map[string]float64 {
	fastest := 0
	if times := result.Samples[benchfile.Time]; times != nil {
		fastest = slices.Index(times, slices.Min(times))
	}
	values := map[string]float64{}
	for unit, repeats := range result.Samples {
		values[unit] = repeats[min(fastest, len(repeats)-1)]
		if isMemory(unit) {
			values[unit] = slices.Min(repeats)
		}
	}
	return values
}

func (p *processes) count(ctx context.Context, s side, id compare.ID, iterations int) (work.Counts, error) {
	built := p.binary(ctx, s, id.Package, counting)
	if built.err != nil {
		return work.Counts{}, cmp.Or(ctx.Err(), errNoCounters)
	}
	profile := filepath.Join(p.temp, "counts")
	start := time.Now()
	m, err := built.Once(ctx, id.Benchmark, iterations, testbin.Settings{Flags: []string{"-test.coverprofile=" + profile}, Timeout: p.timeout})
	if p.running += time.Since(start); err != nil {
		return work.Counts{}, &benchmarkError{s, id, err}
	}
	counts, err := built.source.ReadCounts(profile, iterations)
	counts.Stops = m.Stops
	return counts, err
}

func (p *processes) profile(ctx context.Context, id compare.ID, iterations int, rates work.Rates) (work.Shares, error) {
	profile := filepath.Join(p.temp, "cpu")
	result, _, err := p.run(ctx, head, id, plan{iterations: iterations, repeats: 1}, "-test.cpuprofile="+profile)
	if err != nil {
		return nil, err
	}
	timed := seconds(leastDisturbed(result)[benchfile.Time] * float64(iterations))
	return p.binary(ctx, head, id.Package, counting).source.ReadShares(profile, timed, rates)
}

func seconds(s float64) time.Duration { return time.Duration(s * float64(time.Second)) }

// benchmarkError is a benchmark that failed or hung on one side.
type benchmarkError struct {
	side side
	id   compare.ID
	err  error
}

func (e *benchmarkError) Error() string {
	remedy := "Mend it, or leave it out with --bench."
	if failure, ok := errors.AsType[*testbin.Failure](e.err); ok && failure.Hung {
		remedy = "If it is only slow, raise --timeout; otherwise mend it, or leave it out with --bench."
	}
	where := [...]string{"the base", "the working tree"}[e.side]
	return fmt.Sprintf("in %s, %s %v\n%s", where, e.id.Qualified(), e.err, remedy)
}
