// Package strips fills the table of Predict the Winner in vector registers. It is the engine of
// dp-simd.
//
// A cell is the start of an interval, and its score is what the player who moves on even lengths
// takes from that interval. A score depends on two of the length before: its own cell's and the
// next cell's. So a strip of neighbouring cells can stay in registers through all the lengths, if
// it is told at each length the score of the cell after it. Those scores are the edge. Strips are
// filled from right to left, and each overwrites the edge with the scores of its first cell. A
// round is two lengths, an odd one and an even one.
//
// A kernel fills one strip; it is the only part that depends on the instruction set. Lanes of 32
// bits are at least twice as fast as those of 64, and serve even where the scores outgrow them,
// because neighbouring scores differ by at most the spread: the row's largest number minus its
// least. To see it, raise the number that each of the two intervals has alone to the largest. That
// raises each score by at most the spread, and makes them equal, since it is best to take the
// largest number at whichever end it lies. So the lanes hold scores less a base, and every so many
// rounds the base moves up to the score of the strip's first cell.
package strips
