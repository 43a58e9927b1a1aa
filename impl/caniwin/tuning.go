package caniwin

import (
	"example.com/solvebench/impl"
	"example.com/solvebench/internal/kernel/sweep"
	"example.com/solvebench/internal/kernel/tuning"
)

// shortcutsFor lets the checks reach the engines with every total that somebody wins.
func shortcutsFor(settings tuning.Settings) shortcut {
	if settings.Small {
		return outOfRange
	}
	return knownShortcuts
}

// bitSweepBoundaries gives each M beside a threshold totals at which few, half and nearly all of its
// blocks are swept. Wins and losses alternate most in the upper ones.
func bitSweepBoundaries(yield func(impl.Input) bool) {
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
