package minimax

import (
	"math/bits"

	"example.com/solvebench/impl"
)

// memo maps positions to their values. It is a hash table with linear probing, because a Go map
// with such a key takes half of the minimax's time. The zero value is empty.
type memo struct {
	entries []entry // a power of two of them, of which at most three quarters are used
	used    []bool
	count   int
}

type entry struct {
	at    impl.Position
	value int64
}

func (m *memo) get(at impl.Position) (value int64, known bool) {
	if m.count == 0 {
		return 0, false
	}
	i := m.slot(at)
	return m.entries[i].value, m.used[i]
}

// add records the value of a position that the memo lacks.
func (m *memo) add(at impl.Position, value int64) {
	if 4*(m.count+1) > 3*len(m.entries) {
		old, size := *m, max(32, 2*len(m.entries))
		*m = memo{entries: make([]entry, size), used: make([]bool, size)}
		for i, e := range old.entries {
			if old.used[i] {
				m.add(e.at, e.value)
			}
		}
	}
	i := m.slot(at)
	m.entries[i], m.used[i] = entry{at, value}, true
	m.count++
}

// slot returns the index of the position's entry, or of the free one where it belongs.
func (m *memo) slot(at impl.Position) int {
	mask := len(m.entries) - 1
	i := int(mix(mix(uint64(at.A))+uint64(at.B))) & mask
	for m.used[i] && m.entries[i].at != at {
		i = (i + 1) & mask
	}
	return i
}

// mix lets every bit of x change the low bits of the result.
func mix(x uint64) uint64 {
	const golden = 0x9e3779b97f4a7c15
	high, low := bits.Mul64(x, golden)
	return high ^ low
}
