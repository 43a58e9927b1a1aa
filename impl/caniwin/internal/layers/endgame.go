package layers

import (
	"math/bits"

	"example.com/solvebench/impl/caniwin/internal/sweep"
)

// A mask has a bit for each of the first high numbers, as many as an endgame can have.
type mask = uint32

// fillEndgame settles the rooms from the smallest up, since every move shrinks the room.
func (s *solver) fillEndgame() {
	leaves := 0
	for room := 1; room <= s.endgame; room++ {
		leaves += 1 << s.fitting(room)
	}
	memory := make([]sweep.Leaf, leaves)
	s.table = make([][]sweep.Leaf, s.endgame+1)
	for room := 1; room <= s.endgame; room++ {
		size := 1 << s.fitting(room)
		s.table[room], memory = memory[:size], memory[size:]
		s.share(size, func(from, to int) int {
			var buffer [largestEndgame]*sweep.Leaf
			for unused := from; unused < to; unused++ {
				s.settle(&s.table[room][unused], room, s.appendEndgames(buffer[:0], room, mask(unused), mask(unused)))
			}
			return (to - from) * s.positions[room]
		})
	}
}

// appendEndgames appends the leaves of the table to which some of the unused numbers lead.
func (s *solver) appendEndgames(sources []*sweep.Leaf, room int, unused, moves mask) []*sweep.Leaf {
	for ; moves != 0; moves &= moves - 1 {
		sources = append(sources, s.endgameLeaf(room-(s.low+1+bits.TrailingZeros32(moves)), unused&^(moves&-moves)))
	}
	return sources
}

// endgameLeaf ignores the numbers that do not fit in the room.
func (s *solver) endgameLeaf(room int, unused mask) *sweep.Leaf {
	leaves := s.table[room]
	return &leaves[int(unused)&(len(leaves)-1)]
}
