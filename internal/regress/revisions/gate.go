package revisions

import (
	"context"
	"errors"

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
	commitOf := map[bool]string{false: request.Base, true: request.Head}
	if failed, ok := errors.AsType[*gate.BuildError](err); ok {
		return nil, &UnusableError{commitOf[failed.Head], "does not build", failed.Err}
	}
	if failed, ok := errors.AsType[*gate.BenchmarkError](err); ok {
		return nil, &UnusableError{commitOf[failed.Head], "has a benchmark that fails", err}
	}
	if errors.Is(err, gate.ErrNothingToCompare) {
		return nil, ErrNothingToCompare
	}
	if err != nil {
		return nil, err
	}
	return &Comparison{result.Report, result.Base, result.Head, result.Files}, nil
}
