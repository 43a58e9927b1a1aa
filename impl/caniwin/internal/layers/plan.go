package layers

import "example.com/solvebench/impl/caniwin/internal/sweep"

// MaxRoom is the most by which the total may pass M. Memory ends well before it at any large M,
// and it keeps the counts of sets within 64 bits and quick to find.
const MaxRoom = 512

const (
	// The table of the largest endgame has 512 MiB, and each further unit of room doubles it.
	largestEndgame = 32
	// A thread takes leavesPerJob leaves at a time, about 0.1 ms: enough to repay finding the first.
	leavesPerJob = 1 << 10
)

// plan is how one input is solved. It depends on no processor, as the states must not.
type plan struct {
	room         int // at the start
	low, numbers int // the largest low number, and the largest that can ever be picked
	endgame      int // the largest room in the endgame table
	jobLeaves    int

	// withSum[k][s] counts the sets of k high numbers with the sum s, for each s below the room.
	withSum [][]int64
}

// newPlan takes a total from M+1 to M+MaxRoom that 1+…+M reaches.
func newPlan(m, total int64, small bool) *plan {
	p := &plan{room: int(total - m), jobLeaves: leavesPerJob}
	p.numbers = int(min(m, total-m)) - 1
	p.low = min(p.numbers, sweep.LeafNumbers)
	if small {
		p.low, p.jobLeaves = min(p.numbers/2, sweep.LeafNumbers), 3
	}
	p.countSets()
	if p.endgame = p.bestEndgame(); small {
		p.endgame = min(p.room/3, 2*p.low)
	}
	return p
}

func (p *plan) countSets() {
	for k := 0; p.low+k <= p.numbers && p.leastSum(k) < p.room; k++ {
		p.withSum = append(p.withSum, make([]int64, p.room))
	}
	p.withSum[0][0] = 1
	for x := p.low + 1; x <= p.numbers; x++ {
		for k := min(len(p.withSum)-1, x-p.low); k > 0; k-- {
			sets, without := p.withSum[k], p.withSum[k-1]
			for sum := x + p.leastSum(k-1); sum < p.room; sum++ {
				sets[sum] += without[sum-x]
			}
		}
	}
}

// leastSum is the sum of the k smallest high numbers.
func (p *plan) leastSum(k int) int { return sweep.SumUpTo(p.low+k) - sweep.SumUpTo(p.low) }

// fitting is how many high numbers are less than a room.
func (p *plan) fitting(room int) int { return max(min(room-1, p.numbers)-p.low, 0) }

// setsLeaving counts the sets of high numbers that leave exactly this room.
func (p *plan) setsLeaving(room int) (sets int64) {
	for _, withSum := range p.withSum {
		sets += withSum[p.room-room]
	}
	return sets
}

// bestEndgame returns the size of the table that leaves the fewest leaves to settle in all.
func (p *plan) bestEndgame() int {
	var best int
	var saved, mostSaved int64
	for room := 1; room < p.room && room <= largestEndgame; room++ {
		if saved += p.setsLeaving(room) - 1<<p.fitting(room); saved > mostSaved {
			best, mostSaved = room, saved
		}
	}
	return best
}

// bound is the sum from which a set of high numbers belongs to the endgame, or is out of play.
func (p *plan) bound() int { return p.room - p.endgame }

// layerSizes counts the leaves of each layer that has any, and ends with one that has none.
func (p *plan) layerSizes() []int {
	var sizes []int
	for _, withSum := range p.withSum {
		var size int64
		for _, sets := range withSum[:p.bound()] {
			size += sets
		}
		if size > 0 {
			sizes = append(sizes, int(size))
		}
	}
	return append(sizes, 0)
}

// mostInMemory is the size of the two neighbouring layers that are the largest together.
func mostInMemory(sizes []int) (leaves int) {
	for k := range len(sizes) - 1 {
		leaves = max(leaves, sizes[k]+sizes[k+1])
	}
	return leaves
}

// positionsByRoom counts, for each room up to the start's, the sets of low numbers that fit in it.
// Those are the bits of a leaf that stand for positions, and so its states.
func (p *plan) positionsByRoom() []int {
	positions := make([]int, p.room+1)
	for room := 1; room <= p.room; room++ {
		positions[room] = 1
	}
	for x := 1; x <= p.low; x++ {
		for room := p.room; room > x; room-- {
			positions[room] += positions[room-x]
		}
	}
	return positions
}
