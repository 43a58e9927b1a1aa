// Package tuning lets the checks run a tuned solver as it would run on another processor, and with
// its thresholds made small, so that small inputs reach what otherwise only large ones do.
package tuning

import (
	"example.com/solvebench/impl"
	"example.com/solvebench/impl/internal/simd"
)

// Settings are passed down to an engine. They never change an answer, and only Small may change
// the number of states.
type Settings struct {
	Set simd.Set // the widest that the engine may use
	// Small asks for tiny blocks and chunks, and for vectors and threads from the smallest input on.
	Small bool
}

func (s Settings) String() string {
	if s.Small {
		return s.Set.String() + ", small thresholds"
	}
	return s.Set.String()
}

// Default is what users get.
func Default() Settings { return Settings{Set: simd.Widest()} }

// Solver builds a solver for the first of the sets. Its variants are the same solver with each
// other set, and with small thresholds for every set.
func Solver(build func(Settings) impl.Solver, sets ...simd.Set) impl.Solver {
	chosen := Settings{Set: sets[0]}
	solver := build(chosen)
	for _, set := range sets {
		for _, settings := range []Settings{{Set: set}, {Set: set, Small: true}} {
			if settings != chosen {
				variant := build(settings)
				solver.Variants = append(solver.Variants, impl.Solver{Name: settings.String(), Cost: variant.Cost, Solve: variant.Solve})
			}
		}
	}
	return solver
}
