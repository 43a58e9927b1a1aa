// Package gate judges the benchmarks of a Go module against an earlier revision.
//
// The two sides are the base and the head. A run goes through these steps:
//
//  1. Discovery (discover.go) builds the test binaries and runs each benchmark once, since
//     sub-benchmarks exist only at run time.
//  2. Benchmarks that can run and read only what is the same on both sides are unchanged, and get
//     no more time (package samecode).
//  3. Calibration chooses the iterations of a sample for each of the others, and screening takes
//     pairs of samples from two long-lived processes that take turns (package paired). A benchmark
//     leaves screening when a loss beyond the threshold is ruled out, or when it is suspected of a change.
//  4. Counting (counting.go) runs a build with coverage counters, to find extra work without a clock.
//  5. Confirmation tests each suspicion on new samples from new processes, at a level that allows
//     for the number of suspects. A change of speed must also survive other layouts of the
//     binaries' functions, because a harmless edit can move a loop to a slower address.
//  6. Each regression is profiled on both sides, to say where the cost is (package why).
//
// Steps 3 to 5 go in rounds, each with new processes. examine.go has that loop, evidence.go says
// which samples a benchmark needs next, schedule.go shares the budget out, round.go takes the
// samples, duets.go helps them on a noisy machine, rarecost.go lengthens those that miss a slow
// path, layouts.go chooses the binaries, rules.go has the statistical tests, and rows.go writes the
// verdicts.
//
// All of that sees the outside only through the machine interface, so tests can
// run it on formulas. A new kind of evidence is a method of machine, a field of evidence, and a row.
package gate
