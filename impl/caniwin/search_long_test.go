//go:build long

package caniwin

import (
	"math/bits"
	"testing"

	"example.com/solvebench/impl"
)

// safeSearch is the second method for inputs that need more memory than plain-sweep can have. It
// plays by the problem's own rules, with all M numbers, and shares no code with any solver. Its time
// depends on how soon it meets a winning move, which no estimate can tell beforehand.
type safeSearch struct {
	// known holds sets of unused numbers, with bit x for the number x, and in bit 0 whether the mover
	// wins. A set replaces any other with the same hash.
	known [1 << 26]uint64
}

func (s *safeSearch) wins(unused uint64, left int) bool {
	largest := bits.Len64(unused) - 1
	if largest >= left {
		return true
	}
	// A move is safe if the largest number that it leaves does not reach the total.
	others := unused &^ (1 << largest)
	safe := others & (1<<(left-largest) - 1)
	if bits.Len64(others)-1 < left-largest {
		safe |= 1 << largest
	}
	var unkept uint64
	slot := &unkept
	if left > 2*largest { // nearer the end, searching again is quicker than a cache miss
		if slot = &s.known[unused*0x9e3779b97f4a7c15>>(64-26)]; *slot&^1 == unused {
			return *slot&1 == 1
		}
	}
	for safe != 0 {
		x := bits.Len64(safe) - 1
		if safe &^= 1 << x; !s.wins(unused&^(1<<x), left-x) {
			*slot = unused | 1
			return true
		}
	}
	*slot = unused
	return false
}

func TestLongASearchConfirmsTheCostliestInputs(t *testing.T) {
	for in, want := range map[[2]int64]bool{{55, 300}: true, {58, 295}: false, {48, 240}: true, {48, 245}: false} {
		searched := new(safeSearch).wins(1<<(in[0]+1)-2, int(in[1]))
		swept, err := layerSweep(layered).Solve(t.Context(), in[:], impl.Options{Threads: 2})
		if err != nil || searched != want || swept.Answer != impl.Bool(want) {
			t.Errorf("%v: the search gives %t, and layer-sweep %s, %v; want %t", in, searched, swept.Answer, err, want)
		}
	}
}
