// Package gate judges the benchmarks of a Go module against an earlier revision. Two revisions go in,
// the base and the head, and a report comes out, with the evidence behind it.
//
//  1. Both sides are copied (package gotest), and their files compared (changes.go).
//  2. A package whose test binary is proved to be the same, with nothing different to read, is not
//     run (proof.go).
//  3. For the others, both sides get the same test files and test data (testfiles.go), and are built
//     (suite.go). Each benchmark runs once, since sub-benchmarks exist only at run time (discover.go).
//  4. Package verdict says which evidence each benchmark needs next, schedule.go says which of that
//     there is time for, and sample.go gathers it, or plain.go where the driver does not fit.
//  5. A build with coverage counters looks for extra work (count.go), and each regression gets a
//     cause (causes.go) from the profiles of both sides (profile.go, blame.go and explain.go).
//  6. The benchmarks that the head has removed go through these steps with the base's tests (removed.go).
//
// This package decides nothing: the report is a pure function of the record (record.go).
// An [Engine] runs it on any two commits, for bisect and history.
package gate
