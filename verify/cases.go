package verify

import (
	"cmp"
	"fmt"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/problem/budget"
	"example.com/solvebench/internal/problem/corpus"
	"example.com/solvebench/internal/problem/minimax"
	"example.com/solvebench/internal/problem/oracle"
)

func (c *checker) examples(layer *Layer) error {
	for _, example := range c.game.Checks.Examples {
		switch {
		case !c.inScope(example.Input) || c.postpones(example.Input):
		case !c.affords(example.Input, c.plan.example()):
			layer.Skipped++
		default:
			layer.Cases++
			example.Source = "the game's examples"
			if layer.Failure = c.checkCase(example); layer.Failure != nil {
				return nil
			}
		}
	}
	return nil
}

func (c *checker) fuzzCorpus(layer *Layer) error {
	inputs, err := corpus.Inputs(c.game)
	for _, in := range inputs {
		if !c.check(layer, in, c.plan.corpus()) {
			break
		}
	}
	return err
}

func (c *checker) givenCases(layer *Layer) error {
	for i, given := range c.options.Cases {
		judged := given.Answer != "" || given.Value != nil || c.oracle.Covers(c.solver.Name, given.Input)
		takes := c.takes(given.Input)
		switch {
		case takes && judged:
			layer.Cases++
			layer.Failure = c.checkCase(given)
		case takes: // the laws can show a result wrong, though not right
			layer.Failure = c.checkLaws(given.Input)
		}
		if layer.Failure != nil || c.ctx.Err() != nil {
			break
		}
		if !takes || !judged {
			layer.Skipped++
			c.report.Unchecked = append(c.report.Unchecked, i)
		}
	}
	return nil
}

func (c *checker) takes(in impl.Input) bool {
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
func (c *checker) checkCase(given impl.Case) *Failure {
	in := given.Input
	result, failure := c.call(in, impl.Options{})
	if failure == nil {
		failure = c.judge(in, result, len(c.history)-1)
	}
	if failure != nil {
		return c.diagnose(failure, c.try)
	}
	want, stated := oracle.Expected(given)
	if !stated {
		return nil
	}
	c.report.Judged++
	if oracle.Agree(c.game, in, result, want) {
		return nil
	}
	failure = &Failure{
		Kind: WrongAnswer, Solver: c.solver.Name, Input: in,
		Got: &result, Want: &want, Witness: cmp.Or(given.Source, "the case"),
	}
	// Solvers may share a mistake, so only the minimax can overrule a case.
	if truth, ok := c.oracle.AskMinimax(c.ctx, in, minimax.MaxMoves); ok && oracle.Agree(c.game, in, truth.Result, result) {
		failure.Kind, failure.Err = WrongCase, fmt.Errorf("%s agrees with the solver, so mend the case", truth.By)
	}
	return c.explain(failure)
}
