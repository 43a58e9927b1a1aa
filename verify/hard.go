package verify

import (
	"cmp"
	"slices"
	"strings"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/problem/input"
)

// hardInputs checks the game's costly inputs, and random ones of the largest size in reach.
func (c checker) hardInputs() {
	inputs := slices.Clone(c.game.Checks.Hard)
	r, size := newRand(c.seedFor(c.layer.Name)), c.crossReach(c.plan.large())
	for range c.plan.hardDraws {
		if in := c.draw(r, size-1, size); in != nil {
			inputs = append(inputs, in)
		}
	}
	c.layer.Coverage = c.upTo(c.checkAll(inputs, c.plan.hard))
}

// largestInputs is hardInputs under a TimeBudget. It starts with the hardest, which is checked even
// when no time is left: a solver must not pass for having been too slow to get there.
func (c checker) largestInputs() {
	largest := c.crossReach(c.plan.hard)
	stated := slices.Clone(c.game.Checks.Hard)
	slices.SortStableFunc(stated, func(a, b impl.Input) int { return cmp.Compare(c.game.Size(b), c.game.Size(a)) })
	edges := c.edgesAt(largest)
	inputs := slices.Concat(edges[:min(1, len(edges))], stated)
	for _, example := range c.game.Checks.Examples {
		inputs = append(inputs, example.Input)
	}
	c.layer.Coverage = c.upTo(c.checkAll(slices.Concat(inputs, edges, c.edgesAt(largest-1)), c.plan.hard))
	var names []string
	for _, in := range c.game.Checks.Hard {
		if c.hasPassed(in) && !c.game.Row {
			names = append(names, "("+strings.ReplaceAll(input.Format(c.game, in), " ", ",")+")")
		}
	}
	if names != nil {
		c.layer.Coverage += ", with " + strings.Join(names, " ")
	}
}
