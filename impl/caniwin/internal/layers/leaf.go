package layers

import (
	"example.com/solvebench/impl/internal/simd"
)

const (
	wordNumbers = 3 // the numbers 1 to 3 choose a word of a leaf
	leafWords   = 1 << wordNumbers
	wordBits    = 64
)

// A leaf has a word for each used set of the numbers 1 to 3. In a block, the bits of a word stand
// for 64 groups. While a batch is swept they stand for its 64 blocks, and in the endgame for rooms.
type leaf = simd.Leaf

// wordSums has the sum of the set that each word stands for.
var wordSums = [leafWords]int{0, 1, 2, 1 + 2, 3, 1 + 3, 2 + 3, 1 + 2 + 3}

// settle turns the positions that are won by a larger number into those that are lost. Only the
// positions in live can be lost.
func settle(l, live *leaf) {
	l[7] = live[7] &^ l[7]
	l[6] = live[6] &^ (l[6] | l[7])
	l[5] = live[5] &^ (l[5] | l[7])
	l[3] = live[3] &^ (l[3] | l[7])
	l[4] = live[4] &^ (l[4] | l[5] | l[6])
	l[2] = live[2] &^ (l[2] | l[3] | l[6])
	l[1] = live[1] &^ (l[1] | l[3] | l[5])
	l[0] = live[0] &^ (l[0] | l[1] | l[2] | l[4])
}

// settleRows is [simd.Set.SettleRows] for any set.
func settleRows(set simd.Set, rows []leaf, first int, starts, successors []int32, live *leaf) {
	if set != simd.Portable {
		set.SettleRows(rows, first, starts, successors, live)
		return
	}
	for i := range len(starts) - 1 {
		row := &rows[first+i]
		w0, w1, w2, w3, w4, w5, w6, w7 := row[0], row[1], row[2], row[3], row[4], row[5], row[6], row[7]
		for _, next := range successors[starts[i]:starts[i+1]] {
			if int(next) >= len(rows) {
				break
			}
			l := &rows[next]
			w0, w1, w2, w3, w4, w5, w6, w7 = w0|l[0], w1|l[1], w2|l[2], w3|l[3], w4|l[4], w5|l[5], w6|l[6], w7|l[7]
		}
		row[0], row[1], row[2], row[3], row[4], row[5], row[6], row[7] = w0, w1, w2, w3, w4, w5, w6, w7
		settle(row, live)
	}
}

// orLeaves adds the bits of source to the leaves with which target starts.
func orLeaves(set simd.Set, target, source []leaf) {
	if set != simd.Portable {
		set.OrLeaves(target, source)
		return
	}
	target = target[:len(source)]
	for i := range source {
		t, s := &target[i], &source[i]
		t[0], t[1], t[2], t[3] = t[0]|s[0], t[1]|s[1], t[2]|s[2], t[3]|s[3]
		t[4], t[5], t[6], t[7] = t[4]|s[4], t[5]|s[5], t[6]|s[6], t[7]|s[7]
	}
}

// transpose exchanges bit j of leaf i with bit i of leaf j, in each of the eight words. It swaps
// ever smaller squares of bits across the diagonal.
func transpose(set simd.Set, tile *[wordBits]leaf) {
	if set != simd.Portable {
		set.Transpose(tile)
		return
	}
	mask := uint64(1<<32 - 1)
	for side := 32; side > 0; side, mask = side/2, mask^mask<<(side/2) {
		for i := 0; i < wordBits; i = (i + side + 1) &^ side {
			upper, lower := &tile[i&63], &tile[(i+side)&63]
			for word := range upper {
				differ := (upper[word]>>(side&63) ^ lower[word]) & mask
				upper[word] ^= differ << (side & 63)
				lower[word] ^= differ
			}
		}
	}
}
