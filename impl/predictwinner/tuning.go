package predictwinner

import (
	"math"
	"math/rand/v2"
	"slices"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/predictwinner/internal/strips"
)

// dpSIMDBoundaries has rows beside each length and each spread at which the lanes change, and
// beside the sums that fill 32 bits at either end.
func dpSIMDBoundaries(yield func(impl.Input) bool) {
	r := rand.New(rand.NewPCG(1, 2))
	lengths, spreads := strips.Thresholds()
	var rows []impl.Input
	for _, n := range lengths {
		rows = append(rows, randomRow(r, n-1, -1000, 1000), randomRow(r, n, -1000, 1000))
	}
	longest := slices.Max(lengths)
	rows = append(rows, randomRow(r, longest, 0, 1<<20), randomRow(r, longest, -1<<40, 1<<40))
	for _, threshold := range spreads {
		for spread := threshold - 1; spread <= threshold; spread++ {
			// A plateau makes the scores rise as fast as they can, and lie as far apart.
			plateau := slices.Concat(make([]int64, 300), slices.Repeat([]int64{spread}, 901), make([]int64, 300))
			rows = append(rows, plateau, randomRow(r, 700, -1<<50, -1<<50+spread))
		}
	}
	// The second player has to take the negative number, and gets both of the positive ones.
	for _, past := range []int64{0, 1} {
		zeros := make([]int64, 60)
		rows = append(rows,
			slices.Concat(zeros, []int64{0, math.MaxInt32 - 5, 0, 5 + past, 0}),
			slices.Concat(zeros, []int64{0, math.MinInt32 + 5, 0, -5 - past, 0}),
			slices.Concat(zeros, []int64{0, math.MinInt32 - past}))
	}
	slices.Values(rows)(yield)
}

// fusionBoundaries has rows beside the length from which chunks are surveyed, beside one at which
// they double, and beside those that get two and three threads.
func fusionBoundaries(yield func(impl.Input) bool) {
	r := rand.New(rand.NewPCG(3, 4))
	for _, threshold := range []int{shortRow, 2 * shortRow, 2 * worthAThread, 3 * worthAThread} {
		for n := threshold - 1; n <= threshold; n++ {
			row := randomRow(r, n, -1000, 1000)
			row[1], row[n-2] = 1001, 1001 // so that neither end is taken before the survey
			if !yield(row) {
				return
			}
		}
	}
}

func randomRow(r *rand.Rand, n int, least, most int64) impl.Input {
	row := make(impl.Input, n)
	for i := range row {
		row[i] = least + r.Int64N(most-least+1)
	}
	return row
}
