package verify

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/predictwinner"
)

// refusing is a right solver of Predict the Winner whose Cost refuses some rows.
func refusing(refuses func(impl.Input) bool) impl.Solver {
	solver := tampered(predictwinner.Game(), unchanged)
	cost := solver.Cost
	solver.Cost = func(row impl.Input) (impl.Cost, error) {
		if refuses(row) {
			return impl.Cost{}, errors.New("no")
		}
		return cost(row)
	}
	return solver
}

func TestARefusalWithinReachFails(t *testing.T) {
	game := predictwinner.Game()
	negative := refusing(func(row impl.Input) bool { return len(row) > 2000 || slices.Min(row) < 0 })
	for _, options := range []Options{quick, {Cases: []impl.Case{{Input: impl.Input{4, -9, 2}}}}} {
		failure := mustFail(t, game, negative, options, Refusal)
		if !slices.Equal(failure.Input, impl.Input{-1}) || !strings.Contains(failure.Error(), "its reach is n = 2,000") {
			t.Errorf("got %v", failure)
		}
	}
	short := refusing(func(row impl.Input) bool { return len(row) > 20 })
	short.Boundaries = slices.Values([]impl.Input{make(impl.Input, 21)})
	mustFail(t, game, short, quick, Refusal)
}

func TestARefusalPastReachOrByAPartialMethodPasses(t *testing.T) {
	partial := refusing(func(row impl.Input) bool { return len(row)%2 == 1 })
	partial.Partial = true
	for _, solver := range []impl.Solver{partial, refusing(func(row impl.Input) bool { return len(row) > 20 })} {
		if report, err := Run(t.Context(), predictwinner.Game(), solver, quick); err != nil || report.Failure != nil {
			t.Errorf("got %v, %v", report.Failure, err)
		}
	}
}
