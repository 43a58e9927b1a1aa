package verify

import (
	"fmt"
	"slices"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/problem/budget"
	"example.com/solvebench/internal/problem/rows"
)

func (c *checker) statesThresholds() bool {
	return len(c.solver.Variants) > 0 || c.solver.Boundaries != nil
}

// thresholds is the layer for a solver that says where it changes its method. Its variants get the
// exhaustive inputs and random ones, and it and they get the inputs on both sides of each boundary.
func (c *checker) thresholds(layer *Layer) error {
	defer c.preferSecondMethods()()
	boundaries := 0
	if !c.variantsOnSmallInputs(layer) || !c.variantsOnRandomInputs(layer) {
		return nil
	}
	if c.solver.Boundaries != nil {
		for in := range c.solver.Boundaries {
			if !c.solver.Partial && c.inScope(in) && c.refuses(in) {
				layer.Failure = c.refusal(in, "its Boundaries have this input")
				return nil
			}
			settings := c.variantSettings(in, c.plan.largest, boundaries)
			if c.affords(in, c.plan.largest) {
				settings = append(onThreads(threadCounts()[:3]...), settings...)
			}
			if !c.checkVariants(layer, in, settings) {
				return nil
			}
			boundaries++
		}
	}
	layer.Coverage = fmt.Sprintf("%s, and %s at its boundaries",
		display.Counted(len(c.solver.Variants), "variant"), display.Counted(boundaries, "input"))
	return nil
}

func (c *checker) variantsOnSmallInputs(layer *Layer) bool {
	turn := 0
	left := c.plan.exhaustive / 10 // whole sizes while this lasts, and then only cheap inputs
	for in := range c.game.Checks.Enumerate(c.exhaustiveLimits()) {
		limit := c.plan.large()
		if left < 0 && c.options.Effort == Quick {
			break
		} else if left < 0 {
			limit = cheapCase
		}
		settings := c.variantSettings(in, limit, turn)
		if !c.checkVariants(layer, in, settings) {
			return false
		}
		for _, s := range settings {
			cost, _ := budget.Default().Admit(*s.variant, in)
			left -= time.Duration(cost.Steps) + callOverhead
		}
		turn++
	}
	return true
}

func (c *checker) variantsOnRandomInputs(layer *Layer) bool {
	const longest = 3000 // with small thresholds, a longer row only repeats the same steps
	r, limits := newRand(c.seedFor(layer.Name)), c.clip(c.game.Checks.Random)
	build, top := rows.Builder{Rand: r, Low: limits.MinValue, High: limits.MaxValue}, c.crossReach(c.plan.drawn/4)
	if c.plainRows() {
		top = min(top, longest)
	}
	if c.plainRows() && c.options.Effort != Quick {
		for step := range build.Steps(int(max(2, top/3))) {
			if in := c.intoScope(step); in != nil && !c.checkVariants(layer, in, c.variantSettings(in, 2*c.plan.drawn, r.IntN(c.plan.draws))) {
				return false
			}
		}
	}
	for turn := range 4 * c.plan.draws {
		in := c.draw(r, 1, top)
		if in != nil && c.plainRows() && turn%2 == 1 {
			in = c.intoScope(build.Shaped(turn/2, len(in)))
		}
		if in != nil && !c.checkVariants(layer, in, c.variantSettings(in, 2*c.plan.drawn, turn)) {
			return false
		}
	}
	return true
}

// variantSettings gives each variant that affords the input a number of threads, by turns.
func (c *checker) variantSettings(in impl.Input, limit time.Duration, turn int) []setting {
	counts := threadCounts()[:4]
	var settings []setting
	for i, variant := range c.solver.Variants {
		if budget.Of(limit).Allows(variant, in) {
			settings = append(settings, setting{&c.solver.Variants[i], counts[(turn+i)%len(counts)]})
		}
	}
	if len(settings) > 0 { // one of them runs twice, so that its states are compared
		again := settings[turn/len(counts)%len(settings)]
		again.threads = counts[(slices.Index(counts, again.threads)+1)%len(counts)]
		settings = append(settings, again)
	}
	return settings
}

func (c *checker) checkVariants(layer *Layer, in impl.Input, settings []setting) bool {
	switch {
	case !c.inScope(in) || c.refuses(in):
	case len(settings) == 0 || !c.oracle.Covers(c.solver.Name, in):
		layer.Skipped++
	default:
		return c.checkIn(layer, in, settings)
	}
	return c.ctx.Err() == nil
}
