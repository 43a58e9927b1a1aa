// Package scaling measures how the work of any Go benchmark grows with its size, and tests a
// claimed bound against that.
//
//  1. Find the series (series.go). Benchmarks whose names differ only in a size belong together.
//  2. Count the work at each size (measure.go). A binary with coverage counters runs the benchmark
//     for three numbers of iterations. The differences cancel the setup and give the steps of one
//     operation: for each function, how often its busiest block runs. Steps are exact, so a verdict
//     on them is the same on every machine.
//  3. Time each size, and weigh what it allocates, with a plain binary.
//  4. Choose the evidence (analyse.go). The steps are used unless they do not repeat, or the time
//     shows that the work lies where the counters do not see it. Then the time is used, and a claim
//     is refuted only by a rise that neither noise nor the caches can explain.
package scaling
