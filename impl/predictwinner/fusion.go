package predictwinner

import (
	"context"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/internal/simd"
	"example.com/solvebench/internal/gamekit"
	"example.com/solvebench/internal/gamekit/meter"
)

// Three neighbours x ≤ m ≥ y can be replaced by x-m+y without changing the value: whoever takes x
// or y has to give up m, and then gets the other. Once no such peak is left, the row falls and
// then rises, and on such a row it is best to take the larger end. (The rule is Tomasz Idziaszek's.)
//
// Fusing only ever lowers a number. So an end that is at least its neighbour and the other end
// stays the larger end, and can be taken before anything is fused. A row with no peak goes that way
// entirely, in one pass and with no copy.
//
// Most other rows need not be fused number by number. Follow the running sum a[0]-a[1]+a[2]-…,
// and call it a low after an addition and a high after a subtraction. Fusing deletes a low and a
// high that go no further than the low and the high beside them. So the only sums to survive are
// records, seen from the left or from the right, and of several record highs with no record low
// between them only the last, and likewise for lows. One pass with no branches, on any number of
// threads, finds the extremes of each chunk, and a chunk without a survivor counts only as its sum.
func fusion(settings simd.Tuning) impl.Solver {
	return impl.Solver{
		Name: "fusion", File: "fusion.go",
		Idea:   "Fuse each peak with its neighbours; on what is left, taking the larger end is best.",
		Engine: gamekit.Engine(".", "fusionchunks.go"),
		Time:   "n", States: "n", Space: "n",
		Cost: func(row impl.Input) (impl.Cost, error) { return fusionCost(len(row), settings.Small), nil },
		Solve: func(ctx context.Context, row impl.Input, options impl.Options) (impl.Result, error) {
			value, states, err := meter.Run(ctx, func(count *meter.Meter) int64 {
				return fusionValue(row, options.Threads, settings.Small, count)
			})
			return impl.Result{Value: value, States: states}, err
		},
		Boundaries: fusionBoundaries,
	}
}

func fusionCost(n int, small bool) impl.Cost {
	const (
		stepsPerNumber = 8 // on a row of which nothing can be skipped
		chunkBytes     = 32
		threadBytes    = 16 << 10 // stacks
	)
	// What is left after the ends are taken may have chunks of half the length.
	length, _ := chunking(n, 1, false)
	if small {
		length = 4
	}
	return impl.Cost{Steps: stepsPerNumber * float64(n), Bytes: float64(8*n + 2*chunkBytes*(n/length) + threadBytes)}
}

func fusionValue(row []int64, threads int, small bool, count *meter.Meter) int64 {
	lead, rest := takeLargerEnds(row)
	taken := len(row) - len(rest)
	count.Add(taken)
	length, threads := chunking(len(rest), threads, small)
	restLead, _ := takeLargerEnds(fuseRow(rest, length, threads, count))
	if taken%2 == 1 {
		return lead - restLead
	}
	return lead + restLead
}

// takeLargerEnds plays until the larger end is less than its neighbour, which on a row with no peak
// is never. It returns the first player's lead so far, and what is left.
func takeLargerEnds(row []int64) (lead int64, rest []int64) {
	// The lead is that of the player who moved last.
	i, j := 0, len(row)-1
	for i < j {
		if left, right := row[i], row[j]; left >= right && left >= row[i+1] {
			lead, i = left-lead, i+1
		} else if right >= left && right >= row[j-1] {
			lead, j = right-lead, j-1
		} else {
			break
		}
	}
	if i == j {
		lead, i = row[i]-lead, i+1
	}
	if rest = row[i : j+1]; (len(row)-len(rest))%2 == 0 {
		return -lead, rest
	}
	return lead, rest
}

// fuseRow returns a row of the same value that has no peak.
func fuseRow(row []int64, length, threads int, count *meter.Meter) []int64 {
	chunks := surveyChunks(row, length, threads)
	tail := row[len(chunks)*length:]
	fused := make([]int64, 0, keepSurvivors(chunks)*length+len(tail))
	var skipped int64
	for i, c := range chunks {
		if c.keep {
			fused = fuseOnto(fused, row[i*length:][:length], skipped)
			skipped = 0
		} else {
			skipped += c.sum
		}
		count.Add(length)
	}
	count.Add(len(tail))
	return fuseOnto(fused, tail, 0) // the last chunk is always kept
}

// fuseOnto adds numbers to a row that has no peak. Skipped is added to the first of them.
func fuseOnto(fused, numbers []int64, skipped int64) []int64 {
	for _, y := range numbers {
		y, skipped = y+skipped, 0
		for n := len(fused); n >= 2 && fused[n-2] <= fused[n-1] && fused[n-1] >= y; n -= 2 {
			y += fused[n-2] - fused[n-1]
			fused = fused[:n-2]
		}
		fused = append(fused, y)
	}
	return fused
}
