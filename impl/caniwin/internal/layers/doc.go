// Package layers solves Can I Win for a large M and a moderate total, by sweeping only the
// positions that can arise. It is the engine of layer-sweep.
//
// It plays the game that package sweep shows to be the same: the players pick from 1 to M-1, each
// pick must be less than the room, which starts at the total minus M and shrinks by the pick, and
// whoever cannot pick loses. Few sets of numbers fit in a moderate room, whatever M is.
//
// The numbers are split into low and high ones. A set of used high numbers names a block, which has
// a bit for each set of low numbers that fits beside it, set if that position is lost. The bits lie
// in the order of their sums, so a block with less room is laid out like the start of one with
// more, and a move by a high number is an OR of one run of memory into another.
//
// The blocks with equally many high numbers form a layer. Every high move leads to the next layer,
// so two layers are in memory at a time, and the blocks of one can go to separate threads. A block
// lies at the rank of its set, which counting gives without any search.
//
// A move by a low number stays within a block, but leads to a bit far away. So a batch of 64 blocks
// is turned on its side, by transposing squares of bits. A word then holds one position of all 64,
// and such a move is an OR too.
//
// Most positions leave so little room that no high number fits. They depend on the high numbers
// only through their sum, so the endgame holds them once for each sum, and the blocks leave them
// out. That saves more than half of the time and the memory.
//
// With 16 numbers or fewer, one block of package sweep is quicker than laying all this out.
package layers
