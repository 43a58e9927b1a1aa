//go:build tools

package solvers

import (
	"testing"
	"time"

	"example.com/solvebench/impl/catalog"
	"example.com/solvebench/internal/growth"
	"example.com/solvebench/internal/problem/budget"
)

func TestToolsEverySolverKeepsItsBounds(t *testing.T) {
	for _, game := range catalog.Games() {
		for _, solver := range game.Solvers {
			s, err := Run(t.Context(), game, solver, quick)
			if err == nil && s.States.Fit == nil { // a factorial needs more time for its sixth size
				s, err = Run(t.Context(), game, solver, Options{Limits: budget.Of(time.Second)})
			}
			if err != nil {
				t.Fatal(err)
			}
			if !s.States.Verdict.Holds() || s.Memory.Verdict == growth.Broken {
				t.Errorf("%s", Text(game, []Survey{s}, true))
			}
		}
	}
}
