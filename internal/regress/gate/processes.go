package gate

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/gotest/work"
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/gate/paired"
)

// keepFreedPages lets the kernel take freed memory back only if it is short of it. By default Go
// returns a few megabytes ten times a second, and a sample that happens to follow pays for hundreds
// of page faults. That made the noise of a benchmark that allocates half as large again.
const keepFreedPages = "madvdontneed=0"

// processes is the real machine.
type processes struct {
	builder    builder
	workspace  *workspace // nil for binaries that were built elsewhere
	settings   gotest.Settings
	started    time.Time
	stoodStill time.Duration
}

func newProcesses(b builder, w *workspace, options Options, testFlags []string) *processes {
	skip := slices.DeleteFunc(slices.Clone(options.Skip), func(pattern string) bool { return pattern == "" })
	return &processes{builder: b, workspace: w, started: time.Now(), settings: gotest.Settings{
		Pattern: options.Bench, Skip: strings.Join(skip, "|"), Flags: testFlags, Timeout: cmp.Or(options.Timeout, DefaultTimeout),
		Debug: keepFreedPages,
	}}
}

func (p *processes) clock() time.Duration { return time.Since(p.started) - p.stoodStill }

func (p *processes) building() time.Duration { return p.stoodStill }

func (p *processes) canShuffle() bool { return p.workspace != nil }

func (p *processes) builds(ctx context.Context, pkg string, layout int) [2]build {
	defer p.stopClock()()
	return p.builder(ctx, pkg, layout)
}

func (p *processes) stopClock() (restart func()) {
	stopped := time.Now()
	return func() { p.stoodStill += time.Since(stopped) }
}

func (p *processes) start(ctx context.Context, pkg string, l layouts) (paired.Processes, error) {
	var started paired.Processes
	for _, s := range sides {
		built := p.builds(ctx, pkg, l[s])[s]
		if built.err != nil {
			return started, built.err
		}
		started[s] = &gotest.Session{Binary: built.Binary, Settings: p.settings}
	}
	return started, nil
}

// withProfile runs a benchmark by itself with a flag that writes a profile, and returns its path.
func (p *processes) withProfile(ctx context.Context, binary gotest.Binary, id compare.ID, iterations int, flag string) (
	string, gotest.Measurement, error,
) {
	path, settings := binary.Path+".profile", p.settings
	settings.Flags = append(slices.Clone(settings.Flags), flag+"="+path)
	m, err := binary.Once(ctx, id.Benchmark, iterations, settings)
	return path, m, err
}

func (p *processes) count(ctx context.Context, id compare.ID, iterations int) (counts [2]work.Counts, err error) {
	builds := p.builds(ctx, id.Package, withCounters)
	if builds[base].err != nil || builds[head].err != nil {
		return counts, noCounters
	}
	err = paired.AtOnce(func(s side) error {
		path, m, err := p.withProfile(ctx, builds[s].Binary, id, iterations, "-test.coverprofile")
		if err != nil {
			return noCounters
		}
		counts[s], err = builds[s].source.ReadCounts(path, iterations)
		counts[s].Stops = m.Stops
		return err
	})
	return counts, err
}

func (p *processes) profile(ctx context.Context, id compare.ID, iterations int, rates work.Rates) (work.Shares, error) {
	path, m, err := p.withProfile(ctx, p.builds(ctx, id.Package, 0)[head].Binary, id, iterations, "-test.cpuprofile")
	if err != nil {
		return nil, err
	}
	return p.builds(ctx, id.Package, withCounters)[head].source.ReadShares(path, m.Timed, rates)
}
