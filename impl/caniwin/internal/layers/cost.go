package layers

import (
	"fmt"

	"example.com/solvebench/impl"
)

// Cost estimates [Wins] on any number of threads. The leaves are counted exactly, so the memory is
// too. The pace is that of the largest inputs, whose leaves come from main memory.
func Cost(m, total int64, small bool) (impl.Cost, error) {
	const (
		stepsPerLeaf = 200 // settling it, and its share of fresh pages
		stepsPerMove = 15  // ranking a set and fetching its leaf, often from beyond the caches
		leafBytes    = 64
		fixed        = 4000 // steps and bytes of the smallest call, and bytes of the threads' buffers
		rounding     = 1.25 // by the runtime, of small tables
	)
	if total <= m {
		return impl.Cost{Steps: 1}, nil
	}
	if total-m > MaxRoom {
		return impl.Cost{}, fmt.Errorf("takes totals up to M+%d, as it keeps a bit for each position that can arise", MaxRoom)
	}
	p := newPlan(m, total, small)
	var steps, endgameLeaves float64
	for room := 1; room <= p.room; room++ {
		leaves := float64(p.setsLeaving(room))
		if room <= p.endgame {
			leaves = float64(int64(1) << p.fitting(room))
			endgameLeaves += leaves
		}
		steps += leaves * float64(stepsPerLeaf+stepsPerMove*p.fitting(room))
	}
	sizes := p.layerSizes()
	counters := float64((len(sizes)*(p.numbers+2) + len(p.withSum) + 1) * (p.room + 1))
	return impl.Cost{
		Steps: steps + 4*counters + fixed,
		Bytes: leafBytes*(float64(mostInMemory(sizes))+endgameLeaves) + rounding*8*counters + 8*fixed,
	}, nil
}
