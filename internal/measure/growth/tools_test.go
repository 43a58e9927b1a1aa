//go:build tools

package growth

import (
	"testing"

	"example.com/solvebench/impl/catalog"
	"example.com/solvebench/internal/base/fit"
)

func TestToolsEverySolverKeepsItsBounds(t *testing.T) {
	for _, game := range catalog.Games() {
		for _, solver := range game.Solvers {
			s, err := Run(t.Context(), game, solver, quick)
			if err == nil && s.States.Fit == nil { // a factorial needs more time for its sixth size
				s, err = Run(t.Context(), game, solver, Options{Limits: DefaultLimits()})
			}
			if err != nil {
				t.Fatal(err)
			}
			if s.States.Verdict != fit.Tight && s.States.Verdict != fit.Loose || s.Memory.Verdict == fit.Broken {
				t.Errorf("%s", Text(game, []Survey{s}, true))
			}
		}
	}
}
