package judge

import (
	"context"
	"math"
	"time"

	"example.com/solvebench/bench"
	"example.com/solvebench/impl"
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
	// warmUp is a tiny input, which gets a fresh process through its one-off costs.
	warmUp solved
	// firstCalls is set for a solution that remembers answers, whose repeats would time nothing.
	firstCalls bool
	// forgets is set for one that is known not to, however much a compiler speeds up its repeats.
	forgets   bool
	roundTrip bool
	batch     map[string]int // the calls in a sample, by input, once known
}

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

// detectMemory goes by the majority of three tries, since a busy machine can slow any one call.
func (s *stopwatch) detectMemory(ctx context.Context, on solved) error {
	const majority, suspicious, measurable = 2, 30, 100 * time.Microsecond
	for votes := map[bool]int{}; !s.forgets && votes[s.firstCalls] < majority; votes[s.firstCalls]++ {
		first, err := s.firstCall(ctx, on)
		if err != nil {
			return err
		}
		second, err := s.call(ctx, on, 1)
		if err != nil {
			return err
		}
		s.firstCalls = first.Elapsed > max(measurable, suspicious*second.Elapsed)
	}
	return nil
}

// prepare finds out how to time the program, and keeps it busy for a while, so that a compiler
// that works at run time has had its turn. It returns the series up to its first slow input.
func (s *stopwatch) prepare(ctx context.Context, series []solved, slow, busy time.Duration) ([]solved, error) {
	if err := s.program.PrepareTiming(ctx); err != nil {
		return nil, err
	}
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
	err := s.detectMemory(ctx, last)
	if err == nil && !s.firstCalls {
		_, err = s.samples(ctx, last, sampling{each: busy / 20, most: math.MaxInt, end: time.Now().Add(busy)})
	}
	clear(s.batch)
	return quick, err
}

// sampling says how to time one input.
type sampling struct {
	each        time.Duration // a sample repeats the call for about so long
	least, most int           // samples
	end         time.Time     // when to settle for the least
}

func (s *stopwatch) samples(ctx context.Context, on solved, plan sampling) ([]bench.Sample, error) {
	// The harness copies the input for every call before it starts the clock.
	mostCalls := max(1, 1_000_000/(len(on.in)+8))
	var samples []bench.Sample
	for calls := max(1, s.batch[on.id]); len(samples) < plan.least || len(samples) < plan.most && time.Now().Before(plan.end); {
		var reply lang.Reply
		var err error
		if s.firstCalls {
			reply, err = s.firstCall(ctx, on)
		} else {
			reply, err = s.call(ctx, on, calls)
		}
		if err != nil {
			return nil, err
		}
		if !s.firstCalls && reply.Calls == calls && calls < mostCalls && reply.Elapsed < plan.each/2 {
			calls = min(mostCalls, calls*int(min(10, plan.each/max(reply.Elapsed, 1))))
			s.batch[on.id], samples = calls, nil
			continue
		}
		samples = append(samples, bench.Sample{N: reply.Calls, Nanoseconds: float64(max(reply.Elapsed, 1)) / float64(reply.Calls)})
	}
	return samples, nil
}
