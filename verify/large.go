package verify

import (
	"cmp"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/problem/budget"
)

const (
	// Up to everySize, every size is tried: one more can double the work of an exponential solver.
	everySize = 40
	// mostPerSize inputs are tried at a size where they are cheap.
	mostPerSize = 4
	// sizeShare is the part of the limit for one call that all the inputs of a size may take,
	// beyond the fewest that every size gets.
	sizeShare = 25
	// stepsPerNumber is what it costs to build, copy and compare each number of an input.
	stepsPerNumber = 10
)

// ascent is the layer of large inputs. It looks for faults that show only past some threshold of
// size, value or threads, without knowing where the solver has one.
type ascent struct {
	checker
	r        *rand.Rand
	limit    time.Duration // for one call
	prices   []price       // by rising size
	recorded map[int64][]impl.Case
	shape    int // the last one tried
}

// price is the cost, in steps, of solving and of judging the hard input of a size.
type price struct {
	size         int64
	solve, judge float64
}

// largeInputs finds the sizes that can be solved and judged in time, and then runs an [ascent].
func (c checker) largeInputs() {
	a := &ascent{checker: c.preferringSecondMethods(), r: newRand(c.seedFor(c.layer.Name)), limit: c.largeLimit(), recorded: c.recordedBySize()}
	var largest budget.Hard
	for largest = range budget.Of(a.limit).Climb(c.game, a.estimate, budget.Sizes(everySize, c.largestLargeSize())) {
		cost, _ := a.estimate(largest.Input)
		a.prices = append(a.prices, price{largest.Size, cost.Steps, a.oracle.Steps(c.solver.Name, largest.Input)})
	}
	top := a.sizeWithin(a.limit)
	if a.climb(top) && a.rows() && a.timedInputs() && largest.Size > top && c.inScope(largest.Input) {
		// It costs too much to judge this one, but its result must not depend on the threads.
		c.oracle = a.oracle.Within(a.oracle.ReferenceMoves, budget.Of(a.limit))
		c.checkIn(largest.Input, onThreads(threadCounts[:3]...))
	}
	if reach := c.report.Reach.Threaded; reach > 0 {
		c.layer.Coverage = "with known results and on several threads, " + c.upTo(reach)
	}
}

// estimate returns the cost of a call, with that of handling its input.
func (a *ascent) estimate(in impl.Input) (cost impl.Cost, err error) {
	if budget.HasEstimate(a.solver) {
		cost, err = a.solver.Cost(in)
	}
	cost.Steps += float64(stepsPerNumber * len(in))
	return cost, err
}

// sizeWithin returns the largest size that costs no more than limit to solve, and no more to judge.
func (a *ascent) sizeWithin(limit time.Duration) (size int64) {
	for _, p := range a.prices {
		if max(p.solve, p.judge) <= float64(limit) {
			size = p.size
		}
	}
	return size
}

// largeLimit returns what one call may cost. It gives most to a solver that is likely to change its
// method with size: the best of the ladder, one that states its thresholds, or one that is not on
// the ladder. The lower rungs are written to be plain.
func (c checker) largeLimit() time.Duration {
	ladder := c.game.Solvers
	rung := slices.IndexFunc(ladder, func(s impl.Solver) bool { return s.Name == c.solver.Name })
	best := !c.solver.AnswerOnly && !slices.ContainsFunc(ladder[rung+1:], func(s impl.Solver) bool { return !s.AnswerOnly })
	if rung < 0 || best || c.statesThresholds() {
		return c.plan.largest
	}
	return min(c.plan.largest, 2*c.plan.drawn)
}

// largestLargeSize returns where the climb ends. Rows may outgrow the generator's, since
// threads pay only on millions of numbers.
func (c checker) largestLargeSize() int64 {
	size := c.game.Checks.Random.MaxSize
	if c.plainRows() && len(c.game.Checks.References) > 0 {
		size = max(size, c.plan.longestRow)
	}
	if c.options.LeetCodeOnly {
		return min(size, c.game.LeetCode.Limits.MaxSize)
	}
	return size
}

// preferringSecondMethods returns a checker for a layer whose inputs are many or large. It keeps the
// minimax, which is slow, to the smallest of them.
func (c checker) preferringSecondMethods() checker {
	const fewMoves = 200
	if len(c.game.Checks.References) > 0 {
		c.oracle = c.oracle.Within(fewMoves, c.oracle.PeerBudget)
	}
	return c
}

func (c checker) recordedBySize() map[int64][]impl.Case {
	bySize := map[int64][]impl.Case{}
	if c.game.Checks.Recorded != nil {
		for known := range c.game.Checks.Recorded {
			size := c.game.Size(known.Input)
			bySize[size] = append(bySize[size], known)
		}
	}
	return bySize
}

