package verify

import (
	"fmt"
	"slices"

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

func (c *checker) properties(layer *Layer) error {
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
		if err := c.forAll(layer, property); err != nil || layer.Failure != nil {
			return err
		}
	}
	layer.Coverage = "cross-checked " + c.upTo(c.report.Reach.CrossChecked)
	if reach := c.report.Reach.Laws; reach > 0 {
		layer.Coverage += fmt.Sprintf(", held to %s up to %s", display.Counted(len(c.game.Checks.Laws), "law"), display.Count(reach))
	}
	return nil
}

// drawnInput hides an input from gopter, which formats every argument, even of a passing case.
type drawnInput impl.Input

func (drawnInput) String() string { return "a drawn input" }

// forAll tries a property on inputs of growing size.
func (c *checker) forAll(layer *Layer, property property) error {
	const maxK = 1000
	parameters := gopter.DefaultTestParametersWithSeed(c.seedFor(property.name))
	parameters.MinSuccessfulTests = c.plan.draws
	inputs := func(drawing *gopter.GenParameters) *gopter.GenResult {
		r, high := newRand(drawing.NextInt64()), property.maxSize
		switch percent := drawing.MaxSize; {
		case percent < 20:
			high = min(high, 4+int64(percent))
		case r.IntN(10) == 0 && !c.plainRows(): // a large input may be easy
			high = c.largestSize()
		}
		return gopter.NewGenResult(drawnInput(c.draw(r, 1, high)), gopter.NoShrinker)
	}
	// Shrinking is left to diagnose, which serves every layer.
	result := prop.ForAllNoShrink(func(drawn drawnInput, k int64) bool {
		in := impl.Input(drawn)
		if in == nil || c.outOfTime(layer) || c.ctx.Err() != nil {
			layer.Skipped++
			return true
		}
		failure, checked := property.check(in, k)
		if !checked {
			layer.Skipped++
			return true
		}
		layer.Cases++
		layer.Failure = failure
		return failure == nil
	}, gopter.Gen(inputs), gen.OneGenOf(gen.Int64Range(-3, 3), gen.Int64Range(-maxK, maxK))).Check(parameters)
	if result.Error != nil {
		return fmt.Errorf("the check %q of %s is broken: %w", property.name, c.game.Name, result.Error)
	}
	return nil
}

func (c *checker) crossCheck(in impl.Input, _ int64) (*Failure, bool) {
	if !c.affords(in, 2*c.plan.drawn) || !c.coversCheaply(in) {
		return nil, false
	}
	result, failure := c.call(in, impl.Options{})
	if failure == nil {
		c.report.Answers[c.game.AnswerOf(in, result)]++
		failure = c.judge(in, result, len(c.history)-1)
	}
	return c.diagnose(failure, c.try), true
}

func (c *checker) coversCheaply(in impl.Input) bool {
	limits := c.oracle.PeerBudget
	if budget.HasEstimate(c.solver) {
		limits.Time = 2 * c.plan.drawn
	}
	return c.oracle.CoversWithin(limits, c.solver.Name, in)
}

// hardInputs checks the game's costly inputs, and random ones of the largest size in reach.
func (c *checker) hardInputs(layer *Layer) error {
	inputs := slices.Clone(c.game.Checks.Hard)
	r, size := newRand(c.seedFor(layer.Name)), c.crossReach(c.plan.large())
	for range c.plan.hardDraws {
		if in := c.draw(r, size-1, size); in != nil {
			inputs = append(inputs, in)
		}
	}
	var largest int64
	for _, in := range inputs {
		before := layer.Cases
		if !c.check(layer, in, c.plan.hard) {
			return nil
		}
		if layer.Cases > before {
			largest = max(largest, c.game.Size(in))
		}
	}
	layer.Coverage = c.upTo(largest)
	return nil
}
