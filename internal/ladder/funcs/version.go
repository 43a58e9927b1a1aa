package funcs

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"example.com/solvebench/internal/ladder/funcs/harness"
	"example.com/solvebench/internal/ladder/funcs/subject"
)

// An extent is how large an input is in the two ways that make a call slow: the length of its
// lists, and the bits of its integers. One that a signature lacks is 0.
type extent struct {
	size, bits int
	lopsided   bool // only one argument is long
}

// covers reports whether an input at e is at least as large as one at other.
func (e extent) covers(other extent) bool {
	return e.size >= other.size && e.bits >= other.bits && (!e.lopsided || other.lopsided)
}

// A version is one of the functions, with what the check has learnt of its speed.
type version struct {
	name     string
	pkg      *subject.Package
	function *subject.Function
	worker   *worker
	spare    *worker // for questions that must stay out of the worker's history

	tooSlow  []extent // it is not called on inputs that cover one of these
	costly   []extent // at which a call takes too long for a test or a fuzzer
	compared extent   // the largest size and the most bits on which it was compared
	slowest  map[extent]timedInput
	took     map[int]time.Duration // by a call at each size, on average in the quickest batch
	longest  time.Duration         // that a call took
}

// A timedInput is an input, and by how much one version took longer on it than the others.
type timedInput struct {
	input  harness.Input
	excess time.Duration
}

func (v *version) reaches(e extent) bool { return !slices.ContainsFunc(v.tooSlow, e.covers) }

func (v *version) isQuickAt(e extent) bool {
	return v.reaches(e) && !slices.ContainsFunc(v.costly, e.covers)
}

// A run is what one version did with a sequence of inputs.
type run struct {
	replies []harness.Reply
	failure *failure // on the input after the last reply
}

func (r run) last() harness.Reply { return r.replies[len(r.replies)-1] }

// callAll sends one request to several workers at once.
func callAll(ctx context.Context, workers []*worker, request harness.Request, patience func(i int) time.Duration) ([]run, error) {
	runs, errs := make([]run, len(workers)), make([]error, len(workers))
	var group sync.WaitGroup
	for i, w := range workers {
		group.Go(func() {
			runs[i].replies, errs[i] = w.ask(ctx, request, patience(i))
			if errors.As(errs[i], &runs[i].failure) {
				errs[i] = nil
			}
		})
	}
	group.Wait()
	for _, err := range errs {
		if err != nil {
			return nil, err
		}
	}
	return runs, nil
}

func always(patience time.Duration) func(int) time.Duration {
	return func(int) time.Duration { return patience }
}

func freshWorkers(versions []*version, env ...string) (workers []*worker) {
	for _, v := range versions {
		workers = append(workers, v.worker.fresh(env...))
	}
	return workers
}

func stopAll(workers []*worker) {
	for _, w := range workers {
		w.stop()
	}
}
