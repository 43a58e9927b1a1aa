package workload

import (
	"testing"

	"example.com/solvebench/impl/nim"
)

func TestOnlyATrustingCheckerLetsAWrongSolverBeTimed(t *testing.T) {
	game := nim.Game()
	wrong, _ := game.FindSolver("fault-misere")
	for _, trusting := range []bool{false, true} {
		checker := NewChecker(DefaultBudget())
		checker.Trusting = trusting
		checked, err := checker.Prepare(t.Context(), Named(game, "n20")[0], wrong, 1)
		if (err == nil) != trusting || checked.Confirmed {
			t.Errorf("trusting %t: got %+v, %v", trusting, checked, err)
		}
	}
}
