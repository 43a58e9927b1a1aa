// Package sweep solves Can I Win with one bit for each position. It is the engine of bit-sweep.
//
// A position is a set of unused numbers, with bit x-1 for the number x, so a move clears a bit.
// The game is over once the sum of the set is no more than the spare: 1+…+M minus the total. A set
// is lost if the game is over or no move leads to a lost set. That is a NOT of an OR over smaller
// sets, so one pass from small sets to large ones settles them all, with no search.
//
// The numbers are split into low and high ones. A block has a bit for each set of the low numbers,
// and a set of the high numbers names it. Taking a high number leads to the same bit of another
// block, so those moves are ORs of whole blocks. A kernel sweeps one block, given these sources;
// it is the only part that depends on the instruction set.
//
// The schedule orders the blocks so that few are in memory at once, skips those in which the game
// is over, and shares the rest among threads. The split depends on M alone, so the number of
// states is the same on every machine.
package sweep
