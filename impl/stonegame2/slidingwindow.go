package stonegame2

import (
	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit"
	"example.com/solvebench/internal/gamekit/meter"
)

// The mover at (i, K) wants the reply that gets the opponent least. Taking X ≤ K piles leads to
// (i+X, K), a stretch of one column of the table; taking more leads to (i+X, X), a stretch of one
// diagonal. Both stretches slide as i and K change, so each minimum costs O(1) on average.
func slidingWindow() impl.Solver {
	return impl.Solver{
		Name: "sliding-window", File: "slidingwindow.go",
		Idea: "The replies to a position lie in two sliding windows, whose minimums cost O(1).",
		Time: "n^2", States: "n^2", Space: "n^2",
		Cost: func(piles impl.Input) (impl.Cost, error) {
			n := float64(len(piles))
			return impl.Cost{Steps: 10*n*n + 100*n, Bytes: 10 * n * n}, nil
		},
		Solve: gamekit.RowValue(slidingWindowValue),
	}
}

func slidingWindowValue(piles []int64, count *meter.Meter) int64 {
	n, left := len(piles), suffixSums(piles)
	table := make([][]int64, n) // table[i][K-1], where the mover cannot take everything
	gets := func(i, k int) int64 {
		if i+2*k >= n {
			return left[i]
		}
		return table[i][k-1]
	}
	columns := make([]window, n/2+1) // keyed by -i, since i falls
	var diagonal window
	for i := n - 1; i >= 0; i-- {
		// Reaching K takes at least K piles, and K starts at 1.
		table[i] = make([]int64, min((n-i-1)/2, max(i, 1)))
		diagonal = diagonal[:0]
		for k := 1; k <= len(table[i]); k++ {
			column := &columns[k]
			if len(*column) == 0 {
				for x := k; x > 1; x-- {
					column.push(-(i + x), gets(i+x, k))
				}
			}
			column.push(-(i + 1), gets(i+1, k))
			diagonal.push(2*k-1, gets(i+2*k-1, 2*k-1))
			diagonal.push(2*k, gets(i+2*k, 2*k))
			table[i][k-1] = left[i] - min(column.leastFrom(-(i+k)), diagonal.leastFrom(k+1))
		}
		count.Add(max(len(table[i]), 1))
	}
	first := gets(0, 1)
	return first - (left[0] - first)
}

// window keeps, of entries pushed with rising keys, those that can still be a minimum.
type window []entry

type entry struct {
	key    int
	stones int64
}

func (w *window) push(key int, stones int64) {
	kept := *w
	for len(kept) > 0 && kept[len(kept)-1].stones >= stones {
		kept = kept[:len(kept)-1]
	}
	*w = append(kept, entry{key, stones})
}

// leastFrom forgets the entries before key, and returns the least of the others.
func (w *window) leastFrom(key int) int64 {
	for (*w)[0].key < key {
		*w = (*w)[1:]
	}
	return (*w)[0].stones
}