// climb tries a few inputs at each of a rising list of sizes: fewer as they get costly.
func (a *ascent) climb(top int64) bool {
	fewest := 2 // a bare answer is often right by chance
	if a.game.Answers == nil || a.game.Scored && !a.answersOnly {
		fewest = 1
	}
	for _, size := range a.sizes(top) {
		left, tried := a.limit/sizeShare, 0
		for _, build := range a.candidates(size, size <= top) {
			if left < 0 && tried >= fewest || tried == mostPerSize {
				break
			}
			cost, ok := a.checkLarge(build(), threadsFor(tried, fewest))
			if a.stopped() {
				return false
			}
			if ok {
				left, tried = left-cost, tried+1
			}
		}
	}
	return true
}

// threadsFor shares out the thread counts among the inputs of a size, so that even the fewest
// inputs meet one, two and three threads.
func threadsFor(input, fewest int) []int {
	if input == 0 && fewest == 1 {
		return threadCounts[:3]
	}
	return threadCounts[2*input:][:2]
}

// sizes returns the sizes around the powers of two, where programs put their thresholds. Where a size
// is costly, only the one past the power is left.
func (a *ascent) sizes(top int64) []int64 {
	sizes, cheap := slices.Collect(maps.Keys(a.recorded)), a.sizeWithin(a.limit/sizeShare)
	for size := int64(1); size <= min(top, everySize); size++ {
		sizes = append(sizes, size)
	}
	for power := int64(64); power > 0 && power < top; power *= 2 {
		if sizes = append(sizes, power+1); power < cheap {
			sizes = append(sizes, power-1, power)
		}
	}
	if top > 0 {
		sizes = append(sizes, top)
	}
	slices.Sort(sizes)
	return slices.Compact(sizes)
}

// candidates lists ways to make inputs of a size, which are built only if their turn comes.
func (a *ascent) candidates(size int64, generate bool) []func() impl.Input {
	var makers []func() impl.Input
	for _, known := range a.costliestOfEachAnswer(a.recorded[size]) {
		makers = append(makers, func() impl.Input { return known.Input })
	}
	if !generate {
		return makers
	}
	if a.plainRows() {
		return append(makers, slices.Repeat([]func() impl.Input{func() impl.Input { return a.nextShape(size) }}, mostPerSize)...)
	}
	makers = append(makers, func() impl.Input {
		in, _ := budget.HardInput(a.game, size)
		return in
	})
	return append(makers, slices.Repeat([]func() impl.Input{func() impl.Input { return a.draw(a.r, size, size) }}, mostPerSize)...)
}

// costliestOfEachAnswer orders recorded cases so that the answers alternate. Within an answer the
// order is random, except that those which the solver settles by a shortcut come last.
func (a *ascent) costliestOfEachAnswer(cases []impl.Case) []impl.Case {
	const mostConsidered = 8 * mostPerSize
	type ranked struct {
		impl.Case
		steps float64
		turn  int
	}
	var all []ranked
	var most float64
	for _, i := range a.r.Perm(len(cases))[:min(len(cases), mostConsidered)] {
		if cost, err := budget.Of(a.limit).Admit(a.solver, cases[i].Input); err == nil {
			all, most = append(all, ranked{Case: cases[i], steps: cost.Steps}), max(most, cost.Steps)
		}
	}
	turns := map[impl.Answer]int{}
	for i, known := range all {
		all[i].turn = len(all)
		if known.steps >= most/realWorkDivisor {
			all[i].turn, turns[known.Answer] = turns[known.Answer], turns[known.Answer]+1
		}
	}
	slices.SortStableFunc(all, func(x, y ranked) int { return cmp.Compare(x.turn, y.turn) })
	ordered := make([]impl.Case, len(all))
	for i, known := range all {
		ordered[i] = known.Case
	}
	return ordered
}

// checkLarge checks an input on each number of threads, and returns the estimated cost of that.
// It reports false for an input that it skips.
func (a *ascent) checkLarge(in impl.Input, threads []int) (time.Duration, bool) {
	if in == nil || !a.inScope(in) {
		return 0, false
	}
	cost, err := budget.Of(a.limit).Admit(a.solver, in)
	judging := a.oracle.Steps(a.solver.Name, in)
	if err != nil || judging > float64(a.limit) {
		a.layer.Skipped++
		return 0, false
	}
	if !budget.HasEstimate(a.solver) { // its largest inputs may be slow, so they are few
		cost.Steps = float64(a.limit) * math.Pow(float64(a.game.Size(in))/float64(a.largestLargeSize()), 4)
	}
	a.checkIn(in, onThreads(threads...))
	return time.Duration((cost.Steps+float64(stepsPerNumber*len(in)))*float64(len(threads)) + judging), true
}

// goOn checks an input on each number of threads, and reports whether the layer goes on.
func (a *ascent) goOn(in impl.Input, threads ...int) bool {
	a.checkLarge(in, threads)
	return !a.stopped()
}

// timedInputs checks the game's default workloads, so that a solver is right where it is timed.
func (a *ascent) timedInputs() bool {
	if a.limit < a.plan.largest || a.options.Effort == Quick || a.options.LeetCodeOnly {
		return true // building the longest of them takes longer than these may
	}
	for _, id := range a.game.Workloads.Default {
		if in, err := a.game.Workloads.Input(id); err == nil && !a.goOn(in, threadCounts[:3]...) {
			return false
		}
	}
	return true
}
