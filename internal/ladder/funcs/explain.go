package funcs

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"example.com/solvebench/internal/ladder/funcs/harness"
)

// A trial calls versions on sequences of inputs, apart from the processes of the main check.
type trial struct {
	workers  []*worker
	patience time.Duration
	// fails reports whether the runs of a sequence show the fault that is being explained.
	fails func(s sequence, runs []run) (bool, error)
}

// try calls a sequence, in new processes if clean is set, and reports whether it fails. It does not
// if the user's generator panics, as it may on words that it never drew.
func (t trial) try(ctx context.Context, s sequence, clean bool) (bool, error) {
	if clean {
		stopAll(t.workers)
	}
	runs, err := callAll(ctx, t.workers, harness.Request{Inputs: s}, always(t.patience))
	if _, panicked := errors.AsType[helperPanic](err); panicked {
		return false, nil
	} else if err != nil {
		return false, err
	}
	return t.fails(s, runs)
}

// minimise returns the first candidate that fails in new processes, and its simplest form. Both are
// nil if none fails. New processes cost time, so a single input is shrunk without them if that works.
func (c *checker) minimise(ctx context.Context, t trial, candidates []sequence) (found, small sequence, err error) {
	defer stopAll(t.workers)
	limit := max(4*time.Second, 100*c.slowCall)
	for _, found := range candidates {
		if fails, err := t.try(ctx, found, true); err != nil {
			return nil, nil, err
		} else if !fails {
			continue
		}
		for clean := len(found) > 1; ; clean = true {
			small, err = c.shrink(ctx, found, limit, func(s sequence) (bool, error) { return t.try(ctx, s, clean) })
			if err != nil || clean {
				return found, small, err
			}
			if fails, err := t.try(ctx, small, true); fails || err != nil {
				return found, small, err
			}
		}
	}
	return nil, nil, nil
}

// sequencesTo returns ever longer ways to come to an input, given the calls that went before it.
func sequencesTo(in harness.Input, histories ...[]harness.Input) []sequence {
	candidates := []sequence{{in}, {in, in}}
	for _, history := range histories {
		for length := 1; length/8 < len(history); length *= 8 {
			candidates = append(candidates, slices.Concat(history[max(0, len(history)-length):], sequence{in}))
		}
	}
	return candidates
}

// explainDifference reproduces and shrinks an input on which a pair of versions differed.
func (c *checker) explainDifference(ctx context.Context, pair []*version, in harness.Input, histories ...[]harness.Input) error {
	t := trial{workers: freshWorkers(pair), patience: c.batchTime() + 4*max(pair[0].longest, pair[1].longest)}
	var kind *[4]bool // which of the two panic or return an error, which shrinking must not change
	t.fails = func(s sequence, runs []run) (bool, error) {
		if runs[0].failure != nil || runs[1].failure != nil {
			return false, nil
		}
		want, got := runs[0].last(), runs[1].last()
		comparison, err := c.compare(ctx, pair[0], s.last(), want, got)
		if comparison.Difference == "" {
			return false, err
		}
		now := [4]bool{want.Panicked, got.Panicked, want.Refused, got.Refused}
		kind = cmp.Or(kind, &now)
		return *kind == now, err
	}
	found, small, err := c.minimise(ctx, t, sequencesTo(in, histories...))
	if err != nil {
		return err
	}
	suspects := sequence{in}
	if small != nil {
		suspects = sequence{small.last(), in}
	}
	for _, v := range pair {
		for _, input := range suspects {
			if steady, err := c.repeats(ctx, v, input); err != nil {
				return err
			} else if !steady {
				return c.unrepeatable(ctx, v.name+" does not repeat its own result", input)
			}
		}
	}
	if found == nil {
		return c.unrepeatable(ctx, pair[0].name+" and "+pair[1].name+" differed once, and not when called again,", in)
	}
	if err = c.counterexample(ctx, pair, found, small, longPatience); errors.Is(err, errAgreed) {
		return c.unrepeatable(ctx, pair[0].name+" and "+pair[1].name+" differ, though not each time,", small.last())
	}
	return err
}

// repeats reports whether a version gives the same outcomes in two new processes, over many calls
// with one input. State that it keeps between calls is the same in both, and chance is not.
func (c *checker) repeats(ctx context.Context, v *version, in harness.Input) (bool, error) {
	const calls = 64 // a range over a map of two entries goes the same way seven times in eight
	// With one processor and no collections, a sync.Pool behaves the same each time.
	workers := freshWorkers([]*version{v, v}, "GOMAXPROCS=1", "GOGC=off", "GOMEMLIMIT=512MiB")
	defer stopAll(workers)
	request := harness.Request{Inputs: slices.Repeat(sequence{in}, calls), Limit: c.batchTime()}
	runs, err := callAll(ctx, workers, request, always(longPatience))
	for i := 0; err == nil && i < min(len(runs[0].replies), len(runs[1].replies)); i++ {
		var comparison harness.Comparison
		if comparison, err = c.compare(ctx, v, in, runs[0].replies[i], runs[1].replies[i]); comparison.Difference != "" {
			return false, err
		}
	}
	return true, err
}
