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

// maxStack is far below the default, which takes seconds to overflow.
const maxStack = 256 << 20

// A worker runs a suite in the user's test binary, on behalf of another process.
type worker struct {
	Suite
	printer printer

	lastResults []reflect.Value // of the last call, to see whether the next overwrites them
	lastEncoded []byte
	timedInputs []Input
	repeat      func(rounds int, timed func(calls func())) // on timedInputs
	copies      bool                                       // repeat builds new arguments for each call
}

// newWorker returns a worker that also takes Given inputs, and writes literals for the named package.
func newWorker(s Suite, packageName string) *worker {
	w := &worker{Suite: s, printer: newPrinter(packageName)}
	w.types = map[string]reflect.Type{}
	for _, v := range []any{false, 0, int64(0), uint64(0), 0.0, "", []byte{}, []any{}, map[string]any{}} {
		w.types[reflect.TypeOf(v).String()] = reflect.TypeOf(v) // what an interface commonly holds
	}
	w.Draw = func(in Input, args []reflect.Value) {
		if in.Mode == Given {
			w.rebuildAll(args, in.Args)
		} else {
			s.Draw(in, args)
		}
	}
	return w
}

// Serve answers requests until stdin ends. It then returns even if a call hangs, so that the test
// binary can write its coverage and clean up.
func (s *Suite) Serve(packageName string) {
	in, out := os.Stdin, os.Stdout
	os.Stdin, _ = os.Open(os.DevNull)
	os.Stdout, _ = os.OpenFile(os.DevNull, os.O_WRONLY, 0)
	debug.SetMaxStack(maxStack)
	w, requests := newWorker(*s, packageName), make(chan Request, 1)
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
		send(Reply{Traits: traitsOf(reflect.TypeOf(w.Versions[0].Func))})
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

// sender returns a function that writes each reply as one frame.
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

func (w *worker) answer(r Request, send func(Reply)) {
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
		send(Reply{Judgement: w.Judge(&w.Suite, r.Pair[0].Outcome(), r.Pair[1].Outcome())})
	case OpTime:
		send(Reply{Sample: w.sample(r)})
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

// observe calls a version on one input.
func (w *worker) observe(r Request, in Input) Reply {
	args := w.arguments(r.Version, in)
	before := encodeAll(args)
	start := clock()
	results, o := w.invoke(r.Version, args)
	reply := Reply{Call: clock() - start, Digest: Digest(before), Panicked: o.Panicked, Panic: o.Panic, Refused: o.Panicked}
	o = w.record(o, results, args)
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
		reply.ResultLiterals, reply.ArgLiterals = w.printer.all(results), w.printer.all(args)
	}
	if r.Slack {
		w.addSlack(r.Version, in, o)
		reply.Results, reply.Args = Encode(o.Results), Encode(o.Args)
	} else if len(reply.Results) < 1<<12 { // a larger one would only cost time
		w.lastResults, w.lastEncoded = results, reply.Results
	}
	return reply
}

// describe returns the arguments of an input, and what a generator took to draw them.
func (w *worker) describe(version int, in Input) (reply Reply) {
	in.used = &reply.Tape
	args := w.arguments(version, in)
	reply.Args, reply.ArgLiterals = encodeAll(args), w.printer.all(args)
	_, reply.Size = in.generatorArgs()
	return reply
}
