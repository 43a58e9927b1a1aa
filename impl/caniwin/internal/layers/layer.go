package layers

import "slices"

// A layer holds the blocks of the high sets of one size, by rising sum and then by rank.
type layer struct {
	*plan
	size   int
	leaves []leaf
	// These have an entry for each sum, and one more for the end.
	firstBlock, firstLeaf []int
}

func newLayer(p *plan) *layer {
	return &layer{plan: p, firstBlock: make([]int, p.bound()+1), firstLeaf: make([]int, p.bound()+1)}
}

// layOut places the layer of a size at the start of memory if the size is even, and otherwise at
// the end, so that neighbouring layers share one piece of memory.
func (l *layer) layOut(size int, memory []leaf) {
	l.size = size
	for sum, sets := range l.withSum[size] {
		l.firstBlock[sum+1] = l.firstBlock[sum] + sets
		l.firstLeaf[sum+1] = l.firstLeaf[sum] + sets*l.blockLeaves(sum)
	}
	if length := l.firstLeaf[l.bound()]; size%2 == 0 {
		l.leaves = memory[:length]
	} else {
		l.leaves = memory[len(memory)-length:]
	}
}

func (l *layer) blocks() int { return l.firstBlock[l.bound()] }

// locate returns the sum and the rank of the high set of the i-th block.
func (l *layer) locate(i int) (sum, rank int) {
	after, _ := slices.BinarySearch(l.firstBlock, i+1)
	return after - 1, i - l.firstBlock[after-1]
}

func (l *layer) block(sum, rank int) []leaf {
	length := l.blockLeaves(sum)
	return l.leaves[l.firstLeaf[sum]+rank*length:][:length]
}
