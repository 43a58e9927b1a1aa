package predictwinner

import (
	"context"
	"math"
	"math/bits"
	"sync"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/kernel/meter"
)

// Three neighbours x ≤ m ≥ y can be replaced by x-m+y without changing the value: whoever takes x
// or y has to give up m, and then gets the other. Once no such peak is left, the row falls and
// then rises, and on such a row it is best to take the larger end. (The rule is Tomasz Idziaszek's.)
//
// Most of a long row need not be fused number by number. Follow the running sum a[0]-a[1]+a[2]-…,
// and call it a low after an addition and a high after a subtraction. Fusing deletes a low and a
// high that go no further than the low and the high beside them. So the only sums to survive are
// records, seen from the left or from the right, and of several record highs with no record low
// between them only the last, and likewise for lows. One pass with no branches, on any number of
// threads, finds the extremes of each chunk, and a chunk without a survivor counts only as its sum.
func fusion() impl.Solver {
	return impl.Solver{
		Name: "fusion", File: "fusion.go",
		Idea: "Fuse each peak with its neighbours; on what is left, taking the larger end is best.",
		Time: "n", States: "n", Space: "n",
		Cost: func(row impl.Input) (impl.Cost, error) {
			const (
				stepsPerNumber = 8        // on a row of which nothing can be skipped
				chunkBytes     = 128      // for each unit of √n: up to four chunks of 32 bytes
				threadBytes    = 16 << 10 // stacks
			)
			n := float64(len(row))
			return impl.Cost{Steps: stepsPerNumber * n, Bytes: 8*n + chunkBytes*math.Sqrt(n) + threadBytes}, nil
		},
		Solve: func(ctx context.Context, row impl.Input, options impl.Options) (impl.Result, error) {
			value, states, err := meter.Run(ctx, func(count *meter.Meter) int64 {
				return takeLargerEnds(fuseRow(row, chunkLength(len(row)), options.Threads, count))
			})
			return impl.Result{Value: value, States: states}, err
		},
	}
}

// chunkLength is even and near √n/2, which balances the number of chunks against the work on the
// few that are kept. A short row has no whole chunk.
func chunkLength(n int) int {
	const shortRow = 256 // below this, the survey costs more than it can save
	if n < shortRow {
		return shortRow
	}
	return 1 << (bits.Len(uint(n))/2 - 1)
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

func takeLargerEnds(row []int64) int64 {
	var lead int64
	for i, j, sign := 0, len(row)-1, int64(1); i <= j; sign = -sign {
		if row[i] >= row[j] {
			lead += sign * row[i]
			i++
		} else {
			lead += sign * row[j]
			j--
		}
	}
	return lead
}

// chunk describes the running sum over an even number of neighbours.
type chunk struct {
	sum       int64 // over the chunk alone
	low, high int64 // the extremes, counted from the start of the row
	keep      bool
}

// surveyChunks describes the whole chunks of a row.
func surveyChunks(row []int64, length, threads int) []chunk {
	const worthAThread = 1 << 18 // numbers: about 0.1 ms, several times what starting a thread takes
	chunks := make([]chunk, len(row)/length)
	if threads = min(threads, len(row)/worthAThread); threads <= 1 {
		surveyInto(chunks, row, length)
	} else {
		var workers sync.WaitGroup
		for t := range threads {
			from, to := len(chunks)*t/threads, len(chunks)*(t+1)/threads
			workers.Go(func() { surveyInto(chunks[from:to], row[from*length:], length) })
		}
		workers.Wait()
	}
	var before int64
	for i := range chunks {
		chunks[i].low += before
		chunks[i].high += before
		before += chunks[i].sum
	}
	return chunks
}

// surveyInto counts the extremes from the start of each chunk.
func surveyInto(chunks []chunk, row []int64, length int) {
	for c := range chunks {
		numbers := row[c*length:][:length]
		var sum, low, high int64 = 0, math.MaxInt64, math.MinInt64
		for i := 1; i < len(numbers); i += 2 {
			sum += numbers[i-1]
			low = min(low, sum)
			sum -= numbers[i]
			high = max(high, sum)
		}
		chunks[c] = chunk{sum: sum, low: low, high: high}
	}
}

// keepSurvivors marks the chunks in which a sum may survive, and returns how many they are.
func keepSurvivors(chunks []chunk) int {
	if len(chunks) == 0 {
		return 0
	}
	keepRecords(chunks, 0, +1)
	keepRecords(chunks, len(chunks)-1, -1)
	kept := 0
	for _, c := range chunks {
		if c.keep {
			kept++
		}
	}
	return kept
}

// keepRecords marks each chunk that sets a record, unless it sets only one kind and the next
// chunk to set any sets only that kind again.
func keepRecords(chunks []chunk, first, step int) {
	last, lastLower, lastHigher := &chunks[first], true, true
	low, high := last.low, last.high
	for i := first + step; i >= 0 && i < len(chunks); i += step {
		c := &chunks[i]
		lower, higher := c.low < low, c.high > high
		if !lower && !higher {
			continue
		}
		if lower && higher || lower != lastLower || higher != lastHigher {
			last.keep = true
		}
		last, lastLower, lastHigher = c, lower, higher
		low, high = min(low, c.low), max(high, c.high)
	}
	last.keep = true
}
