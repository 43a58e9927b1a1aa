package verify

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"math"
	"slices"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/problem/budget"
	"example.com/solvebench/internal/problem/minimax"
	"example.com/solvebench/internal/problem/oracle"
)

// run is the state that all the checks of one solver share.
type run struct {
	runCtx  context.Context
	game    impl.Game
	solver  impl.Solver
	options Options
	plan    plan
	caller  oracle.Caller

	history     []impl.Input               // the calls since the last Reset, for a solver that has one
	passed      map[[sha256.Size]byte]bool // the inputs that a run with a TimeBudget need not repeat
	hardSteps   map[int64]float64          // the cost of the hard input, by size
	undiagnosed bool                       // failures are returned as they are found, for the mutation script
	answersOnly bool                       // the solver has returned an answer without a value
	refusals    refusalLog
	report      Report
	err         error // a check that is itself broken
}

// checker makes checks for a run. Its own fields never change: a step that needs another layer,
// deadline or oracle works on a copy.
type checker struct {
	*run
	ctx      context.Context
	oracle   *oracle.Oracle
	layer    *Layer    // where cases are counted
	layerEnd time.Time // zero without a TimeBudget
}

// newChecker starts a run, which keeps a goroutine until c.caller is closed.
func newChecker(ctx context.Context, game impl.Game, solver impl.Solver, options Options) checker {
	options.LeetCodeOnly = options.LeetCodeOnly || !budget.HasEstimate(solver)
	plan := options.Effort.plan()
	peerTime := max(plan.hard, time.Second)
	if steps := options.MaxCost.Steps; steps > 0 {
		peerTime = time.Duration(min(10*steps, float64(budget.Default().Time)))
	}
	c := checker{
		run: &run{
			runCtx: ctx, game: game, solver: solver, options: options, plan: plan,
			passed:    map[[sha256.Size]byte]bool{},
			hardSteps: map[int64]float64{},
			report:    Report{Answers: map[impl.Answer]int{}},
		},
		ctx:    ctx,
		oracle: &oracle.Oracle{Game: game, ReferenceMoves: plan.referenceMoves, PeerBudget: budget.Of(peerTime)},
	}
	c.oracle.PeerFailed = func(peer string, in impl.Input, err error) { c.dropPeer(failedCall(peer, in, err)) }
	c.logRefusals()
	return c
}

// stopped reports whether the layer has failed or the run must end.
func (c checker) stopped() bool { return c.layer.Failure != nil || c.err != nil || c.ctx.Err() != nil }

func (c checker) timed() bool { return c.options.TimeBudget > 0 }

// outOfTime reports whether the layer's share of a TimeBudget is spent. Every layer gets one case.
func (c checker) outOfTime() bool {
	return c.layer.Cases > 0 && c.timed() && time.Now().After(c.layerEnd)
}

func (c checker) note(text string) {
	if !slices.Contains(c.report.Notes, text) {
		c.report.Notes = append(c.report.Notes, text)
	}
}

// inScope reports whether the solver has promised anything about an input.
func (c checker) inScope(in impl.Input) bool {
	return c.game.Validate(in) == nil && (!c.options.LeetCodeOnly || c.game.WithinLeetCode(in))
}

// refuses reports whether the solver's method does not apply to an input, at any cost.
func (c checker) refuses(in impl.Input) bool {
	_, err := budget.Default().Admit(c.solver, in)
	return err != nil && !budget.IsOverBudget(err)
}

func (c checker) affords(in impl.Input, limit time.Duration) bool {
	return budget.Of(limit).Allows(c.solver, in)
}

