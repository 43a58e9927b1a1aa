package gate

import (
	"math"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/regress/gate/paired"
)

// strayBytes is about what the runtime and RunParallel allocate in a run, more or less at random.
const strayBytes = 4 << 10

// sample is a pair with its values worked out.
type sample struct {
	paired.Pair
	values [2]map[string]float64
	round  int // of its stage, from 0
}

func newSample(pair paired.Pair, round int) sample {
	return sample{pair, [2]map[string]float64{pair[base].Values(), pair[head].Values()}, round}
}

func isMemory(unit string) bool { return unit == benchfile.Bytes || unit == benchfile.Allocs }

// unrounded is a value before the testing package rounds allocations and bytes down.
func (s sample) unrounded(of side, unit string) float64 {
	m := s.Pair[of]
	if _, reported := m.Metrics[unit]; reported || !isMemory(unit) {
		return s.values[of][unit]
	}
	return float64(map[string]uint64{benchfile.Bytes: m.Bytes, benchfile.Allocs: m.Allocs}[unit]) / float64(m.Iterations)
}

// isAlikeIn tells whether the sides differ in a unit of memory only by rounding or by stray allocations.
func (s sample) isAlikeIn(unit string) bool {
	difference := math.Abs(s.unrounded(head, unit) - s.unrounded(base, unit))
	if unit == benchfile.Allocs {
		return difference < 0.5 // 4.98 and 5.01 print as 4 and 5
	}
	onlyStrays := func(of side) bool {
		return s.values[of][benchfile.Allocs] == 0 && 0 < s.Pair[of].Bytes && s.Pair[of].Bytes < strayBytes
	}
	return difference < 1 || onlyStrays(base) && onlyStrays(head)
}
