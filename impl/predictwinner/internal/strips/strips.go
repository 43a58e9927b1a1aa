package strips

import (
	"example.com/solvebench/impl/internal/simd"
	"example.com/solvebench/internal/gamekit/meter"
)

// Value returns the first player's lead on a valid row.
func Value(row []int64, settings simd.Tuning, count *meter.Meter) int64 {
	var score int64
	if len(row) < shortestForStrips && !settings.Small {
		score = shortScore(row, count)
	} else {
		score = planFor(row, settings).score(row, count)
	}
	others := -score
	for _, x := range row {
		others += x
	}
	if len(row)%2 == 1 {
		return others - score
	}
	return score - others
}

// shortScore fills all the cells of each round in memory.
func shortScore(row []int64, count *meter.Meter) int64 {
	n := len(row)
	scores := make([]int64, n+1)
	for length := 2; length <= n; length += 2 {
		odd := min(scores[0], scores[1])
		for i, last := range row[length-1:] {
			nextOdd := min(scores[i+1], scores[i+2])
			scores[i], odd = max(row[i]+nextOdd, last+odd), nextOdd
		}
	}
	count.Add(n * (n + 1) / 2)
	if n%2 == 1 {
		return min(scores[0], scores[1])
	}
	return scores[0]
}

// score returns the score of the whole row, of whose numbers that player takes half, rounded down.
func (p plan) score(row []int64, count *meter.Meter) int64 {
	if p.narrow {
		return fillStrips(row, p, narrowKernel(p.set), count) + p.shift*int64(len(row)/2)
	}
	return fillStrips(row, p, wideKernel(p.set), count)
}

type lane interface{ int32 | int64 }

// kernel fills a strip of some vectors. Lane k of vector v is the cell k*vectors+v.
type kernel[Lane lane] struct {
	set            simd.Set
	lanes, vectors int
}

func narrowKernel(set simd.Set) kernel[int32] { return kernelOf[int32](set, 4) }
func wideKernel(set simd.Set) kernel[int64]   { return kernelOf[int64](set, 8) }

func kernelOf[Lane lane](set simd.Set, laneBytes int) kernel[Lane] {
	if set == simd.Portable {
		return kernel[Lane]{set, 1, portableWidth}
	}
	return kernel[Lane]{set, set.VectorBytes() / laneBytes, simd.StripVectors}
}

func (k kernel[Lane]) width() int { return k.lanes * k.vectors }

func (k kernel[Lane]) fill(strip *simd.Strip[Lane]) {
	if k.set == simd.Portable {
		portableStrip(strip)
	} else {
		strip.Fill(k.set)
	}
}

// fillStrips fills each strip until its first cell reaches the end of the row. Its other cells run
// past the end, but no cell within reads those.
func fillStrips[Lane lane](row []int64, p plan, k kernel[Lane], count *meter.Meter) int64 {
	n, width := len(row), k.width()
	endsLength := (n + 1 + k.vectors) * k.lanes
	memory := make([]Lane, endsLength+width+n+2)
	ends, edge := memory[:endsLength], memory[endsLength+width:]
	layOut(ends, row, p.shift, k)
	strip := simd.Strip[Lane]{Scores: memory[endsLength:][:width]}
	// bases has, for each period, the base of the scores that are in the edge.
	bases := make([]int64, n/2/p.period+1)
	for first := (n - 1) / width * width; first >= 0; first -= width {
		longest := n - first
		strip.Left = ends[first*k.lanes:]
		clear(strip.Scores)
		var base int64
		for period, round, rounds := 0, 0, longest/2+1; round < rounds; period, round = period+1, round+p.period {
			if round > 0 {
				base += rebase(strip.Scores)
			}
			strip.Right, strip.Edge = strip.Left[2*round*k.lanes:], edge[2*round:][:2*min(p.period, rounds-round)]
			strip.Lift, bases[period] = Lane(bases[period]-base), base
			k.fill(&strip)
		}
		cells := min(width, longest)
		count.Add(cells*longest - cells*(cells-1)/2)
	}
	return int64(edge[n]) + bases[len(bases)-1]
}

// layOut gives each number a vector that starts with it, and goes on as the cells of a vector do.
func layOut[Lane lane](ends []Lane, row []int64, shift int64, k kernel[Lane]) {
	if k.lanes == 1 {
		for i, x := range row {
			ends[i] = Lane(x - shift)
		}
		return
	}
	// The vectors of a strip are those of a strip that starts k.vectors later, moved up by a lane.
	for first := (len(row) - 1) / k.vectors * k.vectors; first >= 0; first -= k.vectors {
		strip := ends[first*k.lanes:]
		copy(strip[1:k.width()], strip[k.width():])
		for v, x := range row[first:min(first+k.vectors, len(row))] {
			strip[v*k.lanes] = Lane(x - shift)
		}
	}
}

// rebase takes the first score off all of them, and returns it.
func rebase[Lane lane](scores []Lane) int64 {
	first := scores[0]
	for i := range scores {
		scores[i] -= first
	}
	return int64(first)
}
