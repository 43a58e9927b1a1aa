//go:build go1.21

package harness

import "time"

// Mark starts each frame that a worker writes, and sets it apart from whatever else is printed.
// The frame's length follows in four bytes. The frames together are a gob stream of Replies.
const Mark = "\x00solvebench\x00"

// An Op is what a Request asks for.
type Op uint8

const (
	OpCall     Op = iota // call the version on each input, with a reply for each
	OpDescribe           // give the arguments of the input, without a call
	OpJudge              // ask the suite's Judge about Pair
	OpTime               // time the version on the inputs
)

// A Request is what a worker reads from stdin, in a gob stream.
type Request struct {
	Op       Op
	Version  int
	Inputs   []Input
	Slack    bool          // measure the Slack of floats
	Literals bool          // give results and arguments as Go literals too
	Limit    time.Duration // after which no more inputs are called; 0 calls all
	Pair     [2]Reply
	Rounds   int  // how often to time each input
	Profile  bool // profile the timing
}

// A Reply answers a Request, or one of its inputs.
type Reply struct {
	More    bool   // another reply to this request follows
	Failure string // the user's generator or comparison panicked
	Traits  Traits // in the first reply of a worker, which it sends unasked

	Digest            uint64 // of the arguments before the call
	Results, Args     []byte // encoded Values
	Panicked, Changed bool
	Overwrote         bool
	Panic             string
	Refused           bool          // it panicked or returned an error
	Took              time.Duration // of the processor, with the drawing and recording
	Call              time.Duration // the part of Took that the version itself used

	ResultLiterals, ArgLiterals []string
	Tape                        []byte // the random words that the generator took
	Size                        int    // that a generator is given
	Judgement                   Judgement
	Sample                      Sample
}

// Outcome decodes the reply to a call.
func (r Reply) Outcome() Outcome {
	o := Outcome{Panicked: r.Panicked, Panic: r.Panic, Overwrote: r.Overwrote}
	if !r.Panicked {
		o.Results, o.Args = Decode(r.Results), Decode(r.Args)
	}
	return o
}
