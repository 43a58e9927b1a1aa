package simd

// A Leaf is the 64 bytes that layer-sweep works on at a time.
type Leaf = [8]uint64

// ForLeaves lists the available sets that have kernels for leaves, and then [Portable]. NEON has
// none: we cannot time it, and its gain over eight plain words would be small.
func ForLeaves() []Set {
	if Widest() == NEON {
		return []Set{Portable}
	}
	return Available()
}

// OrLeaves adds the bits of source to the leaves with which target starts.
func (s Set) OrLeaves(target, source []Leaf) {
	if len(source) > 0 {
		orLeaves(s, &target[:len(source)][0], &source[0], len(source))
	}
}

// Transpose exchanges bit j of leaf i with bit i of leaf j, in each of the eight words.
func (s Set) Transpose(tile *[64]Leaf) { transpose(s, tile) }

// SettleRows settles the rows of some groups that do not lead to each other, from the first on. The
// i-th leads to the rows successors[starts[i]:starts[i+1]], which rise; those past the end of rows
// are left out. A position is lost if it is in live, and its bit is clear in its own row, in the
// same word of those rows, and in each word of its own row that has one of the numbers 1 to 3 more.
func (s Set) SettleRows(rows []Leaf, first int, starts, successors []int32, live *Leaf) {
	if groups := len(starts) - 1; groups > 0 {
		_, _ = rows[first+groups-1], successors[:starts[groups]]
		settleRows(s, rows, first, starts, successors, live)
	}
}
