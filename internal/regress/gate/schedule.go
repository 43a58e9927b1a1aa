package gate

import (
	"cmp"
	"context"
	"slices"
	"time"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/config"
	"example.com/solvebench/internal/regress/verdict"
)

// These decide only how much evidence is gathered, and in which order. No verdict depends on them.
const (
	budgetEach, leastBudget, mostBudget = 6 * time.Second, 30 * time.Second, 70 * time.Second
	// defaultLimit ends even the work on which the exit status depends. A budget of the user's is
	// overrun for that by half, or by overtime if that is more.
	defaultLimit, overtime = 4 * time.Minute, 15 * time.Second

	shortestSample, longestSample = 300 * time.Microsecond, 20 * time.Millisecond
	// samplesEach is how many sample lengths of the budget each benchmark gets.
	samplesEach = 60

	firstRounds                                 = 2 // that every benchmark gets before any gets more
	mostRounds, mostOtherRounds, mostConfirming = 40, 4, 16
	// A benchmark whose one run takes slowBenchmark waits for the others, so that it cannot starve them.
	slowBenchmark = 500 * time.Millisecond
	// suspectsAtOnce keeps the first confirmation early where many benchmarks are slower.
	suspectsAtOnce = 8
)

// budget is the time for measuring, counted from the end of the builds.
type budget struct {
	soft time.Duration // for making bounds tighter and confirming gains
	hard time.Duration // for the work on which the exit status depends
	// sample is the length of an ordinary sample. long is what can be afforded for the long pair that
	// every benchmark gets, or 0 in a suite that is too large for any.
	sample, long time.Duration
}

// newBudget divides the time among the benchmarks.
func newBudget(options Options, benchmarks []*benchmark) budget {
	b := budget{soft: options.Budget, hard: options.Budget + max(options.Budget/2, overtime)}
	if options.Budget == 0 {
		b = budget{soft: min(max(budgetEach*time.Duration(len(benchmarks)), leastBudget), mostBudget), hard: defaultLimit}
		if !slices.ContainsFunc(benchmarks, func(b *benchmark) bool { return !b.group.noProof.sameCode }) {
			b.soft = leastBudget
		}
	}
	each := b.soft / time.Duration(max(1, len(benchmarks)))
	b.sample = cmp.Or(options.Benchtime, min(max(each/samplesEach, shortestSample), longestSample))
	const longPart = 8 // with its calibration, a long pair then takes a third of the budget
	if long := each / longPart; long > 2*max(longestSample, b.sample) && !options.AllocsOnly {
		b.long = long
	}
	return b
}

// shorten ends the budget soon after now, for a run that is already sure to fail.
func (b *budget) shorten(now time.Duration) {
	b.soft, b.hard = min(b.soft, now+overtime), min(b.hard, max(b.soft, now+overtime))
}

func (b budget) allows(t task, now time.Duration) bool {
	return now < b.soft || t.Urgent && now < b.hard
}

// task is the next action for one benchmark.
type task struct {
	*benchmark
	verdict.Need
}

// layout returns the layout of the binaries that the task runs in.
func (t task) layout(options Options) int {
	if t.Action == verdict.Confirm && !options.AllocsOnly {
		return len(t.Confirmation) + 1
	}
	return 0
}

// rank returns the priority of a task. The lowest comes first.
func (t task) rank() int {
	switch {
	case len(t.Screening) < firstRounds && t.first.Elapsed < slowBenchmark:
		return 0
	case len(t.Screening) < firstRounds:
		return 1
	case t.Urgent:
		return 2
	}
	return 3
}

// next returns the most pressing of the benchmark's needs that more samples can still meet.
func (b *benchmark) next(precision float64) (t task, found bool) {
	needs := slices.Clone(b.needs)
	if row := b.timeRow(); precision > 0 && row.Interval != nil && float64(row.Interval.High-row.Interval.Low)/2 > precision*(1+float64(row.Delta)/100) {
		action := verdict.Screen
		if row.Verdict != compare.Unchanged && len(b.Confirmation) > 0 {
			action = verdict.Confirm
		}
		needs = append(needs, verdict.Need{Action: action, Unit: benchfile.Time})
	}
	for _, need := range needs {
		spent := need.Action == verdict.Confirm && len(b.Confirmation) >= mostConfirming ||
			need.Action == verdict.Screen && (len(b.Screening) >= mostRounds || len(b.Screening) >= mostOtherRounds && !need.Urgent && need.Unit != benchfile.Time)
		if !spent && b.failure == "" && (!found || need.Urgent && !t.Urgent || need.Urgent == t.Urgent && need.Action > t.Action) {
			t, found = task{b, need}, true
		}
	}
	return t, found
}

