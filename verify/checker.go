package verify

import (
	"context"
	"crypto/sha256"
	"errors"
	"math"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/problem/budget"
	"example.com/solvebench/internal/problem/minimax"
	"example.com/solvebench/internal/problem/oracle"
)

// checker is one run on one solver.
type checker struct {
	ctx     context.Context
	callCtx context.Context // for calls of the solver
	game    impl.Game
	solver  impl.Solver
	options Options
	plan    plan
	oracle  oracle.Oracle

	history     []impl.Input               // the calls since the last Reset, for a solver that has one
	passed      map[[sha256.Size]byte]bool // the inputs that a run with a TimeBudget need not repeat
	hardSteps   map[int64]float64          // by size
	layerEnd    time.Time                  // zero without a TimeBudget
	undiagnosed bool                       // a failure is returned as it is found, which only the mutation script wants
	answersOnly bool                       // the solver has returned an answer without a value
	refusals    refusalLog
	report      Report
}

func newChecker(ctx context.Context, game impl.Game, solver impl.Solver, options Options) *checker {
	options.LeetCodeOnly = options.LeetCodeOnly || !budget.HasEstimate(solver)
	plan := options.Effort.plan()
	peerTime := max(plan.hard, time.Second)
	if steps := options.MaxCost.Steps; steps > 0 {
		peerTime = time.Duration(min(10*steps, float64(budget.Default().Time)))
	}
	c := &checker{
		ctx: ctx, callCtx: ctx, game: game, solver: solver, options: options, plan: plan,
		oracle:    oracle.Oracle{Game: game, ReferenceMoves: plan.referenceMoves, PeerBudget: budget.Of(peerTime)},
		passed:    map[[sha256.Size]byte]bool{},
		hardSteps: map[int64]float64{},
		report:    Report{Answers: map[impl.Answer]int{}},
	}
	c.oracle.PeerFailed = func(peer string, in impl.Input, err error) { c.dropPeer(failedCall(peer, in, err)) }
	c.logRefusals()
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

// realWorkDivisor tells a shortcut from real work: an input counts towards a solver's reach if it
// costs at least this fraction of the hard input of its size.
const realWorkDivisor = 4

// noteReach raises a reach to the size of in, unless only a shortcut lets the solver go so far.
func (c *checker) noteReach(reach *int64, in impl.Input) {
	size := c.game.Size(in)
	if size <= *reach {
		return
	}
	if !c.plainRows() && budget.HasEstimate(c.solver) {
		hardSteps, known := c.hardSteps[size]
		if !known {
			hardSteps = c.stepsOfHardInput(size)
			c.hardSteps[size] = hardSteps
		}
		if cost, _ := c.solver.Cost(in); cost.Steps < hardSteps/realWorkDivisor {
			return
		}
	}
	*reach = size
}

// stepsOfHardInput is infinite where the solver refuses it, and zero where the game names none.
func (c *checker) stepsOfHardInput(size int64) float64 {
	hard, ok := budget.HardInput(c.game, size)
	if !ok {
		return 0
	}
	cost, err := c.solver.Cost(hard)
	if err != nil {
		return math.Inf(1)
	}
	return cost.Steps
}

// try calls the solver and judges the result.
func (c *checker) try(in impl.Input) *Failure {
	result, failure := c.call(in, impl.Options{})
	if failure != nil {
		return failure
	}
	return c.judge(in, result, len(c.history)-1)
}

var errUnbacked = errors.New("no third opinion backs either result, so the simpler of the two solvers is believed")

func (c *checker) judge(in impl.Input, result impl.Result, priorCalls int) *Failure {
	verdict, err := c.oracle.Judge(c.ctx, in, oracle.Evidence{Result: result, By: c.solver.Name})
	if verdict.Truth.By != "" {
		c.report.Judged++
		c.noteReach(&c.report.Reach.CrossChecked, in)
	}
	if err != nil || verdict.Wrong == nil {
		return nil
	}
	failure := &Failure{
		Kind: WrongAnswer, Solver: verdict.Wrong.By, Input: in, priorCalls: priorCalls,
		Got: &verdict.Wrong.Result, Want: &verdict.Truth.Result, Witness: verdict.Truth.By,
	}
	if verdict.Unbacked {
		failure.Err = errUnbacked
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
	solver, ok := c.oracle.Drop(failure.Solver)
	if !ok || c.report.PeerFailure != nil {
		return
	}
	peer := newChecker(c.ctx, c.game, solver, Options{Seed: c.options.Seed})
	peer.undiagnosed = c.undiagnosed
	// Only the minimax judges it, so that two faulty solvers cannot send each other in circles.
	peer.oracle = oracle.Oracle{Game: c.game, ReferenceMoves: minimax.MaxMoves}
	peer.oracle.Game.Solvers, peer.oracle.Game.Checks.References = nil, nil
	if failure.Kind == WrongAnswer && !peer.oracle.Covers(failure.Solver, failure.Input) {
		c.report.PeerFailure = peer.explain(failure)
	} else {
		c.report.PeerFailure = peer.diagnose(failure, peer.try)
	}
}

func (c *checker) reset() {
	if c.solver.Reset != nil {
		c.solver.Reset()
		c.history = nil
	}
}
