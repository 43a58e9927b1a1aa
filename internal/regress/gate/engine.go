package gate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"example.com/solvebench/internal/base/lazy"
	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/gotest/checkout"
	"example.com/solvebench/internal/regress/compare"
)

// An Engine compares the benchmarks of any two commits for bisect and history, with new samples each
// time. Besides errors that end the work, it returns an [*UnusableError] or [ErrNothingToCompare].
type Engine func(ctx context.Context, request Request) (*Result, error)

// Request is one comparison for an [Engine].
type Request struct {
	Base, Head string
	Only       []compare.ID // nil for all the benchmarks that the user chose
	// Precision, in percent, asks for times whose 95% interval reaches no further to either side.
	Precision float64
	// EstimateOnly saves the work of confirming a change. The verdicts then mean nothing.
	EstimateOnly bool
	TimeAll      bool // even benchmarks whose code is the same
	Explain      bool // profile each regression
}

// estimateThreshold, in percent, is so wide that the gate has hardly any verdict to confirm, and
// stops as soon as an estimate is precise enough.
const estimateThreshold = 95

// NewEngine returns the engine that runs the gate. The options, which must have Settings, choose the
// benchmarks and the budget of each comparison. Counted work is left out, as it has no size in time.
func NewEngine(options Options) Engine {
	return func(ctx context.Context, request Request) (*Result, error) {
		o := options
		o.Base, o.Head, o.ExactBase = request.Base, request.Head, true
		o.Benchmarks, o.Precision, o.TimeAll = request.Only, request.Precision, o.TimeAll || request.TimeAll
		o.NoCounts, o.NoRemoved, o.NoWhy = true, true, !request.Explain
		if request.EstimateOnly {
			o.Settings = o.Settings.WithThreshold(estimateThreshold)
		}
		result, err := Run(ctx, o)
		if err != nil {
			return nil, cmp.Or(ctx.Err(), classify(request, err))
		}
		return result, nil
	}
}

// UnusableError says that one of the two commits cannot be measured.
type UnusableError struct {
	Commit string
	Reason string // such as "does not build"
	Fault  Fault
	Err    error // what the compiler or the benchmark said
}

// Fault says where the cause of an [UnusableError] lies.
type Fault int

const (
	UnknownFault   Fault = iota // it may be the machine's
	SourceFault                 // the compiler pointed at a line of the source
	BenchmarkFault              // a benchmark failed or hung
)

func (e *UnusableError) Error() string {
	return fmt.Sprintf("commit %.12s %s:\n%v", e.Commit, e.Reason, e.Err)
}

func (e *UnusableError) Unwrap() error { return e.Err }

// Skipped is a commit that could not be measured.
type Skipped struct {
	checkout.Commit
	Reason string `json:"reason"`
}

func (s Skipped) String() string { return fmt.Sprintf("skipped, as it %s: %s", s.Reason, s.Commit) }

var (
	// fullDisk matches what Unix and Windows say, in the output of any program.
	fullDisk = lazy.Regexp(`(?i).*(no space left on device|dis[ck] quota exceeded|not enough space on the disk).*`)
	// diagnostic matches a message about a line of Go source.
	diagnostic = lazy.Regexp(`(?m)^\S.*\.go:\d+:\d+: `)
)

// classify turns an error of [Run] into one of an [Engine].
func classify(request Request, err error) error {
	if line := fullDisk().FindString(err.Error()); line != "" {
		return fmt.Errorf("a disk is full; make room in the temporary folder, %s, and in Go's build cache:\n%s", os.TempDir(), line)
	}
	commitOf := map[bool]string{false: request.Base, true: request.Head}
	if failed, ok := errors.AsType[*gotest.BuildError](err); ok {
		unusable := &UnusableError{Commit: commitOf[failed.Head], Reason: "does not build", Err: failed.Err}
		if failed.Machine {
			unusable.Reason = "could not be built on this machine"
		} else if diagnostic().MatchString(failed.Err.Error()) {
			unusable.Fault = SourceFault
		}
		return unusable
	}
	if failed, ok := errors.AsType[*benchmarkError](err); ok {
		return &UnusableError{Commit: commitOf[failed.Head], Reason: "has a benchmark that fails", Fault: BenchmarkFault, Err: err}
	}
	return err
}
