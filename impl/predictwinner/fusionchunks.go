package predictwinner

import (
	"math"
	"math/bits"
	"sync"
)

const (
	shortRow     = 256     // below this, the survey costs more than it can save
	worthAThread = 1 << 18 // numbers: about 0.1 ms, several times what starting a thread takes
)

// chunking returns the length of the chunks of a row of n numbers, and how many of the threads to
// use. The length is even and near √n/2, which balances the number of chunks against the work on
// the few that are kept. A short row has no whole chunk.
func chunking(n, threads int, small bool) (length, used int) {
	switch {
	case small:
		return 2 + n/8%3*2, min(threads, n/2)
	case n < shortRow:
		return shortRow, 1
	}
	return 1 << (bits.Len(uint(n))/2 - 1), min(threads, n/worthAThread)
}

// chunk describes the running sum over an even number of neighbours.
type chunk struct {
	sum       int64 // over the chunk alone
	low, high int64 // the extremes, counted from the start of the row
	keep      bool
}

// surveyChunks describes the whole chunks of a row.
func surveyChunks(row []int64, length, threads int) []chunk {
	chunks := make([]chunk, len(row)/length)
	if threads <= 1 {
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
