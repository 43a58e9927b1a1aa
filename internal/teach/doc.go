// Package teach shows a learner how a game is won. A game and an input go in, and text comes out.
//
// [Explain] says who wins and why: what each first move leads to, and how best play goes. Package perfect
// weighs the moves. Where the input is too large for that, a solver gives the answer alone.
//
// [Play] lets a person play against perfect play, in lines of text. Its hints, and its review at the end,
// compare each move with the best one.
//
// [SolveTotals] lists the totals on which the first player loses, for a game that has a table of them.
package teach
