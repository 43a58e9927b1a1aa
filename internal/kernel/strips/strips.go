// Package strips fills the table of Predict the Winner in vector registers. It is the engine of
// dp-simd.
//
// A cell is the start of an interval, and its score is what the player who moves on even lengths
// takes from that interval. A score depends on two of the length before: its own cell's and the
// next cell's. So a strip of neighbouring cells can stay in registers through all the lengths, if
// it is told at each length the score of the cell after it. Those scores are the edge. Strips are
// filled from right to left, and each overwrites the edge with the scores of its first cell.
//
// A kernel fills one strip; it is the only part that depends on the instruction set. Its lanes are
// 32 bits wide where no score can overflow them, and otherwise 64.
package strips

import (
	"math"

	"example.com/solvebench/internal/kernel/avx2"
	"example.com/solvebench/internal/kernel/gamekit"
	"example.com/solvebench/internal/kernel/meter"
)

const (
	vectorBytes = 32
	// shortRow is the length below which laying a row out for vectors costs more than they save.
	shortRow = 48
	// padding covers what any kernel reads past the end of the row or of the edge.
	padding = avx2.StripVectors + 2
)

// Bytes is the most memory that [Value] takes for a row of n numbers.
func Bytes(n int) float64 { return float64(n+padding) * (vectorBytes + 8) }

// Value returns the first player's lead on a valid row.
func Value(row []int64, count *meter.Meter) int64 {
	score := pathFor(row).score(row, count)
	lead := score - (gamekit.Sum(row) - score)
	if len(row)%2 == 1 {
		return -lead
	}
	return lead
}

type path int

const (
	portable path = iota
	narrowLanes
	wideLanes
)

func pathFor(row []int64) path {
	if !avx2.Available() || len(row) < shortRow {
		return portable
	}
	// A score is the sum of some of the numbers, so it lies between these two.
	var least, most int64
	for _, x := range row {
		least, most = least+min(x, 0), most+max(x, 0)
	}
	if least >= math.MinInt32 && most <= math.MaxInt32 {
		return narrowLanes
	}
	return wideLanes
}

// score returns the score of the whole row.
func (p path) score(row []int64, count *meter.Meter) int64 {
	switch p {
	case narrowLanes:
		return vectorScore(row, vectorBytes/4, avx2.Strip32, count)
	case wideLanes:
		return vectorScore(row, vectorBytes/8, avx2.Strip64, count)
	}
	return portableScore(row, count)
}

func vectorScore[Lane int32 | int64](
	row []int64, lanes int, strip func(ends, edge *Lane, rounds int), count *meter.Meter,
) int64 {
	n := len(row)
	ends := make([]Lane, (n+padding)*lanes)
	for p := range n {
		vector := ends[p*lanes:][:lanes]
		for k, i := 0, p; k < len(vector) && i < n; k, i = k+1, i+avx2.StripVectors {
			vector[k] = Lane(row[i])
		}
	}
	edge := make([]Lane, n+padding)
	eachStrip(n, lanes*avx2.StripVectors, count, func(first, rounds int) {
		strip(&ends[first*lanes], &edge[0], rounds)
	})
	return int64(edge[n])
}

// eachStrip fills the strips from right to left, two lengths a round, until a strip's first cell
// reaches the end of the row. Its other cells run past the end, but no cell within reads those.
func eachStrip(n, width int, count *meter.Meter, fill func(first, rounds int)) {
	for first := (n - 1) / width * width; first >= 0; first -= width {
		longest := n - first
		fill(first, longest/2+1)
		cells := min(width, longest)
		count.Add(cells*longest - cells*(cells-1)/2)
	}
}
