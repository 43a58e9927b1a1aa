//go:build tools

package catalog

import (
	"testing"

	"example.com/solvebench/impl"
	"example.com/solvebench/verify"
)

func TestToolsEverySolverIsRightAtTheStandardEffort(t *testing.T) {
	eachSolver(t, func(t *testing.T, game impl.Game, solver impl.Solver) {
		for _, layer := range mustPass(t, game, solver, verify.Standard).Layers {
			if layer.Cases == 0 {
				t.Errorf("the layer %q checked nothing", layer.Name)
			}
		}
	})
}
