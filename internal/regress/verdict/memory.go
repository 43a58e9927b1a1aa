package verdict

import (
	"math"

	"example.com/solvebench/internal/base/benchfile"
)

const (
	// The runtime itself may allocate so much during a sample.
	strayBytes, strayAllocs = 4096, 8
	// LengthRatio is how many times the iterations of screening a confirmation needs, to tell what is
	// paid once from what is paid in each operation.
	LengthRatio = 3
)

// IsMemory reports whether a unit is one of those of -benchmem.
func IsMemory(unit string) bool { return unit == benchfile.Allocs || unit == benchfile.Bytes }

// withoutStrays sets the change to 0 in a pair whose memory varies by no more than the runtime may add.
func (t test) withoutStrays(s pairSet, rounds []Round) pairSet {
	if !IsMemory(t.unit.Name) || s.constant() {
		return s
	}
	for i, iterations := range iterationsOf(rounds).head {
		stray := strayAllocs / iterations
		if t.unit.Name == benchfile.Bytes {
			stray = max(1, strayBytes/iterations) // the figure is rounded down to a whole byte
		}
		if math.Abs(s.head[i]-s.base[i]) <= stray {
			s.changes[i] = 0
		}
	}
	return s
}

func iterationsOf(rounds []Round) pairSet {
	return pairsOf(rounds, func(s Sample) float64 { return float64(s.Iterations) })
}

// sampleLengths returns the typical iterations of screening and of confirmation.
func (t test) sampleLengths() (short, long float64) {
	return benchfile.Median(iterationsOf(t.Screening).head), benchfile.Median(iterationsOf(t.Confirmation).head)
}

// perOperation returns each side's cost of one more operation, from samples of two lengths.
func (t test) perOperation(first, second pairSet) pairSet {
	short, long := t.sampleLengths()
	slope := func(inShort, inLong []float64) float64 {
		return max(0, math.Round((benchfile.Median(inLong)*long-benchfile.Median(inShort)*short)/(long-short)))
	}
	s := newPairSet(false)
	for round := range leastRounds {
		s.add(round, slope(first.base, second.base), slope(first.head, second.head))
	}
	return s
}

// isPaidOnce reports whether a difference in memory is gone from the cost of one more operation.
func (t test) isPaidOnce(first, second pairSet) bool {
	short, long := t.sampleLengths()
	return IsMemory(t.unit.Name) && long >= LengthRatio*short && t.isUnchanged(t.perOperation(first, second))
}
