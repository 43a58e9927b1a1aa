package sweep

import "math/bits"

// halving is the portable kernel. A set is its own bit number. It solves the half of a block in
// which the largest number is used, ORs that into the other half, and solves the other half.
type halving struct{}

// A leaf is the eight words of the numbers 1 to 9, which are settled without a loop.
const leafNumbers = wordNumbers + 3

type leaf = [1 << (leafNumbers - wordNumbers)]uint64

func (halving) words(low int) int { return 1 << (max(low, leafNumbers) - wordNumbers) }

func (halving) lost(b block, set int) bool { return b[set/64]>>(set%64)&1 == 1 }

func (halving) sweep(b block, _ int, sources []block, spare int) {
	for i := 0; i < len(b); i += len(leaf{}) {
		gather((*leaf)(b[i:]), sources, i)
	}
	if len(sources) == 0 {
		b[0] = ending(spare)
	}
	halve(b, spare)
}

// gather sets won to the OR of the sources' leaves that start at the word first.
func gather(won *leaf, sources []block, first int) {
	var w0, w1, w2, w3, w4, w5, w6, w7 uint64
	for _, source := range sources {
		l := (*leaf)(source[first:])
		w0, w1, w2, w3, w4, w5, w6, w7 = w0|l[0], w1|l[1], w2|l[2], w3|l[3], w4|l[4], w5|l[5], w6|l[6], w7|l[7]
	}
	won[0], won[1], won[2], won[3], won[4], won[5], won[6], won[7] = w0, w1, w2, w3, w4, w5, w6, w7
}

// halve turns the sets of b that are won by a move out of it into the sets that are lost.
func halve(b block, spare int) {
	half := len(b) / 2
	largest := wordNumbers + bits.Len(uint(half))
	switch {
	case spare >= sumUpTo(largest):
		fillOnes(b)
	case largest == leafNumbers:
		settleLeaf((*leaf)(b), spare)
	default:
		used, unused := b[:half], b[half:]
		halve(used, spare)
		for i := 0; i < half; i += len(leaf{}) {
			w, l := (*leaf)(unused[i:]), (*leaf)(used[i:])
			w[0], w[1], w[2], w[3] = w[0]|l[0], w[1]|l[1], w[2]|l[2], w[3]|l[3]
			w[4], w[5], w[6], w[7] = w[4]|l[4], w[5]|l[5], w[6]|l[6], w[7]|l[7]
		}
		halve(unused, spare-largest)
	}
}

// settleLeaf takes the words by the size of their sets, so that independent ones overlap in time.
func settleLeaf(w *leaf, spare int) {
	w[0] = settleWord(w[0]) | over(spare)
	w[1] = settleWord(w[1]|w[0]) | over(spare-7)
	w[2] = settleWord(w[2]|w[0]) | over(spare-8)
	w[4] = settleWord(w[4]|w[0]) | over(spare-9)
	w[3] = settleWord(w[3]|w[1]|w[2]) | over(spare-7-8)
	w[5] = settleWord(w[5]|w[1]|w[4]) | over(spare-7-9)
	w[6] = settleWord(w[6]|w[2]|w[4]) | over(spare-8-9)
	w[7] = settleWord(w[7]|w[3]|w[5]|w[6]) | over(spare-7-8-9)
}
