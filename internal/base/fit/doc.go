// Package fit answers two questions about a series of counts at rising sizes. It knows nothing of
// what was counted, and the same counts always give the same answers.
//
// How do the counts grow? [FitSeries] takes logarithms, which turns each family of curves (n^k, c^n
// and so on) into a straight line, and keeps the family whose line lies closest to the counts. Large
// sizes weigh more, because lower-order terms bend the small ones. Odd and even sizes get parallel
// lines of their own, because who moves last can change the work in a game by a constant factor.
//
// Do they keep to a bound? [Judge] divides each count by the bound. If the bound is right, that
// quotient levels off or falls; if it is wrong, the quotient keeps rising. The trend is taken over
// the upper half of the sizes and compared with the scatter of the counts, so that a ragged series
// is called undecided rather than broken.
//
// Those two need six sizes. [Nearest], [JudgeFew] and [JudgeRough] answer the same questions for the
// three to five sizes of a typical benchmark, and [Step] puts an answer into a sentence.
//
// Both answers are evidence about the sizes measured. Neither is a proof about larger ones.
package fit
