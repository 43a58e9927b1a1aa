package verify

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/problem/budget"
	"example.com/solvebench/internal/problem/input"
	"example.com/solvebench/internal/problem/minimax"
	"example.com/solvebench/internal/problem/oracle"
)

// checker is one run on one solver.
type checker struct {
	ctx     context.Context
	game    impl.Game
	solver  impl.Solver
	options Options
	plan    plan
	oracle  oracle.Oracle

	history  []impl.Input               // the calls since the last Reset, for a solver that has one
	passed   map[[sha256.Size]byte]bool // the inputs that a run with a TimeBudget need not repeat
	layerEnd time.Time                  // zero without a TimeBudget
	report   Report
}

func newChecker(ctx context.Context, game impl.Game, solver impl.Solver, options Options) *checker {
	options.LeetCodeOnly = options.LeetCodeOnly || !budget.HasEstimate(solver)
	plan := options.Effort.plan()
	peerTime := max(plan.hard, time.Second)
	if steps := options.MaxCost.Steps; steps > 0 {
		peerTime = time.Duration(min(10*steps, float64(budget.Default().Time)))
	}
	c := &checker{
		ctx: ctx, game: game, solver: solver, options: options, plan: plan,
		oracle: oracle.Oracle{Game: game, ReferenceMoves: plan.referenceMoves, PeerBudget: budget.Of(peerTime)},
		passed: map[[sha256.Size]byte]bool{},
		report: Report{Answers: map[impl.Answer]int{}},
	}
	c.oracle.PeerFailed = func(peer string, in impl.Input, err error) { c.dropPeer(failedCall(peer, in, err)) }
	return c
}

// inScope tells whether the solver has promised anything about an input.
func (c *checker) inScope(in impl.Input) bool {
	return c.game.Validate(in) == nil && (!c.options.LeetCodeOnly || c.game.WithinLeetCode(in))
}

// refuses tells whether the solver's method does not apply to an input, at any cost.
func (c *checker) refuses(in impl.Input) bool {
	_, err := budget.Default().Admit(c.solver, in)
	return err != nil && !budget.IsOverBudget(err)
}

func (c *checker) affords(in impl.Input, limit time.Duration) bool {
	return budget.Of(limit).Allows(c.solver, in)
}

// check counts one case in a layer, and records its failure. It reports whether to go on.
func (c *checker) check(layer *Layer, in impl.Input, limit time.Duration) bool {
	switch {
	case !c.inScope(in) || c.hasPassed(in):
	case c.outOfTime(layer) || !c.affords(in, limit) || !c.oracle.Covers(c.solver.Name, in):
		layer.Skipped++
	default:
		layer.Cases++
		layer.Failure = c.diagnose(c.try(in), c.try)
		c.remember(in, layer)
	}
	return layer.Failure == nil && c.ctx.Err() == nil
}

// noteReach raises a reach to the size of in, unless only a shortcut lets the solver go so far.
func (c *checker) noteReach(reach *int64, in impl.Input) {
	size := c.game.Size(in)
	if size <= *reach {
		return
	}
	if !c.game.Row {
		if hard, ok := budget.HardInput(c.game, size); !ok || !c.affords(hard, c.plan.hard) {
			return
		}
	}
	*reach = size
}

// try calls the solver and judges the result.
func (c *checker) try(in impl.Input) *Failure {
	result, failure := c.call(in, impl.Options{})
	if failure != nil {
		return failure
	}
	return c.judge(in, result, len(c.history)-1)
}

func (c *checker) judge(in impl.Input, result impl.Result, priorCalls int) *Failure {
	verdict, err := c.oracle.Judge(c.ctx, in, oracle.Evidence{Result: result, By: c.solver.Name})
	if verdict.Truth.By != "" {
		c.noteReach(&c.report.Reach.CrossChecked, in)
	}
	if err != nil || verdict.Wrong == nil {
		return nil
	}
	failure := &Failure{
		Kind: WrongAnswer, Solver: verdict.Wrong.By, Input: in, priorCalls: priorCalls,
		Got: &verdict.Wrong.Result, Want: &verdict.Truth.Result, Witness: verdict.Truth.By,
	}
	if failure.Solver != c.solver.Name {
		c.dropPeer(failure)
		return nil
	}
	return failure
}

// dropPeer reports a solver that gave a wrong second opinion or none, and stops asking it:
// one that hangs would cost a timeout on every case.
func (c *checker) dropPeer(failure *Failure) {
	i := slices.IndexFunc(c.oracle.Game.Solvers, func(s impl.Solver) bool { return s.Name == failure.Solver })
	if i < 0 {
		return
	}
	if c.report.PeerFailure == nil {
		peer := newChecker(c.ctx, c.game, c.oracle.Game.Solvers[i], Options{Seed: c.options.Seed})
		// Only the minimax judges it, so that two faulty solvers cannot send each other in circles.
		peer.oracle = oracle.Oracle{Game: c.game, ReferenceMoves: minimax.MaxMoves}
		peer.oracle.Game.Solvers = nil
		if failure.Kind == WrongAnswer && !peer.oracle.Covers(failure.Solver, failure.Input) {
			c.report.PeerFailure = peer.explain(failure)
		} else {
			c.report.PeerFailure = peer.diagnose(failure, peer.try)
		}
	}
	c.oracle.Game.Solvers = slices.Delete(slices.Clone(c.oracle.Game.Solvers), i, i+1)
}

// call is [checker.callConcurrently] that keeps the history.
func (c *checker) call(in impl.Input, options impl.Options) (impl.Result, *Failure) {
	if c.solver.Reset != nil {
		c.history = append(c.history, in)
	}
	result, failure := c.callConcurrently(in, options)
	if failure != nil {
		failure.priorCalls = len(c.history) - 1
	}
	return result, failure
}

// callConcurrently runs the solver on a copy of the input and checks all but the answer.
func (c *checker) callConcurrently(in impl.Input, options impl.Options) (impl.Result, *Failure) {
	timeout := c.options.Timeout
	if timeout <= 0 {
		cost, _ := budget.Default().Admit(c.solver, in)
		timeout = oracle.Patience(cost)
	}
	copied := slices.Clone(in)
	result, err := oracle.CallWithin(c.ctx, timeout, c.solver, copied, options)
	if err != nil {
		return result, failedCall(c.solver.Name, in, err)
	}
	if !slices.Equal(copied, in) {
		err := fmt.Errorf("the call left it as %s", input.Brief(c.game, copied))
		return result, &Failure{Kind: ChangedInput, Solver: c.solver.Name, Input: in, Err: err}
	}
	return result, nil
}

func failedCall(solver string, in impl.Input, err error) *Failure {
	kind := Crash
	if errors.Is(err, context.DeadlineExceeded) {
		kind = Hang
	}
	return &Failure{Kind: kind, Solver: solver, Input: in, Err: err}
}

func (c *checker) reset() {
	if c.solver.Reset != nil {
		c.solver.Reset()
		c.history = nil
	}
}
