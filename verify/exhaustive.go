package verify

import (
	"fmt"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/problem/budget"
	"example.com/solvebench/internal/problem/input"
)

const (
	// cheapCase is what a case may cost once the budget of an exhaustive check is spent.
	cheapCase = 20 * time.Microsecond
	// callOverhead is what calling and judging add to the cost of any case.
	callOverhead = 20 * time.Microsecond
)

// exhaustive checks whole sizes while its budget lasts, and past that only what costs little.
func (c *checker) exhaustive(layer *Layer) error {
	limits := c.exhaustiveLimits()
	c.report.Reach.Enumerated = limits
	left, refused := float64(c.plan.exhaustive), 0
	for size := limits.MinSize; size <= limits.MaxSize; size++ {
		var inputs []impl.Input
		ofSize := limits
		ofSize.MinSize, ofSize.MaxSize = size, size
		for in := range c.game.Checks.Enumerate(ofSize) {
			if left >= 0 {
				cost, _ := budget.Default().Admit(c.solver, in)
				left -= cost.Steps + float64(callOverhead)
			}
			inputs = append(inputs, in)
		}
		limit := c.plan.exhaustive
		if left < 0 {
			limit = cheapCase
		}
		if left < 0 && c.options.Effort == Quick {
			layer.Skipped += len(inputs)
			continue
		}
		for _, in := range inputs {
			skipped := layer.Skipped
			if !c.check(layer, in, limit) {
				return nil
			}
			if layer.Skipped > skipped && c.refuses(in) {
				refused++
			}
		}
		if layer.Skipped == refused && layer.Cases > 0 {
			c.report.Reach.Exhaustive = size
		}
	}
	layer.Coverage = c.describeExhaustive(layer.Cases, layer.Skipped, limits)
	return nil
}

func (c *checker) exhaustiveLimits() impl.Limits {
	limits := c.game.Checks.Exhaustive
	if c.options.Effort == Deep {
		limits = c.game.Checks.Deep
	}
	if c.options.LeetCodeOnly && c.game.Row {
		// The alphabet moves into range, and keeps its size.
		lift := max(0, c.game.LeetCode.Limits.MinValue-limits.MinValue)
		limits.MinValue, limits.MaxValue = limits.MinValue+lift, limits.MaxValue+lift
	}
	return c.clip(limits)
}

func (c *checker) clip(limits impl.Limits) impl.Limits {
	if !c.options.LeetCodeOnly {
		return limits
	}
	promised := c.game.LeetCode.Limits
	return impl.Limits{
		MinSize: max(limits.MinSize, promised.MinSize), MaxSize: min(limits.MaxSize, promised.MaxSize),
		MinValue: max(limits.MinValue, promised.MinValue), MaxValue: min(limits.MaxValue, promised.MaxValue),
	}
}

func (c *checker) describeExhaustive(checked, skipped int, limits impl.Limits) string {
	if skipped == 0 {
		return "all inputs with " + input.Limits(c.game, limits)
	}
	return fmt.Sprintf("%s of the %s inputs with %s, complete up to %s = %s", display.Count(checked),
		display.Count(checked+skipped), input.Limits(c.game, limits), c.game.SizeName, display.Count(c.report.Reach.Exhaustive))
}
