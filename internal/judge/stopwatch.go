package judge

import (
	"context"
	"errors"
	"math"
	"time"

	"example.com/solvebench/bench"
	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/judge/lang"
)

// timingFailure is a call that went wrong while it was timed.
type timingFailure struct {
	solved
	got impl.Answer
	err error
}

func (f *timingFailure) Error() string { return "it failed on " + f.id }
func (f *timingFailure) Unwrap() error { return f.err }

// stopwatch times a program from inside its own process, and checks every answer that it sees.
type stopwatch struct {
	game    impl.Game
	program *lang.Program
	// stateless is set for a solution that is known to cache nothing, however much a just-in-time
	// compiler speeds up its repeats.
	stateless bool

	warmUp    solved         // a tiny input, which gets a fresh process through its one-off costs
	caches    bool           // the solution remembers answers, so only a first call is worth timing
	roundTrip bool           // the times include the pipes
	batch     map[string]int // the calls in a sample, by workload, once known
}

// call makes a batch of calls. The error is a [*timingFailure].
func (s *stopwatch) call(ctx context.Context, on solved, calls int) (lang.Reply, error) {
	reply, err := s.program.Call(ctx, on.in, calls)
	if err != nil || reply.Answer != s.game.AnswerOf(on.in, on.want) {
		return reply, &timingFailure{on, reply.Answer, err}
	}
	s.roundTrip = s.roundTrip || reply.RoundTrip
	return reply, nil
}

// firstCall times a call in a fresh process.
func (s *stopwatch) firstCall(ctx context.Context, on solved) (lang.Reply, error) {
	s.program.Reset()
	if reply, err := s.call(ctx, s.warmUp, 1); err != nil {
		return reply, err
	}
	return s.call(ctx, on, 1)
}

// detectCache sets caches if a repeated call is far faster than the first. It goes by the majority of
// three tries, since a busy machine can slow any one call.
func (s *stopwatch) detectCache(ctx context.Context, on solved) error {
	const majority, suspicious, measurable = 2, 30, 100 * time.Microsecond
	for votes := map[bool]int{}; !s.stateless && votes[s.caches] < majority; votes[s.caches]++ {
		first, err := s.firstCall(ctx, on)
		if err != nil {
			return err
		}
		second, err := s.call(ctx, on, 1)
		if err != nil {
			return err
		}
		s.caches = first.Elapsed > max(measurable, suspicious*second.Elapsed)
	}
	return nil
}

// prepare finds out how to time the program, and keeps it busy for a while, so that a just-in-time
// compiler has finished. It returns the start of the series, up to where calls become slow.
func (s *stopwatch) prepare(ctx context.Context, series []solved, slow, busy time.Duration) ([]solved, error) {
	if err := s.program.PrepareTiming(ctx); err != nil {
		return nil, err
	}
	s.warmUp = series[min(pastBaseCases, len(series)/4)]
	// One slow call may be the machine's doing, so it takes two to end the series.
	const slowCalls = 2
	quick := series[:0]
	for seen := 0; seen < slowCalls && len(quick) < len(series); quick = series[:len(quick)+1] {
		reply, err := s.call(ctx, series[len(quick)], 1)
		if err != nil {
			return nil, err
		}
		if reply.Elapsed > slow {
			seen++
		}
	}
	last := quick[len(quick)-1]
	err := s.detectCache(ctx, last)
	if err == nil && !s.caches {
		_, err = s.samples(ctx, last, sampling{each: busy / 20, most: math.MaxInt, end: time.Now().Add(busy)})
	}
	clear(s.batch)
	return quick, err
}

// sampling says how to time one input.
type sampling struct {
	each        time.Duration // a sample repeats the call for about so long
	least, most int           // samples
	end         time.Time     // after this, the least are enough
}

// samples times an input. Whenever a batch of calls is far shorter than planned, it starts again with
// longer ones.
func (s *stopwatch) samples(ctx context.Context, on solved, plan sampling) ([]bench.Sample, error) {
	var samples []bench.Sample
	for len(samples) < plan.least || len(samples) < plan.most && time.Now().Before(plan.end) {
		var reply lang.Reply
		var err error
		calls := max(1, s.batch[on.id])
		if s.caches {
			reply, err = s.firstCall(ctx, on)
		} else {
			reply, err = s.call(ctx, on, calls)
		}
		samples = append(samples, bench.Sample{N: reply.Calls, Nanoseconds: float64(max(reply.Elapsed, 1)) / float64(reply.Calls)})
		if err == nil && !s.caches && calls < mostCalls(on) && reply.Elapsed < plan.each/2 {
			samples = nil
			s.batch[on.id], err = s.lengthen(ctx, on, reply, plan.each)
		}
		if err != nil {
			return nil, err
		}
	}
	return samples, nil
}

// mostCalls returns the limit on a batch, since the harness first copies the input for every call.
func mostCalls(on solved) int { return max(1, 1_000_000/(len(on.in)+8)) }

// lengthen returns the calls in a batch of about the given length, going on from one that was too short.
func (s *stopwatch) lengthen(ctx context.Context, on solved, short lang.Reply, length time.Duration) (int, error) {
	errLongest := errors.New("the batch cannot grow")
	last := gotest.Measurement{Iterations: short.Calls, Timed: short.Elapsed}
	c, err := gotest.Calibration{Last: last}.Lengthen(length, func(calls int) (gotest.Measurement, error) {
		reply, err := s.call(ctx, on, min(calls, mostCalls(on)))
		if err == nil && reply.Calls < calls { // a command makes only one
			err = errLongest
		}
		return gotest.Measurement{Iterations: calls, Timed: reply.Elapsed}, err
	})
	if err == errLongest {
		return mostCalls(on), nil
	}
	return c.Iterations, err
}
