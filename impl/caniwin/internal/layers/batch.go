package layers

// A batch settles up to 64 neighbouring blocks of a layer together. Each thread has one.
type batch struct {
	*solver
	blocks [wordBits][]leaf
	sums   [wordBits]int // of their high sets, rising
	count  int
	set    []int
	rows   []leaf // by group, with a bit for each block
}

// solve settles the blocks of a layer from one on, and returns the number of their positions.
func (b *batch) solve(this, next *layer, first int) (positions int) {
	b.count = min(b.batchBlocks, this.blocks()-first)
	sum, each := this.sumOf(first), 0
	for i := range b.count {
		for first+i >= this.firstBlock[sum+1] {
			sum++
		}
		if i == 0 || sum != b.sums[i-1] {
			each = b.positions(sum)
		}
		rank := first + i - this.firstBlock[sum]
		b.blocks[i], b.sums[i] = this.block(sum, rank), sum
		b.ranking.setAt(b.set[:this.size], sum, rank, b.numbers)
		b.gather(b.blocks[i], b.set[:this.size], sum, next)
		positions += each
	}
	b.toRows()
	b.sweepRows()
	b.toBlocks()
	return positions
}

// gather marks the positions of a block that are won by a move out of it.
func (b *batch) gather(block []leaf, set []int, sum int, next *layer) {
	clear(block)
	if b.endgame > 0 {
		won := b.last.won[sum]
		copy(block[won.first:], won.leaves)
	}
	place := 0
	for x := min(b.numbers, b.room-sum-1); x > b.low; x-- {
		for place < len(set) && set[place] > x {
			place++
		}
		if place < len(set) && set[place] == x {
			continue
		}
		if sum+x < b.bound() {
			orLeaves(b.vectors, block, next.block(sum+x, b.ranking.rankWith(set, place, x, sum+x)))
		}
		if b.endgame > 0 {
			lost := b.last.lost[sum+x]
			orLeaves(b.vectors, block[lost.first:], lost.leaves)
		}
	}
}

func (b *batch) tile(i int) *[wordBits]leaf { return (*[wordBits]leaf)(b.rows[i*wordBits:]) }

// toRows turns the blocks on their side. The first is the longest, and past the end of another
// its bits are junk, which sweepRows clears.
func (b *batch) toRows() {
	for i := range b.blocks[0] {
		tile := b.tile(i)
		for j, block := range b.blocks[:b.count] {
			if i >= len(block) {
				break
			}
			tile[j] = block[i]
		}
		transpose(b.vectors, tile)
	}
}

func (b *batch) toBlocks() {
	for i := range b.blocks[0] {
		tile := b.tile(i)
		transpose(b.vectors, tile)
		for j, block := range b.blocks[:b.count] {
			if i >= len(block) {
				break
			}
			block[i] = tile[j]
		}
	}
}

// sweepRows settles the moves by low numbers, from the largest sum down. It clears the bits of the
// positions that a block does not hold.
func (b *batch) sweepRows() {
	limit := b.bound() - b.sums[0]
	rows := b.rows[:b.groupsBelow[limit]]
	clear(b.rows[len(rows) : len(b.blocks[0])*wordBits])
	var liveBlocks [leafWords]int
	for sum := limit - 1; sum >= 0; sum-- {
		first, end := b.groupsBelow[sum], b.groupsBelow[sum+1]
		if first == end {
			continue
		}
		var live leaf
		for word, n := range liveBlocks {
			for n < b.count && b.sums[n]+sum+max(wordSums[word], b.endgame) < b.room {
				n++
			}
			liveBlocks[word], live[word] = n, 1<<n-1
		}
		settleRows(b.vectors, rows, first, b.groups.starts[first:end+1], b.groups.successors, &live)
	}
}
