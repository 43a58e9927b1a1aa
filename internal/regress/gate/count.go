package gate

import (
	"cmp"
	"context"
	"maps"
	"path"
	"slices"
	"time"

	"example.com/solvebench/internal/base/stacks"
	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/gotest/source"
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/verdict"
)

// Counts can find a loss that is under the threshold, and they show which edits a benchmark runs.
// No pass rests on them, so a benchmark that cannot be counted is passed over in silence.
const (
	countingTime = 8 * time.Second // for each of the two searches, besides the builds
	countedRun   = 200 * time.Microsecond
	profiledRun  = 400 * time.Millisecond
)

// countWork counts the work of the benchmarks that may have more, the slowest first, and finds the
// edited functions that no benchmark runs.
func (r *run) countWork(ctx context.Context) error {
	if r.options.NoCounts || len(r.changes) == 0 {
		return nil
	}
	candidates := slices.DeleteFunc(slices.Clone(r.benchmarks), func(b *benchmark) bool {
		bound := b.timeRow().RulesOut
		cleared := r.options.AllocsOnly || b.group.noProof.sameCode || bound != nil && *bound <= verdict.LeastRise
		// A long operation could wrap a 32-bit counter unseen.
		return cleared && !b.isRegressed() || b.failure != "" || b.first.Timed >= gotest.FullLength
	})
	slices.SortStableFunc(candidates, func(a, b *benchmark) int { return cmp.Compare(b.timeRow().Delta, a.timeRow().Delta) })
	left, unrun := countingTime, maps.Clone(r.edits.functions)
	for i, b := range candidates {
		r.options.progress(i, len(candidates), "of the counts, counting "+b.Benchmark)
		if binaries, ok := r.counting(ctx, b.group.suite); ok && left > 0 {
			started := time.Now()
			limited, cancel := context.WithTimeout(ctx, left)
			r.count(limited, b, binaries)
			cancel()
			left -= time.Since(started)
		}
		for _, name := range b.editsRun {
			delete(unrun, name)
		}
	}
	r.findNotBenchmarked(ctx, unrun)
	return nil
}

func (b *benchmark) isRegressed() bool {
	return slices.ContainsFunc(b.rows, func(row compare.Row) bool { return row.Verdict == compare.Regressed })
}

// counting returns a suite's binaries with counters. It tries to build them only once.
func (r *run) counting(ctx context.Context, s *suite) (binaries [2]gotest.Binary, ok bool) {
	binaries, err := r.binaries(ctx, s, withCounters)
	if err != nil && ctx.Err() == nil {
		s.built[withCounters] = [2]gotest.Binary{}
	}
	return binaries, err == nil && binaries[headSide].Path != ""
}

// profileSettings returns the settings for a process that runs one benchmark and writes a profile.
// What comes before the benchmark runs alike each time, so that it cancels out.
func (b *benchmark) profileSettings(options Options, flags ...string) gotest.Settings {
	settings := b.group.drivenSettings(options)
	passing := settings.Passing
	settings.Passing = func(name, wanted string) int {
		if b.top().mode == driven && !gotest.IsWithin(name, gotest.TopLevel(wanted)) {
			return 0
		}
		return min(1, passing(name, wanted))
	}
	settings.Flags, settings.StayInLoop = slices.Concat(settings.Flags, flags), nil
	return settings
}

// iterationsFor returns how many iterations take about length.
func (b *benchmark) iterationsFor(length time.Duration) int {
	if b.short.Iterations > 0 {
		return b.short.IterationsFor(length)
	}
	return int(max(1, length.Seconds()/max(b.timeRow().New, b.first.Operation()/100, 1e-9)))
}

