package layers

import (
	"math/bits"
	"slices"

	"example.com/solvebench/impl/caniwin/internal/sweep"
)

// groups lists the used sets of the numbers 4 to low that fit in the room, by rising sum. The
// groups that fit in a smaller room are thus the first ones of the list.
type groups struct {
	sums []int32
	// successors[starts[g]:starts[g+1]] are the groups that have one number more than g, in order.
	starts, successors []int32
}

func newGroups(p *plan) groups {
	const first = wordNumbers + 1
	count, numbers := p.groupsBelow[p.room], p.low-wordNumbers
	g := groups{sums: make([]int32, count), starts: make([]int32, 1, count+1)}
	sets, places, nextPlace := make([]int32, count), make([]int32, 1<<numbers), slices.Clone(p.groupsBelow)
	moves := 0
	for set := range places {
		if sum := sweep.SumOf(set, first); sum < p.room {
			place := nextPlace[sum]
			sets[place], g.sums[place], places[set] = int32(set), int32(sum), int32(place)
			nextPlace[sum]++
			moves += bits.OnesCount(uint(set))
		}
	}
	g.successors = make([]int32, 0, moves)
	for _, set := range sets {
		for unused := int32(len(places)-1) &^ set; unused != 0; unused &= unused - 1 {
			// Only the empty set has the place 0, so that stands for a set that does not fit.
			if place := places[set|unused&-unused]; place != 0 {
				g.successors = append(g.successors, place)
			}
		}
		g.starts = append(g.starts, int32(len(g.successors)))
	}
	return g
}

func (g *groups) after(group int) []int32 { return g.successors[g.starts[group]:g.starts[group+1]] }
