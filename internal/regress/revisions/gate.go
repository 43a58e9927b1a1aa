package revisions

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"

	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/regress/gate"
)

// estimateThreshold, in percent, is so wide that the gate has hardly any verdict to confirm, and
// stops as soon as an estimate is precise enough.
const estimateThreshold = 95

// Gate is the real [Engine]. Its options choose the benchmarks and the budget of each comparison.
type Gate struct{ Options gate.Options }

// Compare runs the gate on two commits. Counted work is left out: it gives no size in time.
func (g Gate) Compare(ctx context.Context, request Request) (*Comparison, error) {
	options := g.Options
	options.Base, options.Head, options.ExactBase = request.Base, request.Head, true
	options.Benchmarks, options.Precision, options.TimeAll = request.Only, request.Precision, options.TimeAll || request.TimeAll
	options.NoCounts, options.NoWhy = true, !request.Explain
	if request.EstimateOnly {
		options.Threshold, options.Settings = estimateThreshold, options.Settings.WithoutThresholds()
	}
	result, err := gate.Run(ctx, options)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, classify(request, err)
	}
	return &Comparison{result.Report, result.Base, result.Head, result.Files}, nil
}

var (
	// fullDisk matches what Unix and Windows say, in the output of any program.
	fullDisk = regexp.MustCompile(`(?i).*(no space left on device|dis[ck] quota exceeded|not enough space on the disk).*`)
	// diagnostic matches a message about a line of Go source.
	diagnostic = regexp.MustCompile(`(?m)^\S.*\.go:\d+:\d+: `)
)

// classify turns an error of the gate into one of an [Engine].
func classify(request Request, err error) error {
	if line := fullDisk.FindString(err.Error()); line != "" {
		return fmt.Errorf("a disk is full; make room in the temporary folder, %s, and in Go's build cache:\n%s", os.TempDir(), line)
	}
	commitOf := map[bool]string{false: request.Base, true: request.Head}
	if failed, ok := errors.AsType[*gotest.BuildError](err); ok {
		inSource := diagnostic.MatchString(failed.Err.Error())
		return &UnusableError{Commit: commitOf[failed.Head], Reason: "does not build", Err: failed.Err, InSource: inSource}
	}
	if failed, ok := errors.AsType[*gotest.MachineError](err); ok {
		return &UnusableError{Commit: commitOf[failed.Head], Reason: "could not be built on this machine", Err: failed.Err}
	}
	if failed, ok := errors.AsType[*gate.BenchmarkError](err); ok {
		return &UnusableError{Commit: commitOf[failed.Head], Reason: "has a benchmark that fails", Err: err}
	}
	if errors.Is(err, gate.ErrNothingToCompare) {
		return ErrNothingToCompare
	}
	return err
}
