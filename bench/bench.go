// Package bench tells how fast solvers are. It checks each solver before timing it, checks every
// timed result, and interleaves the solvers so that a drifting machine affects them alike.
//
// `go test -bench . ./bench` runs the same workloads under the same names.
package bench

import (
	"context"
	"time"

	"example.com/solvebench/impl"
)

// Workload is an input and the solvers to time on it.
type Workload struct {
	Game impl.Game
	// ID names the input, as in "m20-t158". It must have no spaces, slashes or equals signs.
	ID string
	// Input, if set, is used in place of the game's input of that name. A named input is built only
	// for its own turn, whereas a large one that the caller holds on to slows the collector's pace
	// for the whole run.
	Input impl.Input
	// Solvers defaults to the game's ladder.
	Solvers []impl.Solver
	// Only, if set, keeps just the solvers with these names.
	Only []string
}

// Options adjust a run. The zero value takes under a second for each quick solver and workload.
type Options struct {
	Count int           // samples of each solver; the default, 6, is the least that benchstat needs
	Time  time.Duration // of each sample, or of one call if that is longer; the default is 100 ms
	// Threads lists the thread counts to time. Anything but 1 alone shows in the names.
	Threads []int
	// MaxCost leaves out a solver whose call would cost more. The default is 1 s and 4 GiB.
	MaxCost impl.Cost
	// Untimed checks results and counts states, but takes no samples.
	Untimed bool
	// Verified skips the quick checks, for solvers that have just passed [verify.Run]. Each result
	// is still confirmed before it is timed.
	Verified bool

	// Progress and Finished, if set, are called between samples and after each ladder.
	Progress func(done, total int, doing string)
	Finished func(Ladder)
}

// Results are the ladders of one run.
type Results struct {
	Ladders []Ladder
}

// Ladder is the solvers of one workload, from the simplest up. Some inputs have a second ladder,
// of an extra benchmark such as a plain pass over the row.
type Ladder struct {
	Benchmark   string // "Solve", or the name of an extra benchmark
	Game, Input string
	Rungs       []Rung
}

// Rung is one solver at one thread count. It was timed unless it has LeftOut or Failure.
type Rung struct {
	Name    string // of the benchmark, without the leading "Benchmark"
	Solver  string
	Threads int

	LeftOut string // why it did not run
	Failure error  // why it is wrong
	// OtherFailure is set if this solver is right, but the one that was to confirm its result is wrong.
	OtherFailure error

	Result impl.Result
	// Confirmed is false if no second method reaches the input, which leaves only the game's laws.
	Confirmed bool
	Samples   []Sample
}

// Sample is the average of N calls in a row. A solver that has a Reset is reset before each call,
// and the sample includes that.
type Sample struct {
	N             int
	Nanoseconds   float64
	Bytes, Allocs uint64 // allocated
}

// Run times the workloads. A wrong solver is no error, but a Failure in its rungs.
func Run(ctx context.Context, workloads []Workload, options Options) (Results, error) {
	r, err := newRunner(workloads, options)
	if err != nil {
		return Results{}, err
	}
	return r.run(ctx)
}
