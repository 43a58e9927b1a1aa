package funcs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"example.com/solvebench/internal/ladder/funcs/harness"
)

const (
	shrinkTime = 4 * time.Second
	// A version that gives no answer is slow, and does not hang, if it takes this much longer than
	// the others on a smaller input.
	visiblySlow = 3 * time.Millisecond
	// shortPatience is how long a call may take while an input on which it gave no answer is shrunk.
	shortPatience = 40 * time.Millisecond
)

// A trial runs sequences on some versions, apart from the processes of the main check.
type trial struct {
	*checker
	ctx      context.Context
	workers  []*worker
	patience time.Duration
	err      error // the first, after which nothing fails
}

func (c *checker) newTrial(ctx context.Context, versions []*version, patience time.Duration) *trial {
	return &trial{checker: c, ctx: ctx, workers: freshWorkers(versions), patience: patience}
}

// run calls a sequence, in new processes if clean is set. It returns nil if the user's generator
// panics, as it may on words that it never drew.
func (t *trial) run(s sequence, clean bool) []run {
	if clean {
		stopAll(t.workers)
	}
	runs, err := callAll(t.ctx, t.workers, harness.Request{Inputs: s}, always(t.patience))
	if _, panicked := errors.AsType[helperPanic](err); !panicked {
		t.err = cmp.Or(t.err, err)
	}
	return runs
}

// minimise returns the first candidate that fails in new processes, and its simplest form. Both are
// nil if none fails. New processes cost time, so a single input is shrunk without them if that works.
func (t *trial) minimise(candidates []sequence, fails func(s sequence, clean bool) bool) (found, small sequence, err error) {
	defer stopAll(t.workers)
	at := slices.IndexFunc(candidates, func(s sequence) bool { return fails(s, true) })
	if at < 0 {
		return nil, nil, t.err
	}
	found = candidates[at]
	for _, clean := range []bool{len(found) > 1, true} {
		small, err = t.shrink(t.ctx, found, shrinkTime, func(s sequence) bool { return t.err == nil && fails(s, clean) })
		if err = cmp.Or(err, t.err); err != nil || clean || fails(small, true) {
			break
		}
	}
	return found, small, err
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
	t := c.newTrial(ctx, pair, c.slowCall+4*max(pair[0].longest, pair[1].longest))
	var kind *[4]bool // which of the two panic or return an error, which shrinking must not change
	differs := func(s sequence, clean bool) bool {
		runs := t.run(s, clean)
		if runs == nil || runs[0].failure != nil || runs[1].failure != nil {
			return false
		}
		want, got := runs[0].last(), runs[1].last()
		comparison, err := c.compare(ctx, pair[0], s.last(), want, got)
		if t.err = cmp.Or(t.err, err); comparison.Difference == "" {
			return false
		}
		now := [4]bool{want.Panicked, got.Panicked, want.Refused, got.Refused}
		kind = cmp.Or(kind, &now)
		return *kind == now
	}
	found, small, err := t.minimise(sequencesTo(in, histories...), differs)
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
	if err = c.counterexample(ctx, pair, found, small); errors.Is(err, errAgreed) {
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
	request := harness.Request{Inputs: slices.Repeat(sequence{in}, calls), Limit: c.slowCall}
	runs, err := callAll(ctx, workers, request, always(longPatience))
	for i := 0; err == nil && i < min(len(runs[0].replies), len(runs[1].replies)); i++ {
		var comparison harness.Comparison
		if comparison, err = c.compare(ctx, v, in, runs[0].replies[i], runs[1].replies[i]); comparison.Difference != "" {
			return false, err
		}
	}
	return true, err
}

// explainFailure finds out why a version gave no answer. If the input is only too large for it, the
// version drops out there. A hang is told from that by its suddenness: the version is as quick as
// the others on every smaller input that was tried, and then takes longer than longPatience.
func (c *checker) explainFailure(ctx context.Context, v *version, active []*version, history []harness.Input,
	in harness.Input, failed *failure) error {
	e := c.extentOf(in)
	other := active[0]
	if other == v {
		other = active[1]
	}
	pair := []*version{v, other}
	t := c.newTrial(ctx, pair, longPatience)
	defer stopAll(t.workers)
	dropOut := func() error {
		v.tooSlow = append(v.tooSlow, e)
		return t.err
	}
	if failed.exhausted && t.slowBelow(v, e) {
		return dropOut()
	}

	t.patience = shortPatience
	gradual := false
	fails := func(s sequence, clean bool) bool {
		if gradual {
			return false
		}
		runs := t.run(s, clean)
		if runs != nil && runs[0].failure == nil && failed.exhausted && len(s) == 1 {
			gradual = excessOf(runs, 0, 0) > visiblySlow && t.isSlowOn(s.last())
		}
		return runs != nil && runs[0].failure != nil && len(runs[0].replies) == len(s)-1 &&
			runs[0].failure.exhausted == failed.exhausted
	}
	if !failed.exhausted {
		t.patience = longPatience
	}
	found, small, err := t.minimise(sequencesTo(in, history), fails)
	switch {
	case err != nil:
		return err
	case gradual:
		return dropOut()
	case found == nil && failed.exhausted:
		return nil // the machine stalled
	case found == nil:
		return c.unrepeatable(ctx, fmt.Sprintf("%s %s, though not each time,", v.name, failed.what), in)
	}
	if args := small.last().Args; failed.exhausted && args != nil && t.slowBelow(v, measure(args)) {
		return dropOut()
	}
	err = c.counterexample(ctx, pair, found, small)
	if errors.Is(err, errAgreed) {
		return dropOut()
	}
	return err
}

// slowBelow reports whether v, the first of the trial, was visibly slow on an input within e.
func (t *trial) slowBelow(v *version, e extent) bool {
	var suspects []timedInput
	for at, slowest := range v.slowest {
		if e.covers(at) && slowest.excess > visiblySlow {
			suspects = append(suspects, slowest)
		}
	}
	slices.SortFunc(suspects, func(a, b timedInput) int { return cmp.Compare(b.excess, a.excess) })
	return slices.ContainsFunc(suspects[:min(3, len(suspects))], func(s timedInput) bool { return t.isSlowOn(s.input) })
}

// isSlowOn reports whether the first version of the trial is visibly slow on an input three times
// running. Once could be the garbage collector.
func (t *trial) isSlowOn(in harness.Input) bool {
	defer func(patience time.Duration) { t.patience = patience }(t.patience)
	t.patience = longPatience
	for range 3 {
		if runs := t.run(sequence{in}, false); runs == nil || runs[0].failure != nil || excessOf(runs, 0, 0) <= visiblySlow {
			return false
		}
	}
	return true
}
