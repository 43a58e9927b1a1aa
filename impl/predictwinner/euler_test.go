package predictwinner

import (
	"testing"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/internal/simd"
	"example.com/solvebench/internal/gamekit"
)

// checkEuler477 holds a solver to the first player's score on a row of Project Euler's problem 477.
func checkEuler477(t *testing.T, solver impl.Solver, n int, want int64) {
	t.Helper()
	row := make(impl.Input, n)
	for i := 1; i < n; i++ {
		row[i] = (row[i-1]*row[i-1] + 45) % 1_000_000_007
	}
	for _, threads := range []int{1, 3} {
		result, err := solver.Solve(t.Context(), row, impl.Options{Threads: threads})
		if score := (gamekit.Sum(row) + result.Value) / 2; err != nil || score != want {
			t.Errorf("%s, %d numbers, %d threads: the first player scores %d, error %v", solver.Name, n, threads, score, err)
		}
	}
}

func TestTheScoresThatProjectEuler477States(t *testing.T) {
	for n, want := range map[int]int64{2: 45, 4: 4284990, 100: 26365463243, 10_000: 2495838522951} {
		checkEuler477(t, dpSIMD(simd.DefaultTuning()), n, want)
		checkEuler477(t, fusion(simd.DefaultTuning()), n, want)
	}
}
