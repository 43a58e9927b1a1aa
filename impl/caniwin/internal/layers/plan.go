package layers

import (
	"math"
	"slices"

	"example.com/solvebench/impl/caniwin/internal/sweep"
)

// MaxRoom is the most by which the total may pass M. Memory ends well before it at any large M,
// and it keeps the counts of sets within 64 bits and quick to find.
const MaxRoom = 512

const (
	// The sets of fewer numbers than fewestNumbers fit in 8 KiB.
	fewestNumbers = 17
	// The numbers up to fewestLow fill one leaf, so a smaller block would save nothing.
	fewestLow = 9
	// With more low numbers than mostLow, a batch no longer stays in the level 2 cache.
	mostLow = 20
	// The endgame takes as long for one room of one group as a batch takes for this many positions.
	endgamePositions = 100
	// A layer of fewer than leavesPerThread leaves, about 0.1 ms, would not repay starting a thread.
	leavesPerThread = 1 << 10
	// Memory cannot feed more threads than mostThreads, and each has rows of its own.
	mostThreads = 16
)

// plan is how one input is solved. It depends on no processor, as the states must not.
type plan struct {
	room         int // at the start
	low, numbers int // the largest low number, and the largest that can ever be picked
	endgame      int // the largest room that belongs to the endgame, or 0 if that would not pay
	batchBlocks  int
	threadLeaves int

	// groupsBelow[s] counts the groups whose sum is less than s, for each s up to the room.
	groupsBelow []int
	// withSum[k][s] counts the sets of k high numbers with the sum s, for each s below the bound.
	withSum [][]int
}

// reduced returns the largest number that can ever be picked, and the room at the start.
func reduced(m, total int64) (numbers, room int) { return int(min(m, total-m)) - 1, int(total - m) }

// tooFewForLayers reports whether a bit for every set takes less time than laying out the layers.
func tooFewForLayers(numbers int, small bool) bool {
	return numbers <= wordNumbers || !small && numbers < fewestNumbers
}

// newPlan takes numbers that are not [tooFewForLayers], and a room up to MaxRoom that they can fill.
func newPlan(numbers, room int, small bool) *plan {
	positionsBelow := sweep.SetsBelow(1, numbers, room)
	p := &plan{room: room, numbers: numbers, low: lowFor(positionsBelow[room]), batchBlocks: wordBits, threadLeaves: leavesPerThread}
	if small {
		p.low, p.batchBlocks, p.threadLeaves = max(min(p.low, numbers)-4, wordNumbers), 5, 1
	}
	p.groupsBelow = sweep.SetsBelow(wordNumbers+1, p.low, room)
	endgame := p.low + 1
	if spared := positionsBelow[room] - positionsBelow[room-endgame]; small || spared > endgamePositions*endgame*p.groupsBelow[room] {
		p.endgame = endgame
	}
	p.countHighSets()
	return p
}

// lowFor balances the two overheads. Each further low number about halves the blocks that must be
// found, and doubles the endgame and the cost of a batch that is not full. So the best number of
// groups grows as the square root of the number of positions. It was measured to be near twice that.
func lowFor(positions int) int {
	return min(max(int(math.Log2(float64(positions))/2)+wordNumbers+1, fewestLow), mostLow)
}

func (p *plan) countHighSets() {
	leastSum := func(size int) int { return size*p.low + sweep.SumUpTo(size) }
	sizes := 1
	for p.low+sizes <= p.numbers && leastSum(sizes) < p.bound() {
		sizes++
	}
	p.withSum = slices.AppendSeq(make([][]int, 0, sizes), slices.Chunk(make([]int, sizes*p.bound()), p.bound()))
	p.withSum[0][0] = 1
	for x := p.low + 1; x <= p.numbers; x++ {
		for size := min(len(p.withSum)-1, x-p.low); size > 0; size-- {
			sets, without := p.withSum[size], p.withSum[size-1]
			for sum := x + leastSum(size-1); sum < len(sets); sum++ {
				sets[sum] += without[sum-x]
			}
		}
	}
}

// bound is the sum from which a position belongs to the endgame, or cannot arise.
func (p *plan) bound() int { return p.room - p.endgame }

// leavesBelow returns how many leaves hold the groups whose sum is less than s.
func (p *plan) leavesBelow(s int) int { return (p.groupsBelow[max(s, 0)] + wordBits - 1) / wordBits }

// blockLeaves is the length of the block of a high set with this sum.
func (p *plan) blockLeaves(sum int) int { return p.leavesBelow(p.bound() - sum) }

// layerLeaves is the length of the blocks of all high sets of a size.
func (p *plan) layerLeaves(size int) (leaves int) {
	if size < len(p.withSum) {
		for sum, sets := range p.withSum[size] {
			leaves += sets * p.blockLeaves(sum)
		}
	}
	return leaves
}

// mostInMemory is the length of the two neighbouring layers that are the largest together.
func (p *plan) mostInMemory() (leaves int) {
	for size := range p.withSum {
		leaves = max(leaves, p.layerLeaves(size)+p.layerLeaves(size+1))
	}
	return leaves
}

// positions counts the positions that can arise in the block of a high set with this sum.
func (p *plan) positions(sum int) (positions int) {
	for _, wordSum := range wordSums {
		positions += p.groupsBelow[max(p.room-sum-max(wordSum, p.endgame), 0)]
	}
	return positions
}

// threadsFor returns how many of the threads some leaves keep busy. Each needs a full batch at least.
func (p *plan) threadsFor(leaves, threads int) int {
	return max(1, min(threads, leaves/max(p.threadLeaves, p.blockLeaves(0)*p.batchBlocks), mostThreads))
}
