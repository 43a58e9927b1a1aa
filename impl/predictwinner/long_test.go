//go:build long

package predictwinner

import (
	"testing"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/kernel/gamekit"
	"example.com/solvebench/internal/kernel/tuning"
)

func TestLongProjectEuler477(t *testing.T) {
	row := make(impl.Input, 100_000_000)
	for i := 1; i < len(row); i++ {
		row[i] = (row[i-1]*row[i-1] + 45) % 1_000_000_007
	}
	for _, threads := range []int{1, 3} {
		result, err := fusion(tuning.Default()).Solve(t.Context(), row, impl.Options{Threads: threads})
		if score := (gamekit.Sum(row) + result.Value) / 2; err != nil || score != 25044905874565165 {
			t.Errorf("%d threads: the first player scores %d, error %v", threads, score, err)
		}
	}
}