// check tries an input that costs no more than limit, counts it in the layer, and records its
// failure there. It reports whether the input has passed, now or in an earlier layer.
func (c checker) check(in impl.Input, limit time.Duration) bool {
	switch {
	case c.stopped() || !c.inScope(in):
		return false
	case c.hasPassed(in):
		return true
	case c.outOfTime() || !c.affords(in, limit) || !c.oracle.Covers(c.solver.Name, in):
		c.layer.Skipped++
		return false
	}
	c.layer.Cases++
	c.layer.Failure = c.diagnose(c.try(in), checker.try)
	if c.timed() && c.layer.Failure == nil && !c.options.EveryLayer {
		c.passed[fingerprint(in)] = true
	}
	return c.layer.Failure == nil
}

// checkAll checks inputs until one fails, and returns the largest size that passed.
func (c checker) checkAll(inputs []impl.Input, limit time.Duration) (largest int64) {
	for _, in := range inputs {
		if c.check(in, limit) {
			largest = max(largest, c.game.Size(in))
		}
	}
	return largest
}

func (c checker) hasPassed(in impl.Input) bool {
	return len(c.passed) > 0 && c.passed[fingerprint(in)]
}

func fingerprint(in impl.Input) [sha256.Size]byte {
	bytes, _ := binary.Append(nil, binary.LittleEndian, []int64(in)) // numbers always encode
	return sha256.Sum256(bytes)
}

// try calls the solver and judges the result.
func (c checker) try(in impl.Input) *Failure {
	seen, failure := c.call(in, setting{})
	if failure != nil {
		return failure
	}
	return c.judge(seen)
}

var errUnbacked = errors.New("no third opinion backs either result, so the simpler of the two solvers is believed")

// judge returns a failure if the oracle finds the solver's result wrong.
func (c checker) judge(seen observation) *Failure {
	verdict, err := c.oracle.Judge(c.ctx, seen.in, oracle.Evidence{Result: seen.result, By: c.solver.Name})
	if verdict.Truth.By != "" {
		c.report.Judged++
		c.noteReach(&c.report.Reach.CrossChecked, seen.in)
	}
	if err != nil || verdict.Wrong == nil {
		return nil
	}
	failure := &Failure{
		Kind: WrongAnswer, Solver: verdict.Wrong.By, Input: seen.in, priorCalls: seen.priorCalls,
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
func (c checker) dropPeer(failure *Failure) {
	solver, ok := c.oracle.Drop(failure.Solver)
	if !ok || c.report.PeerFailure != nil {
		return
	}
	peer := newChecker(c.ctx, c.game, solver, Options{Seed: c.options.Seed})
	defer peer.caller.Close()
	peer.undiagnosed = c.undiagnosed
	// Only the minimax judges it, so that two faulty solvers cannot send each other in circles.
	peer.oracle = &oracle.Oracle{Game: c.game, ReferenceMoves: minimax.MaxMoves}
	peer.oracle.Game.Solvers, peer.oracle.Game.Checks.References = nil, nil
	if failure.Kind == WrongAnswer && !peer.oracle.Covers(failure.Solver, failure.Input) {
		c.report.PeerFailure = peer.explain(failure)
	} else {
		c.report.PeerFailure = peer.diagnose(failure, checker.try)
	}
}

// realWorkDivisor tells a shortcut from real work: an input counts towards a solver's reach if it
// costs at least this fraction of the hard input of its size.
const realWorkDivisor = 4

// noteReach raises a reach to the size of in, unless only a shortcut lets the solver go so far.
func (c checker) noteReach(reach *int64, in impl.Input) {
	size := c.game.Size(in)
	if size <= *reach {
		return
	}
	if !c.plainRows() && budget.HasEstimate(c.solver) {
		if _, known := c.hardSteps[size]; !known {
			c.hardSteps[size] = c.stepsOfHardInput(size)
		}
		if cost, _ := c.solver.Cost(in); cost.Steps < c.hardSteps[size]/realWorkDivisor {
			return
		}
	}
	*reach = size
}

// stepsOfHardInput returns infinity where the solver refuses it, and zero where the game names none.
func (c checker) stepsOfHardInput(size int64) float64 {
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
