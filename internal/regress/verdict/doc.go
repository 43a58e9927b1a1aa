// Package verdict decides whether a benchmark got better or worse. Saved measurements go in, and
// rows with verdicts come out. It reads no clock and runs nothing, so a run can be replayed.
//
// # Evidence
//
// A sample is one run of a benchmark. A pair is a sample of each side, taken back to back, so both
// meet the same state of the machine. A duet is a pair that ran at once on one core, each side being
// charged its processor time. A round is the pairs and duets of one process a side.
//
// # Rules
//
// Screening (rules.go) passes a unit once a loss beyond the threshold is ruled out, and otherwise may
// raise a suspicion. Only new samples can confirm a suspicion. Those of a time come from binaries with
// different layouts, since a harmless edit can move a loop to a slower address. Long samples check
// that the short ones show what go test would (long.go). Duets stand in for noisy pairs where both
// measure the same thing (duets.go, cores.go). A cost in memory that is paid only once is no loss (memory.go),
// and more runs of unchanged code are one (work.go).
//
// Each rule also says which evidence would settle an open row. The caller decides whether there is
// time to gather it; the tests stay the same either way.
package verdict
