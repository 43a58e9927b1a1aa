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

// These errors end the search for why a version gave no answer.
var (
	errSlow        = errors.New("the version is measured to be too slow for the input")
	errNotRepeated = errors.New("the version answers in time when it is called again")
)

// explainFailure finds out why a version gave no answer, and returns nil if the check can go on.
func (c *checker) explainFailure(ctx context.Context, v *version, active []*version, history []harness.Input,
	in harness.Input, failed *failure) error {
	other := active[slices.IndexFunc(active, func(other *version) bool { return other != v })]
	switch err := c.reproduceFailure(ctx, v, other, sequencesTo(in, history), failed); {
	case errors.Is(err, errSlow):
		v.tooSlow = append(v.tooSlow, c.extentOf(in))
	case !errors.Is(err, errNotRepeated):
		return err
	case failed.exhausted && !v.stalled:
		// The machine may have stalled. From now on the version gets more time than that can explain.
		v.stalled = true
		c.notes[fmt.Sprintf("%s once gave no answer in time, and was quick when called again.", v.name)] = true
	default:
		return c.unrepeatable(ctx, fmt.Sprintf("%s %s, though not each time,", v.name, failed.what), in)
	}
	return nil
}

// reproduceFailure shrinks the calls after which v gave no answer, and returns the counterexample.
// It returns errSlow only on a measurement: v takes longer than slowCall on a simpler input, and
// yet returns. A time that jumps from below slowCall to no end is a hang.
func (c *checker) reproduceFailure(ctx context.Context, v, other *version, candidates []sequence, failed *failure) error {
	const hangFactor = 100 // a hang lasts so many times as long as the slowest call on a smaller input
	t := trial{workers: freshWorkers([]*version{v}), patience: longPatience}
	defer stopAll(t.workers)
	if failed.exhausted {
		t.patience = 2 * (c.slowCall + v.overhead)
	}
	t.fails = func(s sequence, runs []run) (bool, error) {
		r := runs[0]
		if r.failure == nil && failed.exhausted {
			return false, c.checkQuick(ctx, v, timedInput{s.last(), r.last().Call})
		}
		return r.failure != nil && len(r.replies) == len(s)-1 && r.failure.exhausted == failed.exhausted, nil
	}
	found, small, err := c.minimise(ctx, t, candidates)
	if found == nil || err != nil {
		return cmp.Or(err, errNotRepeated)
	}
	// Shrinking can miss slow inputs that are rare, such as primes, and that the check has met.
	if failed.exhausted {
		if err := c.checkQuick(ctx, v, v.slowestWithin(c.extentOf(small.last()))); err != nil {
			return err
		}
	}
	patience := max(longPatience, hangFactor*v.slowestWithin(c.extentOf(found.last())).call).Round(time.Second)
	err = c.counterexample(ctx, []*version{v, other}, found, small, patience)
	// An input at the limit of v may be far past that of a slower version, which is not at fault for it.
	if example, ok := errors.AsType[*Counterexample](err); !errors.Is(err, errAgreed) && !(ok && example.exhausted == other) {
		return err
	}
	t.patience /= 4 // the shrunk input exceeds the full patience only just
	if slow, err := t.try(ctx, small, true); !slow || !failed.exhausted {
		return cmp.Or(err, errNotRepeated)
	}
	return errSlow
}

// checkQuick returns errSlow if a call took longer than slowCall, and does so twice more. Once could
// be the garbage collector, or a table that is filled on first use.
func (c *checker) checkQuick(ctx context.Context, v *version, timed timedInput) error {
	if timed.call <= c.slowCall {
		return nil
	}
	request := harness.Request{Inputs: sequence{timed.input, timed.input}}
	runs, err := callAll(ctx, []*worker{v.spare}, request, always(longPatience+2*v.longest))
	if err == nil && runs[0].failure == nil && min(runs[0].replies[0].Call, runs[0].replies[1].Call) > c.slowCall {
		return errSlow
	}
	return err
}
