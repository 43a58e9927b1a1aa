package verify

import (
	"fmt"
	"slices"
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
func (c checker) exhaustive() {
	limits := c.exhaustiveLimits()
	c.report.Reach.Enumerated = limits
	left, refused := float64(c.plan.exhaustive), 0
	for size := limits.MinSize; size <= limits.MaxSize; size++ {
		ofSize := limits
		ofSize.MinSize, ofSize.MaxSize = size, size
		inputs := slices.Collect(c.game.Checks.Enumerate(ofSize))
		for i := 0; i < len(inputs) && left >= 0; i++ {
			cost, _ := budget.Default().Admit(c.solver, inputs[i])
			left -= cost.Steps + float64(callOverhead)
		}
		limit := c.plan.exhaustive
		if left < 0 {
			limit = cheapCase
		}
		if left < 0 && c.options.Effort == Quick {
			c.layer.Skipped += len(inputs)
			continue
		}
		for _, in := range inputs {
			skipped := c.layer.Skipped
			if c.check(in, limit); c.stopped() {
				return
			}
			if c.layer.Skipped > skipped && c.refuses(in) {
				refused++
			}
		}
		if c.layer.Skipped == refused && c.layer.Cases > 0 {
			c.report.Reach.Exhaustive = size
		}
	}
	c.describeExhaustive(c.layer.Cases)
}

// smallestInputs starts on the exhaustive range, for as long as its share of the time lasts.
func (c checker) smallestInputs() {
	for in := range c.game.Checks.Enumerate(c.exhaustiveLimits()) {
		if c.outOfTime() || c.stopped() {
			break
		}
		c.check(in, c.plan.hard)
	}
}

// remainingInputs checks the rest of the exhaustive range, and counts what all layers covered of it.
func (c checker) remainingInputs() {
	limits := c.exhaustiveLimits()
	c.report.Reach.Enumerated, c.report.Reach.Exhaustive = limits, limits.MaxSize
	c.layer.Skipped = 0
	checked := 0
	for in := range c.game.Checks.Enumerate(limits) {
		if c.check(in, c.plan.hard) {
			checked++
		}
		if c.stopped() {
			return
		}
		if c.layer.Skipped > 0 {
			c.report.Reach.Exhaustive = min(c.report.Reach.Exhaustive, c.game.Size(in)-1)
		}
	}
	c.describeExhaustive(checked)
}

func (c checker) exhaustiveLimits() impl.Limits {
	limits := c.game.Checks.Exhaustive
	if c.options.Effort == Deep {
		limits = c.game.Checks.Deep
	}
	if c.options.LeetCodeOnly && c.game.Row {
		// The values move into LeetCode's range, and stay as many.
		lift := max(0, c.game.LeetCode.Limits.MinValue-limits.MinValue)
		limits.MinValue, limits.MaxValue = limits.MinValue+lift, limits.MaxValue+lift
	}
	return c.clip(limits)
}

func (c checker) describeExhaustive(checked int) {
	scope := input.Limits(c.game, c.report.Reach.Enumerated)
	c.layer.Coverage = "all inputs with " + scope
	if c.layer.Skipped > 0 {
		c.layer.Coverage = fmt.Sprintf("%s of the %s inputs with %s, complete up to %s = %s", display.Count(checked),
			display.Count(checked+c.layer.Skipped), scope, c.game.SizeName, display.Count(c.report.Reach.Exhaustive))
	}
}
