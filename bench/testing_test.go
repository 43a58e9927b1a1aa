package bench

import (
	"testing"

	"example.com/solvebench/impl/nim"
)

func TestBenchmarkFailsAWrongSolver(t *testing.T) {
	game := nim.Game()
	game.Solvers, game.Faults, game.Workloads.Default = game.Faults[:1], nil, []string{"n20"}
	failed := false
	testing.Benchmark(func(b *testing.B) {
		Benchmark(b, game)
		failed = b.Failed()
	})
	if !failed {
		t.Errorf("%s was timed", game.Solvers[0].Name)
	}
}
