// Package layers solves Can I Win for a large M and a moderate total, by sweeping only the
// positions that can arise. It is the engine of layer-sweep.
//
// It plays the game that package sweep shows to be the same: the players pick from 1 to M-1, each
// pick must be less than the room, which starts at the total minus M and shrinks by the pick, and
// whoever cannot pick loses. Few sets of numbers fit in a moderate room, whatever M is.
//
// A leaf has a bit for each set of the nine low numbers, and a set of used high numbers names it.
// The leaves with equally many high numbers form a layer. Every high move leads to the next layer,
// so two layers are in memory at a time, and the leaves of one can go to separate threads. A leaf
// lies at the rank of its set among those of the layer, which counting gives without any search.
//
// Most sets leave little room, and then the numbers that no longer fit do not matter. The endgame
// table has one leaf for each small room and each set of the numbers below it, and stands in for
// all such sets. It saves about three quarters of the memory.
package layers
