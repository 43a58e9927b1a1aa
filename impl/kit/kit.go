// Package kit has the few helpers that a problem needs: adapters that make solvers and laws of
// plain functions, random draws for a generator, and names for the inputs to be timed.
package kit

import (
	"context"
	"embed"
	"strconv"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit"
	"example.com/solvebench/internal/gamekit/meter"
)

// Meter counts the states of one call, on one goroutine. Call its Tick() for each position that
// the solver evaluates, or Add(n) for a whole row of a table. Counting is also what stops the
// solver when the user interrupts it.
type Meter = meter.Meter

// SolveFunc is the type of [impl.Solver.Solve].
type SolveFunc = func(context.Context, impl.Input, impl.Options) (impl.Result, error)

// Number adapts a function whose answer is a whole number.
func Number(solve func(in impl.Input, count *Meter) int64) SolveFunc {
	return func(ctx context.Context, in impl.Input, _ impl.Options) (impl.Result, error) {
		number, states, err := meter.Run(ctx, func(count *Meter) int64 { return solve(in, count) })
		return impl.Result{Answer: gamekit.Decimal(in, number), States: states}, err
	}
}

// YesNo adapts a function whose answer is true or false. Its game must list both in
// [impl.Game.Answers].
func YesNo(solve func(in impl.Input, count *Meter) bool) SolveFunc {
	return gamekit.Wins(solve)
}

// Lead adapts a function that returns the first player's score minus the second's, in a game that
// is [impl.Game.Scored].
func Lead(solve func(in impl.Input, count *Meter) int64) SolveFunc {
	return gamekit.RowValue(func(in []int64, count *Meter) int64 { return solve(in, count) })
}

// NumberLaw makes a law about a problem whose answer is a whole number. Check is as in [impl.Law].
func NumberLaw(name string, check func(in impl.Input, k int64, solve func(impl.Input) (int64, bool)) error) impl.Law {
	return impl.Law{Name: name, Check: func(in impl.Input, k int64, solve gamekit.Ask) error {
		return check(in, k, func(asked impl.Input) (int64, bool) {
			result, ok := solve(asked)
			if result.HasValue() {
				return result.Value, ok
			}
			number, err := strconv.ParseInt(string(result.Answer), 10, 64)
			return number, ok && err == nil
		})
	}}
}

// Recursion adds the stack of a recursion to its cost. It refuses a depth of over a million, since
// no Go program can recover from an overflow of its stack.
func Recursion(depth float64, cost impl.Cost) (impl.Cost, error) {
	return gamekit.Recursion(depth, cost)
}

// WithSources gives each solver the text of its File, for the report to show. Sources holds the
// embedded files of the folder dir.
func WithSources(sources embed.FS, dir string, solvers ...impl.Solver) []impl.Solver {
	return gamekit.WithSources(sources, dir, solvers...)
}
