package funcs

import (
	"cmp"
	"slices"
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
	longest  time.Duration         // that a reply took
	overhead time.Duration         // the most that a reply took for drawing, recording or a first call's setup
	stalled  bool                  // it once gave no answer, and that did not happen again
}

// A timedInput is an input, and how long a version's call on it took.
type timedInput struct {
	input harness.Input
	call  time.Duration
}

// reaches reports whether the version is still called on inputs at e.
func (v *version) reaches(e extent) bool { return !slices.ContainsFunc(v.tooSlow, e.covers) }

// isQuickAt reports whether many calls at e cost little.
func (v *version) isQuickAt(e extent) bool {
	return v.reaches(e) && !slices.ContainsFunc(v.costly, e.covers)
}

// patience returns how long a reply may take in the main check, in which a batch lasts batchTime.
func (v *version) patience(batchTime time.Duration) time.Duration {
	if v.stalled {
		return longPatience + 4*v.longest
	}
	return batchTime/2 + 4*v.longest
}

// slowestWithin returns the version's slowest call on any input that e covers.
func (v *version) slowestWithin(e extent) (slowest timedInput) {
	for at, timed := range v.slowest {
		if e.covers(at) && timed.call > slowest.call {
			slowest = timed
		}
	}
	return slowest
}

// noteSpeed records how long the version took on some inputs at e, and drops it there if they filled
// a batch with slow calls. It must have been costly before, since one slow call may fill a table.
func (v *version) noteSpeed(e extent, inputs []harness.Input, replies []harness.Reply, slowCall time.Duration) {
	const costlyCall = time.Millisecond
	if len(inputs) == 0 {
		return
	}
	if v.longest == 0 {
		v.overhead = replies[0].Took
	}
	var total time.Duration
	for i, in := range inputs {
		reply := replies[i]
		if reply.Call > v.slowest[e].call {
			v.slowest[e] = timedInput{in, reply.Call}
		}
		total, v.longest, v.overhead = total+reply.Took, max(v.longest, reply.Took), max(v.overhead, reply.Took-reply.Call)
	}
	mean := max(total/time.Duration(len(inputs)), 1)
	if !e.lopsided {
		v.compared = extent{size: max(v.compared.size, e.size), bits: max(v.compared.bits, e.bits)}
		v.took[e.size] = min(cmp.Or(v.took[e.size], mean), mean)
	}
	switch quick := v.isQuickAt(e); {
	case !quick && total >= batchCalls*slowCall && mean > slowCall:
		v.tooSlow = append(v.tooSlow, e)
	case quick && total > costlyCall*time.Duration(len(inputs)+batchCalls):
		v.costly = append(v.costly, e)
	}
}
