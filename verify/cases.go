package verify

import (
	"cmp"
	"fmt"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/problem/budget"
	"example.com/solvebench/internal/problem/minimax"
	"example.com/solvebench/internal/problem/oracle"
)

func (c checker) examples() {
	for _, example := range c.game.Checks.Examples {
		switch {
		case c.stopped() || !c.inScope(example.Input):
		case c.timed() && c.game.Size(example.Input) > c.smallSize(): // it waits for the hard inputs
		case !c.affords(example.Input, c.plan.example()):
			c.layer.Skipped++
		default:
			c.layer.Cases++
			example.Source = "the game's examples"
			c.layer.Failure = c.checkCase(example)
		}
	}
}

func (c checker) givenCases() {
	for i, given := range c.options.Cases {
		judged := given.Answer != "" || given.Value != nil || c.oracle.Covers(c.solver.Name, given.Input)
		takes := c.takes(given.Input)
		switch {
		case takes && judged:
			c.layer.Cases++
			c.layer.Failure = c.checkCase(given)
		case takes: // the laws can show a result wrong, though not right
			c.layer.Failure = c.checkLaws(given.Input)
		}
		if c.stopped() {
			break
		}
		if !takes || !judged {
			c.layer.Skipped++
			c.report.Unchecked = append(c.report.Unchecked, i)
		}
	}
}

// takes reports whether the solver gets a given case: see [Options.MaxCost].
func (c checker) takes(in impl.Input) bool {
	if most := c.options.MaxCost; most != (impl.Cost{}) {
		return budget.UpTo(most).Allows(c.solver, in)
	}
	if c.affords(in, time.Second) {
		return true
	}
	best, err := budget.Default().Choose(c.game, in)
	return err == nil && best.Name == c.solver.Name
}

// checkCase asks the oracle before the case, since the oracle can shrink a failure and often
// knows the value where the case has only the answer.
func (c checker) checkCase(given impl.Case) *Failure {
	in := given.Input
	seen, failure := c.call(in, setting{})
	if failure == nil {
		failure = c.judge(seen)
	}
	if failure != nil {
		return c.diagnose(failure, checker.try)
	}
	want, stated := oracle.Expected(given)
	if !stated {
		return nil
	}
	c.report.Judged++
	if oracle.Agree(c.game, in, seen.result, want) {
		return nil
	}
	failure = &Failure{
		Kind: WrongAnswer, Solver: c.solver.Name, Input: in,
		Got: &seen.result, Want: &want, Witness: cmp.Or(given.Source, "the case"),
	}
	// Solvers may share a mistake, so only the minimax can overrule a case.
	if truth, ok := c.oracle.AskMinimax(c.ctx, in, minimax.MaxMoves); ok && oracle.Agree(c.game, in, truth.Result, seen.result) {
		failure.Kind, failure.Err = WrongCase, fmt.Errorf("%s agrees with the solver, so mend the case", truth.By)
	}
	return c.explain(failure)
}
