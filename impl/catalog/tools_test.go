//go:build tools

package catalog

import (
	"testing"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/problem/oracle"
	"example.com/solvebench/verify"
)

func TestToolsEverySolverIsRightAtTheStandardEffort(t *testing.T) {
	ctx := oracle.WithMemory(t.Context())
	eachSolver(t, func(t *testing.T, game impl.Game, solver impl.Solver) {
		for _, layer := range mustPass(ctx, t, game, solver, verify.Standard).Layers {
			if layer.Cases == 0 {
				t.Errorf("the layer %q checked nothing", layer.Name)
			}
		}
	})
}

func TestToolsEveryFaultIsCaughtAtTheStandardEffort(t *testing.T) {
	mustCatchEveryFault(t, verify.Standard)
}
