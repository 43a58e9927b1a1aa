package strips

import (
	"example.com/solvebench/internal/kernel/meter"
	"example.com/solvebench/internal/kernel/simd"
	"example.com/solvebench/internal/kernel/tuning"
)

// Value returns the first player's lead on a valid row.
func Value(row []int64, settings tuning.Settings, count *meter.Meter) int64 {
	score := planFor(row, settings).score(row, count)
	others := -score
	for _, x := range row {
		others += x
	}
	if len(row)%2 == 1 {
		return others - score
	}
	return score - others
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
	lanes, vectors int
	fill           func(simd.Set, simd.Strip[Lane])
}

func (k kernel[Lane]) width() int { return k.lanes * k.vectors }

func narrowKernel(set simd.Set) kernel[int32] {
	if set == simd.Portable {
		return kernel[int32]{1, portableWidth, portableStrip[int32]}
	}
	return kernel[int32]{set.VectorBytes() / 4, simd.StripVectors, simd.Set.Strip32}
}

func wideKernel(set simd.Set) kernel[int64] {
	if set == simd.Portable {
		return kernel[int64]{1, portableWidth, portableStrip[int64]}
	}
	return kernel[int64]{set.VectorBytes() / 8, simd.StripVectors, simd.Set.Strip64}
}

// fillStrips fills each strip until its first cell reaches the end of the row. Its other cells run
// past the end, but no cell within reads those.
func fillStrips[Lane lane](row []int64, p plan, k kernel[Lane], count *meter.Meter) int64 {
	n, width := len(row), k.width()
	endsLength := (n + 1 + k.vectors) * k.lanes
	memory := make([]Lane, endsLength+width+n+2)
	ends, scores, edge := memory[:endsLength], memory[endsLength:][:width], memory[endsLength+width:]
	layOut(ends, row, p.shift, k)

	// bases has, for each period, the base of the scores that are in the edge.
	bases := make([]int64, n/2/p.period+1)
	for first := (n - 1) / width * width; first >= 0; first -= width {
		longest, left := n-first, ends[first*k.lanes:]
		clear(scores)
		var base int64
		for period, round, rounds := 0, 0, longest/2+1; round < rounds; period, round = period+1, round+p.period {
			if round > 0 {
				base += rebase(scores)
			}
			k.fill(p.set, simd.Strip[Lane]{
				Scores: scores, Left: left, Right: left[2*round*k.lanes:],
				Edge: edge[2*round:][:2*min(p.period, rounds-round)], Lift: Lane(bases[period] - base),
			})
			bases[period] = base
		}
		cells := min(width, longest)
		count.Add(cells*longest - cells*(cells-1)/2)
	}
	return int64(edge[n]) + bases[len(bases)-1]
}

// layOut gives each number a vector that starts with it, and goes on as the cells of a vector do.
func layOut[Lane lane](ends []Lane, row []int64, shift int64, k kernel[Lane]) {
	for i := len(row) - 1; i >= 0; i-- {
		vector := ends[i*k.lanes:]
		vector[0] = Lane(row[i] - shift)
		if k.lanes > 1 {
			copy(vector[1:k.lanes], vector[k.width():])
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
