package judge

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"sync"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/judge/lang"
	"example.com/solvebench/internal/problem/budget"
	"example.com/solvebench/internal/problem/input"
	"example.com/solvebench/verify"
)

// solverName is the same for every solution, so that saved times of two attempts line up.
const solverName = "solution"

// checkAnswers runs the cases, and sets the verdict if one fails. An error means that it could not.
func (s *session) checkAnswers(ctx context.Context) error {
	if s.options.Inputs != nil {
		return s.checkInputs(ctx)
	}
	share := checkingShare
	if s.options.Beyond {
		share -= beyondShare
	}
	if err := s.verify(ctx, s.Game, verify.Options{TimeBudget: s.budget(share)}); err != nil || s.Failure != nil {
		return err
	}
	if err := s.checkDecisive(ctx); err != nil || s.Failure != nil || !s.options.Beyond {
		return err
	}
	within := len(s.Layers)
	err := s.verify(ctx, widened(s.Game), verify.Options{TimeBudget: s.budget(beyondShare)})
	for i := within; i < len(s.Layers); i++ {
		s.Layers[i].Name += ", beyond"
	}
	return err
}

// checkDecisive tries the decisive cases that have not come up yet, however long they take.
func (s *session) checkDecisive(ctx context.Context) error {
	if len(s.unanswered) == 0 {
		return nil
	}
	// Given cases are all run. The budget only limits shrinking, which must get some way on a long row.
	const leastShrinking = 10 * time.Second
	options := verify.Options{MaxCost: budget.Default().Cost(), TimeBudget: max(s.options.Budget, leastShrinking)}
	for _, next := range s.unanswered {
		options.Cases = append(options.Cases, impl.Case{Input: next.in, Answer: s.Game.AnswerOf(next.in, next.want)})
	}
	if err := s.verify(ctx, s.Game, options); err != nil {
		return err
	}
	layer := &s.Layers[len(s.Layers)-1]
	layer.Name, layer.Coverage = "decisive", "small inputs, each answer at the largest size"
	if s.Game.Row && len(s.Game.Params) == 1 {
		layer.Coverage += ", long runs of extreme numbers"
	}
	return nil
}

// checkInputs runs [Options.Inputs]. It shrinks none, since the user wants to see these very cases.
func (s *session) checkInputs(ctx context.Context) error {
	game := s.Game
	game.Checks.Shrink = func(impl.Input) iter.Seq[impl.Input] { return slices.Values([]impl.Input{}) }
	options := verify.Options{MaxCost: budget.Default().Cost()}
	for _, in := range s.options.Inputs {
		options.Cases = append(options.Cases, impl.Case{Input: in})
	}
	return s.verify(ctx, game, options)
}

// verify runs package verify on the program, adds its layers to the result, and sets the verdict on a failure.
func (s *session) verify(ctx context.Context, game impl.Game, options verify.Options) error {
	ctx, abandon := context.WithCancelCause(ctx)
	defer abandon(nil)
	log := &callLog{session: s, abandon: abandon, largest: s.Largest}
	options.Seed, options.Progress = s.options.Seed, log.enter
	options.Timeout = math.MaxInt64 // the program has its own limit, on CPU time
	s.program.Reset()
	report, err := verify.Run(ctx, game, log.solver(), options)
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case err != nil:
		return err
	case report.Failure == nil && report.Unchecked != nil:
		return fmt.Errorf("no solver here can tell the right answer for %s",
			input.Brief(game, options.Cases[report.Unchecked[0]].Input))
	}
	s.Layers = append(s.Layers, report.Layers...)
	s.Largest = log.largest
	if s.options.Inputs != nil {
		s.Printed = s.program.Printed()
	}
	if report.Failure != nil {
		s.setVerdict(ctx, report.Failure, log.calls)
	} else if s.options.Inputs != nil {
		s.Calls = log.calls
	}
	return nil
}

// callLog presents the program to package verify as a solver. It records the calls, and strikes off
// each decisive case that is answered rightly on the way.
type callLog struct {
	session *session
	abandon context.CancelCauseFunc // ends a run on trouble that no input is to blame for

	mu      sync.Mutex // verify does not wait for a call that it has cancelled
	layer   string
	calls   []Call // since the last Reset
	largest *Call
}

func (l *callLog) enter(layer string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.layer = layer
}

func (l *callLog) solver() impl.Solver {
	return impl.Solver{Name: solverName, AnswerOnly: l.session.Game.Scored, Solve: l.solve, Reset: func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.session.program.Reset()
		l.calls = nil
	}}
}

func (l *callLog) solve(ctx context.Context, in impl.Input, _ impl.Options) (impl.Result, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.session.progress(l.layer)
	reply, err := l.session.program.Call(ctx, in, 1)
	if err != nil {
		if !errors.As(err, new(*lang.Fault)) {
			l.abandon(err)
		}
		return impl.Result{}, err
	}
	call, size := Call{in, reply}, l.session.Game.Size
	l.calls = append(l.calls, call)
	l.session.unanswered = slices.DeleteFunc(l.session.unanswered, func(next solved) bool {
		return slices.Equal(next.in, in) && l.session.Game.AnswerOf(in, next.want) == reply.Answer
	})
	if l.largest == nil || size(in) > size(l.largest.Input) || size(in) == size(l.largest.Input) && reply.Elapsed > l.largest.Elapsed {
		l.largest = &call
	}
	return impl.Result{Answer: reply.Answer}, nil
}
