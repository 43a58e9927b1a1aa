package caniwin

import (
	"math"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/caniwin/internal/sweep"
	"example.com/solvebench/impl/internal/simd"
)

// shortcutsFor lets the checks reach the engines with every total that somebody wins.
func shortcutsFor(settings simd.Tuning) shortcut {
	if settings.Small {
		return outOfRange
	}
	return knownShortcuts
}

// bitSweepBoundaries gives each M beside a threshold totals at which few, half and nearly all of its
// blocks are swept. Wins and losses alternate most in the upper ones. Each shortcut gets an input
// that no sweep could take.
func bitSweepBoundaries(yield func(impl.Input) bool) {
	for _, total := range []int64{100, 101, 505, sumUpTo(100), sumUpTo(100) + 1} {
		if !yield(impl.Input{100, total}) {
			return
		}
	}
	for _, threshold := range sweep.Thresholds() {
		for m := int64(threshold) - 1; m <= int64(threshold); m++ {
			sum := sumUpTo(m)
			for _, total := range []int64{2*m + 1, sum / 2, sum*3/4 + 1, sum - m - 2} {
				if !yield(impl.Input{m, total}) {
					return
				}
			}
		}
	}
}

// layerSweepBoundaries has M, and the total less M, on both sides of the three numbers of a leaf, of
// the 17 from which there are layers, of 64, and of each other. The larger inputs have full batches and
// longer blocks. (24, 155) is the first with threads, (50, 160) with an endgame, and the last has both.
func layerSweepBoundaries(yield func(impl.Input) bool) {
	for _, m := range []int64{4, 5, 17, 18, 42, 64, 65, 66, math.MaxInt32} {
		for _, room := range []int64{4, 5, 10, 17, 18, 19, 21, 42, 43, 64, 65, 66} {
			if (m < math.MaxInt32 || room < 42) && !yield(impl.Input{m, m + room}) {
				return
			}
		}
	}
	for _, in := range []impl.Input{{23, 208}, {24, 155}, {47, 142}, {50, 160}, {60, 200}} {
		if !yield(in) {
			return
		}
	}
}
