package verify

import (
	"slices"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/problem/budget"
)

// edges checks the edges of ever larger sizes, in steps that a slow solver can still take.
func (c checker) edges() {
	const everySizeUpTo = 32
	for size := range budget.Sizes(everySizeUpTo, c.crossReach(c.plan.hard)) {
		if c.checkAll(c.edgesAt(size), c.plan.hard); c.stopped() {
			return
		}
		if c.layer.Skipped == 0 {
			c.layer.Coverage = "the least and greatest numbers, " + c.upTo(size)
		}
	}
}

// easyInputs picks from the exhaustive range what even the simplest solver settles at once, such
// as a target out of reach: cheap at any size, and often forgotten.
func (c checker) easyInputs() {
	if c.game.Row || len(c.game.Solvers) == 0 {
		return
	}
	for in := range c.game.Checks.Enumerate(c.exhaustiveLimits()) {
		if budget.Of(100*time.Microsecond).Allows(c.game.Solvers[0], in) {
			c.check(in, c.plan.hard)
		}
	}
}

// edgesAt returns a hard input of about the given size, and then those at the ends of the range.
func (c checker) edgesAt(size int64) []impl.Input {
	if size < 1 {
		return nil
	}
	var edges []impl.Input
	if hard, ok := budget.HardInput(c.game, size); ok {
		edges = append(edges, hard)
	}
	limits, r := c.randomLimits(), newRand(c.seedFor("edges")+size)
	low, high := limits.MinValue, limits.MaxValue
	if c.plainRows() {
		edges = append(edges, c.draw(r, size, size))
		for _, pattern := range []impl.Input{{high}, {low}, {low, high}, {high, low}, {low, low, low, high, high, high}} {
			edges = append(edges, slices.Repeat(pattern, int(size)/len(pattern)+1)[:size])
		}
		edges = append(edges, c.closeGame(r, c.draw(r, size, size)))
	} else if c.game.Row {
		edges = append(edges, c.draw(r, size, size))
	} else {
		for _, value := range []int64{low, low + 1, high} {
			edges = append(edges, append(impl.Input{size}, slices.Repeat(impl.Input{value}, len(c.game.Params)-1)...))
		}
	}
	for i, in := range edges {
		edges[i] = c.intoScope(in)
	}
	return slices.DeleteFunc(edges, func(in impl.Input) bool { return in == nil })
}
