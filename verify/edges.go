package verify

import (
	"slices"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/problem/budget"
)

// edges checks the edges of ever larger sizes, in steps that a slow solver can still take.
func (c *checker) edges(layer *Layer) error {
	const everySizeUpTo = 32
	for size := range budget.Sizes(everySizeUpTo, c.crossReach(c.plan.hard)) {
		for _, in := range c.edgesAt(size) {
			if !c.check(layer, in, c.plan.hard) {
				return nil
			}
		}
		if layer.Skipped == 0 {
			layer.Coverage = "the least and greatest numbers, " + c.upTo(size)
		}
	}
	return nil
}

// edgesAt returns a hard input of about the given size, and then those at the ends of the range.
func (c *checker) edgesAt(size int64) []impl.Input {
	if size < 1 {
		return nil
	}
	var edges []impl.Input
	if hard, ok := budget.HardInput(c.game, size); ok {
		edges = append(edges, hard)
	}
	limits, r := c.clip(c.game.Checks.Random), newRand(c.seedFor("edges")+size)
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

// intoScope mends the parity of a row's length or sum where the scope or the solver needs it. It
// returns nil for an input that the solver still does not take.
func (c *checker) intoScope(in impl.Input) impl.Input {
	acceptable := func(in impl.Input) bool { return c.inScope(in) && !c.refuses(in) }
	if len(in) > 0 && acceptable(in) {
		return in
	}
	mended := slices.Clone(in)
	for length := len(in); c.plainRows() && length >= max(1, len(in)-1); length-- {
		for _, change := range []int64{0, -1, 1} {
			if mended[length-1] = in[length-1] + change; acceptable(mended[:length]) {
				return mended[:length]
			}
		}
	}
	return nil
}
