// Package sweep solves Can I Win with one bit for each position. It is the engine of bit-sweep.
//
// The largest number can be left out. Whoever brings the total within reach of the largest unused
// number loses, so the players only ever choose among the moves that do not. Taking the largest
// number then uses up as much room as taking the second largest, and leaves the same numbers to
// choose from. So the game is the same as this one: the players pick from 1 to M-1, the sum must
// stay below the total minus M, and whoever cannot pick loses.
//
// A position is a set of unused numbers, with bit x-1 for the number x, so a move clears a bit. A
// set is dead, and no move may lead to it, if its sum is at most the spare: 1+…+M minus the total.
// A set is lost if it is not dead and no move leads to a lost set. That is a NOT of an OR over
// smaller sets, so one pass from small sets to large ones settles them all, with no search.
//
// The numbers are split into low and high ones. A block has a bit for each set of the low numbers,
// and a set of the high numbers names it. Taking a high number leads to the same bit of another
// block, so those moves are ORs of whole blocks. A kernel sweeps one block, given these sources;
// it is the only part that depends on the instruction set.
//
// The schedule orders the blocks so that few are in memory at once, skips those that are dead
// throughout, and shares the rest among threads. The split depends on M alone, so the number of
// states is the same on every machine.
package sweep
