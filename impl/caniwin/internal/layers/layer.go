package layers

import "slices"

// A layer holds the blocks of the high sets of one size, by rising sum and then by rank.
type layer struct {
	*plan
	size   int
	leaves []leaf
	// These have an entry for each sum, and one more for the end.
	firstBlock, firstLeaf []int
	lengths               []int // of a block, for each sum
}

func newLayer(p *plan) *layer {
	l := &layer{plan: p, firstBlock: make([]int, p.bound()+1), firstLeaf: make([]int, p.bound()+1), lengths: make([]int, p.bound())}
	for sum := range l.lengths {
		l.lengths[sum] = p.blockLeaves(sum)
	}
	return l
}

// layOut places the layer of a size at the start of memory if the size is even, and otherwise at
// the end, so that neighbouring layers share one piece of memory.
func (l *layer) layOut(size int, memory []leaf) {
	l.size = size
	for sum, sets := range l.withSum[size] {
		l.firstBlock[sum+1] = l.firstBlock[sum] + sets
		l.firstLeaf[sum+1] = l.firstLeaf[sum] + sets*l.lengths[sum]
	}
	if length := l.firstLeaf[l.bound()]; size%2 == 0 {
		l.leaves = memory[:length]
	} else {
		l.leaves = memory[len(memory)-length:]
	}
}

func (l *layer) blocks() int { return l.firstBlock[l.bound()] }

// sumOf returns the sum of the high set of the i-th block.
func (l *layer) sumOf(i int) int {
	after, _ := slices.BinarySearch(l.firstBlock, i+1)
	return after - 1
}

func (l *layer) block(sum, rank int) []leaf {
	length := l.lengths[sum]
	return l.leaves[l.firstLeaf[sum]+rank*length:][:length]
}
