package strips

import (
	"math"

	"example.com/solvebench/impl/internal/simd"
)

// shortestRow is the length from which a set beats the next narrower one. Wider vectors take more
// memory to lay the row out, and waste more cells past its end.
var shortestRow = [...]int{simd.AVX2: 48, simd.AVX512: 1500, simd.NEON: 48}

const (
	// On a row of under shortestForStrips numbers, starting the strips costs more than they save.
	shortestForStrips = 36
	// With a period under shortestPeriod rounds, moving the base costs more than narrow lanes save.
	shortestPeriod = 16
	// smallPeriod is for the checks.
	smallPeriod = 2
	never       = math.MaxInt32
)

// plan is how one row is filled.
type plan struct {
	set    simd.Set
	narrow bool
	shift  int64 // what is taken off each number
	period int   // the rounds for which a base holds
}

func planFor(row []int64, settings simd.Tuning) plan {
	widest := settings.Set
	for !settings.Small && len(row) < shortestRow[widest] {
		widest = widest.Narrower()
	}
	wide := plan{set: widest, period: never}
	if widest == simd.Portable && !settings.Small { // general registers are no faster when half used
		return wide
	}
	// A score is the sum of some of the numbers, so it lies between leastScore and mostScore.
	var leastScore, mostScore int64
	least, most := row[0], row[0]
	for _, x := range row {
		leastScore, mostScore = leastScore+min(x, 0), mostScore+max(x, 0)
		least, most = min(least, x), max(most, x)
	}
	if settings.Small && most-least <= widestSpread(widest, smallPeriod) {
		return plan{set: widest, narrow: true, shift: least, period: smallPeriod}
	}
	if leastScore >= math.MinInt32 && mostScore <= math.MaxInt32 {
		return plan{set: widest, narrow: true, period: never}
	}
	for set := widest; set != simd.Portable; set = set.Narrower() {
		if most-least <= widestSpread(set, shortestPeriod) {
			return plan{set: set, narrow: true, shift: least, period: longestPeriod(set, most-least)}
		}
	}
	return wide
}

// With the least number shifted to 0, a round moves a score by at most two spreads. So no lane, nor
// the edge or a sum on the way, is further from the base than reach spreads.
func reach(set simd.Set, period int) int { return narrowKernel(set).width() + 2 + 2*period }

func widestSpread(set simd.Set, period int) int64 { return int64(math.MaxInt32 / reach(set, period)) }

func longestPeriod(set simd.Set, spread int64) int {
	return (int(math.MaxInt32/max(spread, 1)) - reach(set, 0)) / 2
}

// Thresholds lists, over all instruction sets, the lengths and the spreads from which a row is
// filled otherwise than one with a number less or a spread of one less.
func Thresholds() (lengths []int, spreads []int64) {
	lengths = []int{shortestForStrips}
	for _, set := range []simd.Set{simd.AVX2, simd.AVX512, simd.NEON} {
		lengths = append(lengths, shortestRow[set], narrowKernel(set).width()+1, wideKernel(set).width()+1)
		spreads = append(spreads, widestSpread(set, shortestPeriod)+1)
	}
	return lengths, spreads
}
