package verify

import (
	"fmt"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/problem/budget"
)

// property is something that must hold for random inputs up to a size.
type property struct {
	name    string
	maxSize int64
	// check returns false for an input that it had to skip.
	check func(in impl.Input, k int64) (*Failure, bool)
}

// properties checks random inputs against the minimax, against other solvers, and against each law.
func (c checker) properties() {
	own := c.reach(c.plan.drawn)
	properties := []property{
		{"agrees with the reference", min(own, c.referenceReach()), c.crossCheck},
		{"agrees with other solvers", c.crossReach(c.plan.drawn), c.crossCheck},
	}
	for _, law := range c.game.Checks.Laws {
		properties = append(properties, property{law.Name, own, func(in impl.Input, k int64) (*Failure, bool) {
			return c.checkLaw(law, in, k, 2*c.plan.drawn)
		}})
	}
	for _, property := range properties {
		if c.forAll(property); c.stopped() {
			return
		}
	}
	c.layer.Coverage = "cross-checked " + c.upTo(c.report.Reach.CrossChecked)
	if reach := c.report.Reach.Laws; reach > 0 {
		c.layer.Coverage += fmt.Sprintf(", held to %s up to %s", display.Counted(len(c.game.Checks.Laws), "law"), display.Count(reach))
	}
}

// drawnInput hides an input from gopter, which formats every argument, even of a passing case.
type drawnInput impl.Input

func (drawnInput) String() string { return "a drawn input" }

// forAll tries a property on inputs of growing size.
func (c checker) forAll(property property) {
	const maxK = 1000
	parameters := gopter.DefaultTestParametersWithSeed(c.seedFor(property.name))
	parameters.MinSuccessfulTests = c.plan.draws
	inputs := func(drawing *gopter.GenParameters) *gopter.GenResult {
		r, high := newRand(drawing.NextInt64()), property.maxSize
		switch percent := drawing.MaxSize; {
		case percent < 20:
			high = min(high, 4+int64(percent))
		case r.IntN(10) == 0 && !c.plainRows(): // a large input may be easy
			high = c.randomLimits().MaxSize
		}
		return gopter.NewGenResult(drawnInput(c.draw(r, 1, high)), gopter.NoShrinker)
	}
	// Shrinking is left to diagnose, which serves every layer.
	result := prop.ForAllNoShrink(func(drawn drawnInput, k int64) bool {
		in := impl.Input(drawn)
		if in == nil || c.outOfTime() || c.ctx.Err() != nil {
			c.layer.Skipped++
			return true
		}
		failure, checked := property.check(in, k)
		if !checked {
			c.layer.Skipped++
			return true
		}
		c.layer.Cases++
		c.layer.Failure = failure
		return failure == nil
	}, gopter.Gen(inputs), gen.OneGenOf(gen.Int64Range(-3, 3), gen.Int64Range(-maxK, maxK))).Check(parameters)
	if result.Error != nil {
		c.err = fmt.Errorf("the check %q of %s is broken: %w", property.name, c.game.Name, result.Error)
	}
}

func (c checker) crossCheck(in impl.Input, _ int64) (*Failure, bool) {
	if !c.affords(in, 2*c.plan.drawn) || !c.coversCheaply(in) {
		return nil, false
	}
	seen, failure := c.call(in, setting{})
	if failure == nil {
		c.report.Answers[c.game.AnswerOf(in, seen.result)]++
		failure = c.judge(seen)
	}
	return c.diagnose(failure, checker.try), true
}

func (c checker) coversCheaply(in impl.Input) bool {
	limits := c.oracle.PeerBudget
	if budget.HasEstimate(c.solver) {
		limits.Time = 2 * c.plan.drawn
	}
	return c.oracle.CoversWithin(limits, c.solver.Name, in)
}
