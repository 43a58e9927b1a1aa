package burstballoons

import (
	"slices"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/kit"
)

// faults are wrong on purpose, each in a way that people really get this problem wrong.
func faults() []impl.Solver {
	return []impl.Solver{
		fault("smallest-first", "Always bursts the smallest balloon.", func(row impl.Input) int64 { return burstBy(row, smallest) }),
		fault("smallest-inside", "Bursts the smallest balloon, but saves the two at the ends for last.", func(row impl.Input) int64 {
			return burstBy(row, func(a []int64) int {
				if len(a) <= 4 || slices.Min(a) == 0 {
					return smallest(a)
				}
				return 1 + smallest(a[1:len(a)-1])
			})
		}),
		fault("best-burst-first", "Always makes the burst that pays the most at once.", func(row impl.Input) int64 { return burstBy(row, bestPaying) }),
		fault("first-splits", "Splits the row at the first burst, as if the two sides never met.", firstSplits),
		fault("single-precision", "Keeps the total in a float, which is exact only up to 2^24.", func(row impl.Input) int64 {
			return int64(float32(fillTable(padded(row), func(int) {})[0][len(row)+1]))
		}),
	}
}

func fault(name, idea string, total func(impl.Input) int64) impl.Solver {
	return impl.Solver{
		Name: "fault-" + name, Idea: idea, Cost: table().Cost,
		Solve: kit.Number(func(row impl.Input, _ *kit.Meter) int64 { return total(row) }),
	}
}

// burstBy returns what the row pays if choose picks each balloon, by its index in the padded row.
func burstBy(row impl.Input, choose func(a []int64) int) (total int64) {
	for a := padded(row); len(a) > 2; {
		i := choose(a)
		total += a[i-1] * a[i] * a[i+1]
		copy(a[1:], a[:i]) // closing the gap from the left makes a burst at the front cheap
		a = a[1:]
	}
	return total
}

func smallest(a []int64) int {
	inside := a[1 : len(a)-1]
	return 1 + slices.Index(inside, slices.Min(inside))
}

func bestPaying(a []int64) int {
	best := 1
	for i := 2; i < len(a)-1; i++ {
		if a[i-1]*a[i]*a[i+1] > a[best-1]*a[best]*a[best+1] {
			best = i
		}
	}
	return best
}

// firstSplits pays each balloon with its original neighbours, which is all that such a table adds up.
func firstSplits(row impl.Input) (total int64) {
	a := padded(row)
	for i := range row {
		total += a[i] * a[i+1] * a[i+2]
	}
	return total
}
