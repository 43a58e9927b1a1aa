// Package gamekit turns a description of a game into one that the rest of the suite can use, and
// holds what several games share.
//
// [Complete] is the one door: it checks a game's required parts and fills in the others. The shared
// parts are adapters from textbook functions to solvers, and the rules, generators, shrinkers, laws
// and workloads of rows and of heaps.
package gamekit

import (
	"context"
	"embed"
	"fmt"
	"path"
	"unsafe"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/gamekit/meter"
)

// SolveFunc is the type of [impl.Solver.Solve].
type SolveFunc = func(context.Context, impl.Input, impl.Options) (impl.Result, error)

// CostFunc is the type of [impl.Solver.Cost].
type CostFunc = func(impl.Input) (impl.Cost, error)

// WithSources fills in the Source of each solver and of its Engine from sources, the embedded files
// of the folder dir. A wrong File leaves Source empty, which the catalog's test reports.
func WithSources(sources embed.FS, dir string, solvers ...impl.Solver) []impl.Solver {
	read := func(file string) (place, source string) {
		text, _ := sources.ReadFile(file)
		return path.Join(dir, file), unsafe.String(unsafe.SliceData(text), len(text)) // every start would pay for a second copy
	}
	for i := range solvers {
		solver := &solvers[i]
		solver.File, solver.Source = read(solver.File)
		for j, listing := range solver.Engine {
			if listing.Source == "" {
				solver.Engine[j].File, solver.Engine[j].Source = read(listing.File)
			}
		}
	}
	return solvers
}

// Engine lists the files that a reader needs to follow a solver's method, in the order to read
// them. They lie in dir, within the game's folder, and [WithSources] reads them.
func Engine(dir string, files ...string) (listings []impl.Listing) {
	for _, file := range files {
		listings = append(listings, impl.Listing{File: path.Join(dir, file)})
	}
	return listings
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