// count runs a benchmark with counters at up to four numbers of iterations, and stops early if no work
// rose. One run can show that nothing differs, three that a count is stable, and a fourth confirms a rise.
func (r *run) count(ctx context.Context, b *benchmark, binaries [2]gotest.Binary) {
	n := max(2, b.iterationsFor(countedRun))
	var runs [2][]source.Counts
	var rates [2]source.Rates
	for i, iterations := range []int{n, 2 * n, 3*n + 1, 4*n + 3} {
		var counts [2]source.Counts
		errs := onBothSides(func(side int) error {
			profile := binaries[side].Path + ".cover"
			m, err := binaries[side].Once(ctx, b.name, iterations, b.profileSettings(r.options, "-test.coverprofile="+profile))
			if err == nil {
				counts[side], err = r.edits.sources[side].ReadCounts(profile, iterations)
				counts[side].Stops = m.Stops
			}
			return err
		})
		if errs != [2]error{} {
			return
		}
		runs[baseSide], runs[headSide] = append(runs[baseSide], counts[baseSide]), append(runs[headSide], counts[headSide])
		if i == 0 {
			b.editsRun = r.editsAmong(slices.Collect(maps.Keys(counts[headSide].Functions)))
			if counts[baseSide].SameRuns(counts[headSide]) && !b.isRegressed() {
				return
			}
			continue
		}
		rates = [2]source.Rates{source.PerOperation(runs[baseSide]), source.PerOperation(runs[headSide])}
		if inEach := r.editsAmong(slices.Collect(maps.Keys(rates[headSide]))); len(inEach) > 0 {
			b.editsRun = inEach // and not those of its setup
		}
		if source.StopsTimer(runs[baseSide]) || source.StopsTimer(runs[headSide]) || len(r.risingFunctions(rates)) == 0 || r.options.AllocsOnly {
			return
		}
	}
	if _, usersOwn := b.first.Metrics[verdict.WorkUnit]; usersOwn {
		return
	}
	b.Work = &verdict.Work{Old: rates[baseSide].Total(), New: rates[headSide].Total(), Rising: r.risingFunctions(rates)}
	if !b.isRegressed() && slices.ContainsFunc(b.Work.Rising, func(f compare.Function) bool { return !f.Edited && f.Old > 0 }) {
		b.Work.Shares = r.sharesOfTime(ctx, b, rates[headSide])
	}
	r.rejudge(b)
}

// sharesOfTime returns each function's share of the head's time, or nil. It profiles for longer if the
// first profile has too few samples.
func (r *run) sharesOfTime(ctx context.Context, b *benchmark, rates source.Rates) (shares source.Shares) {
	for _, length := range []time.Duration{profiledRun, 4 * profiledRun} {
		cpu, m, err := b.group.built[0][headSide].Profile(ctx, b.name, b.iterationsFor(length), b.profileSettings(r.options), stacks.Time)
		if err != nil {
			return nil
		}
		if shares = r.edits.sources[headSide].Shares(stacks.Of(cpu, stacks.Time), m.Timed, rates); shares != nil {
			break
		}
	}
	return shares
}

// editsAmong returns those of the functions that were edited, in sorted order.
func (r *run) editsAmong(functions []string) []string {
	slices.Sort(functions)
	return slices.DeleteFunc(functions, func(name string) bool { return !r.edits.has(name) })
}

// risingFunctions returns those whose counts are stable and rose, the largest rise first.
func (r *run) risingFunctions(rates [2]source.Rates) (rising []compare.Function) {
	for name, after := range rates[headSide] {
		before, ran := rates[baseSide][name]
		if after.Stable && (!ran || before.Stable) && compare.Change(before.Runs, after.Runs) > verdict.LeastRise {
			place := r.edits.functions[name]
			rising = append(rising, compare.Function{
				Name: name, Edited: r.edits.has(name), Old: before.Runs, New: after.Runs, File: place.File, Line: place.Line,
			})
		}
	}
	slices.SortFunc(rising, func(a, b compare.Function) int {
		return cmp.Or(cmp.Compare(b.New-b.Old, a.New-a.Old), cmp.Compare(a.Name, b.Name))
	})
	return rising
}

// findNotBenchmarked names those of some edited functions that a short run of every benchmark does
// not reach. It names none if it cannot finish that run.
func (r *run) findNotBenchmarked(ctx context.Context, unrun map[string]compare.Place) {
	maps.DeleteFunc(unrun, func(_ string, place compare.Place) bool { return path.Ext(place.File) != ".go" }) // assembly has no counters
	for _, s := range r.measured() {
		in := inputsOf(r.sides[headSide], s.linked)
		if !slices.ContainsFunc(slices.Collect(maps.Values(unrun)), func(place compare.Place) bool { return in.compiles(place.File) }) {
			continue
		}
		binaries, ok := r.counting(ctx, s)
		if !ok {
			return
		}
		profile, settings := binaries[headSide].Path+".cover", r.options.testSettings()
		settings.Flags = []string{"-test.coverprofile=" + profile}
		limited, cancel := context.WithTimeout(ctx, countingTime)
		_, err := binaries[headSide].Plain(limited, settings, min(r.budget.sample, longestSample/4))
		cancel()
		counts, readErr := r.edits.sources[headSide].ReadCounts(profile, 1)
		if err != nil || readErr != nil {
			return
		}
		maps.DeleteFunc(unrun, func(name string, _ compare.Place) bool { return len(counts.Functions[name]) > 0 })
	}
	for _, name := range slices.Sorted(maps.Keys(unrun)) {
		r.report.NotBenchmarked = append(r.report.NotBenchmarked, unrun[name])
	}
}
