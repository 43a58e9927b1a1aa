//go:build go1.21

package harness

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"fmt"
	"hash/fnv"
	"io"
	"os"
	"reflect"
	"runtime/debug"
	"time"
)

// Mark starts each frame that a worker writes, and sets it apart from whatever else is printed.
// The frame's length follows in four bytes. The frames together are a gob stream of Replies.
const Mark = "\x00solvebench\x00"

// An Op is what a Request asks for.
type Op uint8

const (
	OpCall     Op = iota // call the version on each input, with a reply for each
	OpDescribe           // give the arguments of the input, without a call
	OpJudge              // ask the suite's Equal about Pair
	OpTime               // time the version on the inputs
	OpProfile            // profile the version on the inputs
)

// A Request is what a worker reads from stdin, in a gob stream.
type Request struct {
	Op       Op
	Version  int
	Inputs   []Input
	Slack    bool          // measure the Slack of floats
	Literals bool          // give results and arguments as Go literals too
	Limit    time.Duration // for how long to call, time or profile; 0 calls all inputs
	Pair     [2]Reply
	Path     string // the start of the names of profiles
}

// A Reply answers a Request, or one of its inputs.
type Reply struct {
	More    bool   // another reply to this request follows
	Failure string // the user's generator or Equal panicked
	Traits  Traits // in the first reply of a worker, which it sends unasked

	Digest            uint64 // of the arguments before the call
	Results, Args     []byte // encoded Values
	Panicked, Changed bool
	Overwrote         bool
	Panic             string
	Refused           bool          // it panicked or returned an error
	Took              time.Duration // of the processor, with the drawing and recording

	ResultLiterals, ArgLiterals []string
	Tape                        []byte // the random words that the generator took
	Size                        int    // that the generator was given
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

// A Worker runs a suite in the user's test binary, on behalf of another process.
type Worker struct {
	Suite
	Package string
	Loops   []Loop // for each version

	lastResults []reflect.Value
	lastEncoded []byte
	timed       timedInputs
}

// Serve answers requests until stdin ends. It then returns even if a call hangs, so that the test
// binary can write its coverage.
func (w *Worker) Serve() {
	in, out := os.Stdin, os.Stdout
	os.Stdin, _ = os.Open(os.DevNull)
	os.Stdout, _ = os.OpenFile(os.DevNull, os.O_WRONLY, 0)
	debug.SetMaxStack(256 << 20) // the default takes seconds to overflow
	w.types = basicTypes()
	requests := make(chan Request, 1)
	go func() {
		// Only runtime.Goexit ends this goroutine.
		defer func() {
			if reason := recover(); reason != nil {
				panic(reason)
			}
			fmt.Fprintln(os.Stderr, "fatal error: runtime.Goexit")
			os.Exit(2)
		}()
		send := sender(out)
		send(Reply{Traits: traitsOf(reflect.TypeOf(w.Funcs[0]))})
		for {
			w.answer(<-requests, send)
		}
	}()
	for decoder := gob.NewDecoder(in); ; {
		var request Request
		if decoder.Decode(&request) != nil {
			return
		}
		requests <- request
	}
}

// basicTypes returns the types that an interface commonly holds.
func basicTypes() map[string]reflect.Type {
	types := map[string]reflect.Type{}
	for _, v := range []any{false, 0, int64(0), uint64(0), 0.0, "", []byte{}, []any{}, map[string]any{}} {
		types[reflect.TypeOf(v).String()] = reflect.TypeOf(v)
	}
	return types
}

func sender(out io.Writer) func(Reply) {
	var frame bytes.Buffer
	encoder := gob.NewEncoder(&frame)
	return func(reply Reply) {
		frame.Reset()
		frame.WriteString(Mark + "size")
		encoder.Encode(&reply)
		binary.BigEndian.PutUint32(frame.Bytes()[len(Mark):], uint32(frame.Len()-len(Mark)-4))
		out.Write(frame.Bytes())
	}
}

func (w *Worker) answer(r Request, send func(Reply)) {
	defer func() {
		if reason := recover(); reason != nil {
			send(Reply{Failure: fmt.Sprint(reason)})
		}
	}()
	switch r.Op {
	case OpCall:
		var spent time.Duration
		for i, in := range r.Inputs {
			start := clock()
			reply := w.observe(r, in)
			reply.Took = clock() - start
			spent += reply.Took
			reply.More = i < len(r.Inputs)-1 && (r.Limit == 0 || spent < r.Limit)
			if send(reply); !reply.More {
				break
			}
		}
	case OpDescribe:
		send(w.describe(r.Version, r.Inputs[0]))
	case OpJudge:
		send(Reply{Judgement: w.judge(r.Pair[0].Outcome(), r.Pair[1].Outcome())})
	case OpTime:
		sample := w.sample(r)
		send(Reply{Sample: sample, Took: w.timed.perRound})
	case OpProfile:
		w.profile(r)
		send(Reply{})
	}
}

func encodeAll(values []reflect.Value) []byte { return Encode(new(recorder).recordAll(values)) }

// Digest returns a hash of some bytes.
func Digest(parts ...[]byte) uint64 {
	hash := fnv.New64a()
	for _, part := range parts {
		hash.Write(part)
	}
	return hash.Sum64()
}

func (w *Worker) observe(r Request, in Input) Reply {
	args := w.arguments(r.Version, in)
	before := encodeAll(args)
	results, o := w.call(r.Version, args)
	reply := Reply{Digest: Digest(before), Panicked: o.Panicked, Panic: o.Panic, Refused: o.Panicked}
	reply.Overwrote = w.lastResults != nil && !Same(Decode(w.lastEncoded), new(recorder).recordAll(w.lastResults))
	w.lastResults = nil
	if o.Panicked {
		return reply
	}
	reply.Results, reply.Args = Encode(o.Results), Encode(o.Args)
	reply.Changed = !bytes.Equal(before, reply.Args)
	for _, result := range o.Results.Items {
		reply.Refused = reply.Refused || result.Kind == Error && !result.Nil
	}
	if r.Literals {
		p := newPrinter(w.Package)
		reply.ResultLiterals, reply.ArgLiterals = p.all(results), p.all(args)
	}
	if r.Slack {
		w.addSlack(r.Version, in, o)
		reply.Results, reply.Args = Encode(o.Results), Encode(o.Args)
	} else if len(reply.Results) < 1<<12 { // a larger one would only cost time
		w.lastResults, w.lastEncoded = results, reply.Results
	}
	return reply
}

func (w *Worker) describe(version int, in Input) Reply {
	args := w.arguments(version, in)
	reply := Reply{Args: encodeAll(args), ArgLiterals: newPrinter(w.Package).all(args)}
	if w.Generate != nil {
		source, n := in.generatorArgs()
		source.keep = true
		w.Generate(source, n)
		reply.Tape, reply.Size = source.used, n
	}
	return reply
}