// timeRow returns the zero row if the benchmark's time is not judged.
func (b *benchmark) timeRow() compare.Row {
	if len(b.rows) > 0 && b.rows[0].Unit == benchfile.Time {
		return b.rows[0]
	}
	return compare.Row{}
}

// choose returns the tasks for the next pass, in the order of the benchmarks.
func choose(benchmarks []*benchmark, b budget, now time.Duration, precision float64) (tasks []task) {
	for _, candidate := range benchmarks {
		if t, found := candidate.next(precision); found && b.allows(t, now) {
			tasks = append(tasks, t)
		}
	}
	if len(tasks) == 0 {
		return nil
	}
	first := slices.MinFunc(tasks, func(a, b task) int { return a.rank() - b.rank() }).rank()
	tasks = slices.DeleteFunc(tasks, func(t task) bool { return t.rank() > first })
	suspects := slices.DeleteFunc(slices.Clone(tasks), func(t task) bool { return t.Action == verdict.Screen || !t.Urgent })
	slices.SortStableFunc(suspects, func(a, b task) int {
		return cmp.Or(len(b.Confirmation)-len(a.Confirmation), cmp.Compare(b.timeRow().Delta, a.timeRow().Delta))
	})
	waiting := suspects[min(len(suspects), suspectsAtOnce):]
	return slices.DeleteFunc(tasks, func(t task) bool { return slices.Contains(waiting, t) })
}

// measure gathers evidence in passes, until every row is settled or the budget ends.
func (r *run) measure(ctx context.Context) error {
	r.budget = newBudget(r.options, r.benchmarks)
	for _, b := range r.benchmarks {
		r.rejudge(b)
	}
	for {
		tasks := choose(r.benchmarks, r.budget, r.clock(), r.options.Precision)
		if len(tasks) == 0 {
			return nil
		}
		for len(tasks) > 0 {
			// One process of each side serves the tasks that need the same binaries.
			lead := tasks[0]
			apart := func(t task) bool {
				isPlain := t.top().mode == plain || lead.top().mode == plain
				return t.group != lead.group || t.layout(r.options) != lead.layout(r.options) || isPlain && (t.top() != lead.top() || t.Action != lead.Action)
			}
			batch := slices.DeleteFunc(slices.Clone(tasks), apart)
			tasks = slices.DeleteFunc(tasks, func(t task) bool { return !apart(t) })
			if err := r.gather(ctx, batch); err != nil {
				return err
			}
		}
	}
}

// gather builds the binaries of a batch, and carries out its tasks.
func (r *run) gather(ctx context.Context, batch []task) error {
	if !slices.ContainsFunc(batch, func(t task) bool { return r.budget.allows(t, r.clock()) }) {
		return nil
	}
	binaries, err := r.binaries(ctx, batch[0].group.suite, batch[0].layout(r.options))
	if err != nil {
		return err
	}
	if batch[0].top().mode == plain {
		return r.gatherPlain(ctx, batch, binaries)
	}
	return r.gatherDriven(ctx, batch, binaries)
}

// rejudge updates a benchmark's rows from its evidence, and announces a new regression.
func (r *run) rejudge(b *benchmark) {
	isRegressed := func(row compare.Row) bool { return row.Verdict == compare.Regressed }
	known := slices.ContainsFunc(b.rows, isRegressed)
	b.rows, b.needs = b.Judge()
	if slices.ContainsFunc(r.waivers, func(w config.Waiver) bool { return w.Pattern.MatchesBenchmark(b.Benchmark) }) {
		return
	}
	if i := slices.IndexFunc(b.rows, isRegressed); i >= 0 && !known {
		if r.options.Regressed != nil {
			r.options.Regressed(b.rows[i])
		}
		if !r.failing && r.options.Precision == 0 {
			r.budget.shorten(r.clock())
		}
		r.failing = true
	}
}

func (r *run) progress(t task) {
	settled := 0
	for _, b := range r.benchmarks {
		if len(b.needs) == 0 {
			settled++
		}
	}
	r.options.progress(settled, len(r.benchmarks), "of the benchmarks settled, timing "+t.Benchmark)
}
