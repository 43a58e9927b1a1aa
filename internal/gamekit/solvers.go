// Package gamekit holds what several games share: adapters from textbook functions to solvers,
// and the validation, generators, shrinkers, laws and workloads of rows and of single numbers.
package gamekit

import (
	"context"
	"embed"
	"fmt"
	"path"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/gamekit/meter"
)

// SolveFunc is the type of [impl.Solver.Solve].
type SolveFunc = func(context.Context, impl.Input, impl.Options) (impl.Result, error)

// CostFunc is the type of [impl.Solver.Cost].
type CostFunc = func(impl.Input) (impl.Cost, error)

// WithSources fills in each solver's Source from sources, the embedded files of the folder dir.
// A wrong File leaves Source empty, which the catalog's test reports.
func WithSources(sources embed.FS, dir string, solvers ...impl.Solver) []impl.Solver {
	for i, solver := range solvers {
		text, _ := sources.ReadFile(solver.File)
		solvers[i].File, solvers[i].Source = path.Join(dir, solver.File), string(text)
	}
	return solvers
}

// RowValue adapts a function from a row to its value.
func RowValue(value func(row []int64, count *meter.Meter) int64) SolveFunc {
	return func(ctx context.Context, in impl.Input, _ impl.Options) (impl.Result, error) {
		v, states, err := meter.Run(ctx, func(count *meter.Meter) int64 { return value(in, count) })
		return impl.Result{Value: v, States: states}, err
	}
}

// Wins adapts a function that tells whether the first player wins.
func Wins(wins func(in impl.Input, count *meter.Meter) bool) SolveFunc {
	return func(ctx context.Context, in impl.Input, _ impl.Options) (impl.Result, error) {
		won, states, err := meter.Run(ctx, func(count *meter.Meter) bool { return wins(in, count) })
		return impl.Result{Answer: impl.Bool(won), States: states}, err
	}
}

// HeapWins is [Wins] for a game on one heap of n stones.
func HeapWins(wins func(n int, count *meter.Meter) bool) SolveFunc {
	return Wins(func(in impl.Input, count *meter.Meter) bool { return wins(int(in[0]), count) })
}

// maxDepth is the deepest that a solver may recurse.
const maxDepth = 1_000_000

// Recursion adds the stack of a recursion to cost, and refuses one that could overflow Go's
// stack of 1 GB, which no program can recover from.
func Recursion(depth float64, cost impl.Cost) (impl.Cost, error) {
	const frameBytes = 512 // generous, since a stack grows by doubling
	if depth > maxDepth {
		return impl.Cost{}, fmt.Errorf("would recurse over %s calls deep", display.Count(maxDepth))
	}
	cost.Bytes += depth * frameBytes
	return cost, nil
}

// WinOrNot lists the answers of a game that asks whether the first player wins.
func WinOrNot() []impl.Answer {
	return []impl.Answer{impl.Bool(true), impl.Bool(false)}
}

// StrictWin is the answer of a game in which a draw is not a win.
func StrictWin(_ impl.Input, value int64) impl.Answer {
	return impl.Bool(value > 0)
}
