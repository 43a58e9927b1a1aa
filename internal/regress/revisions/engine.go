package revisions

import (
	"context"
	"errors"
	"fmt"

	"example.com/solvebench/internal/regress/compare"
)

// Engine compares the benchmarks of two commits, timing them in turns, with new samples each time.
// Besides errors that end the work, it returns an [*UnusableError] or [ErrNothingToCompare].
type Engine interface {
	Compare(ctx context.Context, request Request) (*Comparison, error)
}

// Request is one comparison.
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

// Comparison is the verdicts, and the samples behind them in the Go benchmark format.
type Comparison struct {
	Report     *compare.Report
	Base, Head []byte
	Files      map[string][]byte // profiles and flame graphs, by their path in an output folder
}

// ErrNothingToCompare says that no benchmark of those asked for is in both commits.
var ErrNothingToCompare = errors.New("no benchmark is in both commits")

// UnusableError says that one of the two commits cannot be measured.
type UnusableError struct {
	Commit string
	Reason string // such as "does not build"
	Err    error  // what the compiler or the benchmark said
	// InSource is set if the compiler pointed at a fault in the source. Any other failure may be the machine's.
	InSource bool
}

func (e *UnusableError) Error() string {
	return fmt.Sprintf("commit %.12s %s:\n%v", e.Commit, e.Reason, e.Err)
}

func (e *UnusableError) Unwrap() error { return e.Err }
