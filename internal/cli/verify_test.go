package cli

import (
	"context"
	"strings"
	"testing"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/nim"
)

// Every fault in the catalog is caught, so this one is a right solver.
func TestAPlantedFaultThatSurvivesFailsTheCheck(t *testing.T) {
	game := nim.Game()
	game.Faults[0].Solve = game.Solvers[len(game.Solvers)-1].Solve
	var stdout, stderr strings.Builder
	ctx := context.WithValue(t.Context(), gamesKey{}, []impl.Game{game})
	status := run(ctx, []string{"verify", "--faults", "--quick"}, nil, &stdout, &stderr)
	if status != 1 || !strings.Contains(stdout.String(), "SURVIVED") || !strings.Contains(stderr.String(), "survived every layer: nim fault-misere") {
		t.Errorf("status %d after\n%s%s", status, &stdout, &stderr)
	}
}
