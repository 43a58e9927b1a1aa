package gamekit

import (
	"iter"
	"slices"

	"example.com/solvebench/impl"
)

// ShrinkRow yields shorter rows, then rows with smaller numbers. Some steps keep the parity of
// the length or of the sum, without which many failures, and LeetCode's promises, would be lost.
func ShrinkRow(row impl.Input) iter.Seq[impl.Input] {
	return func(yield func(impl.Input) bool) {
		for _, candidates := range []iter.Seq[impl.Input]{shorter(row), scaledDown(row), ShrinkNumbers(row)} {
			for candidate := range candidates {
				if !yield(candidate) {
					return
				}
			}
		}
	}
}

func shorter(row impl.Input) iter.Seq[impl.Input] {
	return func(yield func(impl.Input) bool) {
		for cut := len(row) / 2 &^ 1; cut > 2; cut = cut / 2 &^ 1 {
			for start := 0; start+cut <= len(row); start += cut {
				if !yield(slices.Concat(row[:start], row[start+cut:])) {
					return
				}
			}
		}
		for cut := min(2, len(row)-1); cut > 0; cut-- {
			for start := 0; start+cut <= len(row); start++ {
				if !yield(slices.Concat(row[:start], row[start+cut:])) {
					return
				}
			}
		}
		if len(row) > 2 {
			yield(slices.Clone(row[1 : len(row)-1]))
		}
	}
}

// scaledDown changes all numbers at once, keeping their order of size.
func scaledDown(row impl.Input) iter.Seq[impl.Input] {
	return func(yield func(impl.Input) bool) {
		least := slices.Min(row)
		for _, change := range []func(int64) int64{
			func(x int64) int64 { return x / 1024 },
			func(x int64) int64 { return x / 2 },
			func(x int64) int64 { return x - max(least-1, 0) },
		} {
			if changed := mapRow(row, change); !slices.Equal(changed, row) && !yield(changed) {
				return
			}
		}
	}
}

func mapRow(row impl.Input, change func(int64) int64) impl.Input {
	changed := make(impl.Input, len(row))
	for i, x := range row {
		changed[i] = change(x)
	}
	return changed
}

// ShrinkNumbers yields the input with one number moved towards zero.
func ShrinkNumbers(in impl.Input) iter.Seq[impl.Input] {
	return func(yield func(impl.Input) bool) {
		for i, x := range in {
			for _, smaller := range towardsZero(x) {
				candidate := slices.Clone(in)
				candidate[i] = smaller
				if !yield(candidate) {
					return
				}
			}
		}
	}
}

func towardsZero(x int64) []int64 {
	sign := int64(1)
	if x < 0 {
		sign = -1
	}
	candidates := []int64{0, 1, 2, x % 4, x/8*4 + x%4}
	for step := x / 2; step != 0; step /= 2 {
		candidates = append(candidates, x-step)
	}
	candidates = append(candidates, x-4*sign, x-3*sign, x-2*sign, x-sign)
	var smaller []int64
	for _, candidate := range candidates {
		if magnitude(candidate) < magnitude(x) && !slices.Contains(smaller, candidate) {
			smaller = append(smaller, candidate)
		}
	}
	return smaller
}
