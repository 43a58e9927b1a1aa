package layers

import (
	"fmt"

	"example.com/solvebench/impl"
)

// Cost estimates [Wins] with any instruction set and any number of threads. The leaves are counted
// exactly, so the memory is too. The pace is the portable code's on the largest inputs, whose leaves
// come from main memory; vectors take about half of it.
func Cost(m, total int64, small bool) (impl.Cost, error) {
	const (
		stepsPerLeaf  = 300 // its moves, turning it on its side and back, and its share of fresh pages
		stepsPerMove  = 20  // finding the block to which a high number leads
		stepsPerRoom  = 15  // of one group in the endgame
		leafBytes     = 64
		intBytes      = 8
		batchBytes    = 3 << 10
		fixed         = 2000 // steps and bytes of the smallest call
		roundedToSize = 1.25 // by the runtime, of small tables
	)
	if total <= m {
		return impl.Cost{Steps: 1}, nil
	}
	if total-m > MaxRoom {
		return impl.Cost{}, fmt.Errorf("takes totals up to M+%d, as it keeps a bit for each position that can arise", MaxRoom)
	}
	numbers, room := reduced(m, total)
	if tooFewForLayers(numbers, small) {
		sets := float64(int(1) << numbers)
		return impl.Cost{Steps: sets/4 + fixed, Bytes: sets/8 + fixed}, nil
	}
	p := newPlan(numbers, room, small)
	groups, rows := float64(p.groupsBelow[p.room]), float64(p.blockLeaves(0)*wordBits)
	// Each layer has about one batch that is not full. Its empty half is still turned and swept.
	steps := float64(len(p.withSum)) * rows * stepsPerLeaf / 2
	for _, withSum := range p.withSum {
		for sum, sets := range withSum {
			moves := max(min(p.numbers, p.room-sum-1)-p.low, 0)
			steps += float64(sets) * float64(p.blockLeaves(sum)*stepsPerLeaf*wordBits/p.batchBlocks+moves*stepsPerMove)
		}
	}
	ints := float64(rankingCounts(p)+(len(p.withSum)+9)*(p.room+1)+1<<(p.low-wordNumbers)/2) + groups*float64(p.low+3)/4
	threads := float64(p.threadsFor(p.mostInMemory(), mostThreads))
	smallLeaves := threads * rows
	if p.endgame > 0 {
		steps += groups * float64(p.endgame+p.low) * stepsPerRoom
		ints += float64(8 * p.room)
		smallLeaves += groups + float64(stretchLeaves(p, 0, p.endgame)+stretchLeaves(p, p.endgame, p.endgame+p.low))
	}
	return impl.Cost{
		Steps: steps + 4*ints + fixed,
		Bytes: leafBytes*float64(p.mostInMemory()) + roundedToSize*(leafBytes*smallLeaves+intBytes*ints) + threads*batchBytes + 4*fixed,
	}, nil
}
