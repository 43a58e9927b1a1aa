package layers

import "math/bits"

// A stretch is part of a block: its leaves from the first on. The others are clear.
type stretch struct {
	first  int
	leaves []leaf
}

// endgame holds the positions in which no high number fits any more. They depend on the used high
// numbers only through their sum, so all blocks with one sum share them.
type endgame struct {
	lost []stretch // by the high sum: the lost positions that follow the end of a block
	won  []stretch // by the high sum: the positions of a block from which a low number leads to those
}

// solveEndgame settles each group once, with a bit for each room that its sum and a high sum leave.
// A pick then shifts the bits by its number. It returns the number of positions too.
func solveEndgame(p *plan, g *groups) (e endgame, positions int) {
	e.lost = stretches(p, 0, p.endgame)
	e.won = stretches(p, p.endgame, p.endgame+p.low)
	lost := make([]leaf, len(g.sums))
	for group := len(lost) - 1; group >= 0; group-- {
		sum, won := int(g.sums[group]), &lost[group]
		for _, next := range g.after(group) {
			for word, rooms := range &lost[next] {
				won[word] |= rooms << (uint(g.sums[next]-g.sums[group]) % wordBits)
			}
		}
		mostRoom := p.room - sum
		spread(e.won, won, group, mostRoom, roomsBetween(p.endgame, min(p.endgame+p.low, mostRoom)))
		var live leaf
		for word, wordSum := range wordSums {
			live[word] = roomsBetween(wordSum, min(p.endgame, mostRoom))
			positions += bits.OnesCount64(live[word])
		}
		settle(won, &live)
		spread(e.lost, won, group, mostRoom, live[0])
	}
	return e, positions
}

// roomsBetween has the bits of the rooms that are larger than above and at most upTo.
func roomsBetween(above, upTo int) uint64 { return (2<<upTo - 1) &^ (2<<above - 1) }

// stretches makes, for each high sum, a stretch over the groups that leave a room larger than above
// and at most upTo.
func stretches(p *plan, above, upTo int) []stretch {
	memory, bySum := make([]leaf, stretchLeaves(p, above, upTo)), make([]stretch, p.room)
	for sum := range bySum {
		first, length := stretchAt(p, sum, above, upTo)
		bySum[sum], memory = stretch{first, memory[:length]}, memory[length:]
	}
	return bySum
}

func stretchAt(p *plan, sum, above, upTo int) (first, length int) {
	first = p.groupsBelow[max(p.room-sum-upTo, 0)] / wordBits
	return first, p.leavesBelow(p.room-sum-above) - first
}

func stretchLeaves(p *plan, above, upTo int) (leaves int) {
	for sum := range p.room {
		_, length := stretchAt(p, sum, above, upTo)
		leaves += length
	}
	return leaves
}

// spread copies the bits of a group for some rooms to the stretches of the high sums that leave them.
func spread(bySum []stretch, byRoom *leaf, group, mostRoom int, rooms uint64) {
	place, bit := group/wordBits, uint64(1)<<(group%wordBits)
	for word, set := range byRoom {
		for set &= rooms; set != 0; set &= set - 1 {
			to := &bySum[mostRoom-bits.TrailingZeros64(set)]
			to.leaves[place-to.first][word] |= bit
		}
	}
}
