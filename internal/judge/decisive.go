package judge

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"strconv"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/problem/budget"
	"example.com/solvebench/internal/problem/oracle"
)

// The decisive cases are those that every solution must answer, whatever the budget. Without them, a
// wrong solution could pass whenever time ran short.

// solved is an input with its right result.
type solved struct {
	id   string // its name as a workload, if it has one
	in   impl.Input
	want impl.Result
}

// solve returns an input with its result. It returns false if the input is outside LeetCode's limits,
// or none of our solvers takes it.
func solve(ctx context.Context, game impl.Game, in impl.Input) (solved, bool) {
	if game.Validate(in) != nil || !game.WithinLeetCode(in) {
		return solved{}, false
	}
	best, err := budget.Default().Choose(game, in)
	if err != nil {
		return solved{}, false
	}
	want, err := oracle.Call(ctx, best, in, impl.Options{})
	return solved{in: in, want: want}, err == nil
}

// solveWorkload is [solve] for the input that the game gives a name.
func solveWorkload(ctx context.Context, game impl.Game, id string) (solved, bool) {
	in, err := game.Workloads.Input(id)
	if err != nil {
		return solved{}, false
	}
	named, ok := solve(ctx, game, in)
	named.id = id
	return named, ok
}

// appendWorkloads appends those of the named inputs that [solve] takes.
func appendWorkloads(ctx context.Context, game impl.Game, inputs []solved, ids ...string) []solved {
	for _, id := range ids {
		if next, ok := solveWorkload(ctx, game, id); ok {
			inputs = append(inputs, next)
		}
	}
	return inputs
}

// value returns the first player's lead where the game has one, and otherwise the answer as a number.
func (s solved) value() int64 {
	if s.want.HasValue() {
		return s.want.Value
	}
	number, _ := strconv.ParseInt(string(s.want.Answer), 10, 64)
	return number
}

// largeCases returns the decisive cases that catch a solution which is wrong only on large inputs.
func largeCases(ctx context.Context, game impl.Game) []solved {
	var found, cases []solved
	if game.Answers == nil { // a number is not guessed, but the game knows where one is easily miscalculated
		for _, in := range game.Checks.Hard {
			if hard, ok := solve(ctx, game, in); ok {
				found = append(found, hard)
			}
		}
	}
	for _, next := range slices.Concat(found, largestOfEachAnswer(ctx, game), extremeRows(ctx, game)) {
		if !slices.ContainsFunc(cases, func(earlier solved) bool { return slices.Equal(earlier.in, next.in) }) {
			cases = append(cases, next)
		}
	}
	// A small counterexample is the more useful one.
	slices.SortStableFunc(cases, func(a, b solved) int { return cmp.Compare(game.Size(a.in), game.Size(b.in)) })
	return cases
}

// smallestCases returns every input of the smallest sizes, over the few values of the game's
// exhaustive range. Random draws often miss a fault that takes equal numbers to show.
func smallestCases(ctx context.Context, game impl.Game) []solved {
	const mostCases, largest = 500, 10
	limits := game.Checks.Exhaustive
	limits.MaxSize = min(limits.MaxSize, largest)
	if lift := game.LeetCode.Limits.MinValue - limits.MinValue; game.Row && lift > 0 {
		limits.MinValue, limits.MaxValue = limits.MinValue+lift, limits.MaxValue+lift
	}
	var cases []solved
	for in := range game.Checks.Enumerate(limits) {
		if len(cases) == mostCases || ctx.Err() != nil {
			break
		}
		if next, ok := solve(ctx, game, in); ok {
			cases = append(cases, next)
		}
	}
	return cases
}

// smallCases returns random inputs of small sizes, with values from the whole of LeetCode's range.
func smallCases(ctx context.Context, game impl.Game, seed int64) []solved {
	const count, largest, drawsEach = 150, 10, 4 // a draw may break a promise, such as an odd sum
	limits, r := game.LeetCode.Limits, rand.New(rand.NewPCG(uint64(seed), 0))
	limits.MaxSize = min(limits.MaxSize, max(limits.MinSize, largest))
	var cases []solved
	for draws := 0; draws < count*drawsEach && len(cases) < count; draws++ {
		if next, ok := solve(ctx, game, game.Checks.Generate(r, limits)); ok {
			cases = append(cases, next)
		}
	}
	return cases
}

// largestOfEachAnswer returns a hard workload for each answer, so that no guess passes at the largest
// size. It goes down from that size, since some answers come only at some sizes: a lost heap is
// rare, and the first player never loses on a row of even length.
func largestOfEachAnswer(ctx context.Context, game impl.Game) []solved {
	// Lost heaps in Stone Game IV are some forty apart near the limit. The second bound ends the
	// search sooner where inputs are long.
	const mostInputs, mostNumbers = 500, 1_000_000
	limits := game.LeetCode.Limits
	lowest := max(limits.MinSize, limits.MaxSize-mostInputs, limits.MaxSize/2)
	if game.Answers == nil {
		lowest = max(lowest, limits.MaxSize-1)
	}
	var found []solved
	inputs, numbers := 0, 0
	goOn := func() bool { return inputs < mostInputs && numbers < mostNumbers && ctx.Err() == nil }
	for size := limits.MaxSize; size >= lowest && len(found) < max(1, len(game.Answers)) && goOn(); size-- {
		settled, first := len(found), true
		for id := range game.Workloads.OfSize(size) {
			next, ok := solveWorkload(ctx, game, id)
			same := slices.IndexFunc(found, func(earlier solved) bool { return sameKindOfAnswer(game, earlier, next) })
			switch {
			case !ok:
			case same < 0:
				found = append(found, next)
			case same >= settled && isHarder(game, next, found[same]):
				found[same] = next
			}
			if first { // the game has named this one as hard
				settled, first = len(found), false
			}
			if inputs, numbers = inputs+1, numbers+len(next.in); !goOn() {
				break
			}
		}
	}
	return found
}

// sameKindOfAnswer reports whether two answers are equal, or are numbers other than -1, which stands for "none".
func sameKindOfAnswer(game impl.Game, a, b solved) bool {
	if b.in == nil {
		return false
	}
	first, second := game.AnswerOf(a.in, a.want), game.AnswerOf(b.in, b.want)
	return first == second || game.Answers == nil && first != "-1" && second != "-1"
}

// isHarder reports whether a takes more work than b. States come first, since a shortcut leaves few.
func isHarder(game impl.Game, a, b solved) bool {
	return cmp.Or(cmp.Compare(a.want.States, b.want.States), cmp.Compare(game.Rules.Work(a.in), game.Rules.Work(b.in))) > 0
}
