package verify

import (
	"fmt"
	"slices"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/problem/budget"
)

func (c checker) statesThresholds() bool {
	return len(c.solver.Variants) > 0 || c.solver.Boundaries != nil
}

// thresholds is the layer for a solver that says where it changes its method. Its variants get the
// exhaustive inputs and random ones, and it and they get the inputs on both sides of each boundary.
func (c checker) thresholds() {
	c = c.preferringSecondMethods()
	c.variantsOnSmallInputs()
	c.variantsOnRandomInputs()
	inputs := 0
	if c.solver.Boundaries != nil {
		inputs = c.boundaries()
	}
	c.layer.Coverage = fmt.Sprintf("%s, and %s at its boundaries",
		display.Counted(len(c.solver.Variants), "variant"), display.Counted(inputs, "input"))
}

func (c checker) variantsOnSmallInputs() {
	turn := 0
	left := c.plan.exhaustive / 10 // any input while this lasts, and then only cheap ones
	for in := range c.game.Checks.Enumerate(c.exhaustiveLimits()) {
		if c.stopped() || left < 0 && c.options.Effort == Quick {
			break
		}
		limit := c.plan.large()
		if left < 0 {
			limit = cheapCase
		}
		settings := c.variantSettings(in, limit, turn)
		c.checkVariants(in, settings)
		for _, s := range settings {
			cost, _ := budget.Default().Admit(*s.variant, in)
			left -= time.Duration(cost.Steps) + callOverhead
		}
		turn++
	}
}

func (c checker) variantsOnRandomInputs() {
	const longest = 3000 // with small thresholds, a longer row only repeats the same steps
	r := newRand(c.seedFor(c.layer.Name))
	build, top := c.rowBuilder(r), c.crossReach(c.plan.drawn/4)
	if c.plainRows() {
		top = min(top, longest)
	}
	if c.plainRows() && c.options.Effort != Quick {
		for step := range build.Steps(int(max(2, top/3))) {
			if in := c.intoScope(step); in != nil {
				c.checkVariants(in, c.variantSettings(in, 2*c.plan.drawn, r.IntN(c.plan.draws)))
			}
		}
	}
	for turn := 0; turn < 4*c.plan.draws && !c.stopped(); turn++ {
		in := c.draw(r, 1, top)
		if in != nil && c.plainRows() && turn%2 == 1 {
			in = c.intoScope(build.Shaped(turn/2, len(in)))
		}
		if in != nil {
			c.checkVariants(in, c.variantSettings(in, 2*c.plan.drawn, turn))
		}
	}
}

// boundaries checks the solver and its variants on its Boundaries, and returns their number.
func (c checker) boundaries() (inputs int) {
	for in := range c.solver.Boundaries {
		if c.stopped() {
			break
		}
		if !c.solver.Partial && c.inScope(in) && c.refuses(in) {
			c.layer.Failure = c.refusal(in, "its Boundaries have this input")
			break
		}
		settings := c.variantSettings(in, c.plan.largest, inputs)
		if c.affords(in, c.plan.largest) {
			settings = append(onThreads(threadCounts[:3]...), settings...)
		}
		c.checkVariants(in, settings)
		inputs++
	}
	return inputs
}

// variantSettings gives each variant that affords the input a number of threads, by turns.
func (c checker) variantSettings(in impl.Input, limit time.Duration, turn int) []setting {
	counts := threadCounts[:4]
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

func (c checker) checkVariants(in impl.Input, settings []setting) {
	switch {
	case c.stopped() || !c.inScope(in) || c.refuses(in):
	case len(settings) == 0 || !c.oracle.Covers(c.solver.Name, in):
		c.layer.Skipped++
	default:
		c.checkIn(in, settings)
	}
}
