package simd

import (
	"example.com/solvebench/impl"
)

// Tuning is passed down to an engine, so that the checks can run it as another processor would, and with
// thresholds so small that small inputs reach what otherwise only large ones do. It never changes an
// answer, and only Small may change the number of states.
type Tuning struct {
	Set Set // the widest that the engine may use
	// Small asks for tiny blocks and chunks, and for vectors and threads from the smallest input on.
	Small bool
}

func (s Tuning) String() string {
	if s.Small {
		return s.Set.String() + ", small thresholds"
	}
	return s.Set.String()
}

// DefaultTuning is what users get.
func DefaultTuning() Tuning { return Tuning{Set: Widest()} }

// TunedSolver builds a solver for the first of the sets. Its variants are the same solver with each
// other set, and with small thresholds for every set.
func TunedSolver(build func(Tuning) impl.Solver, sets ...Set) impl.Solver {
	chosen := Tuning{Set: sets[0]}
	solver := build(chosen)
	for _, set := range sets {
		for _, tuning := range []Tuning{{Set: set}, {Set: set, Small: true}} {
			if tuning != chosen {
				variant := build(tuning)
				solver.Variants = append(solver.Variants, impl.Solver{Name: tuning.String(), Cost: variant.Cost, Solve: variant.Solve})
			}
		}
	}
	return solver
}
