package verify

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"slices"
	"strings"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/problem/budget"
	"example.com/solvebench/internal/problem/input"
)

// This file holds the stages for a solver whose speed only the clock can tell.

func fingerprint(in impl.Input) [sha256.Size]byte {
	bytes, _ := binary.Append(nil, binary.LittleEndian, []int64(in)) // numbers always encode
	return sha256.Sum256(bytes)
}

func (c *checker) remember(in impl.Input, layer *Layer) {
	if c.timed() && layer.Failure == nil && !c.options.EveryLayer {
		c.passed[fingerprint(in)] = true
	}
}

func (c *checker) hasPassed(in impl.Input) bool {
	return len(c.passed) > 0 && c.passed[fingerprint(in)]
}

// postpones tells whether an example is so large that it must wait for the hard inputs.
func (c *checker) postpones(example impl.Input) bool {
	return c.timed() && c.game.Size(example) > c.smallSize()
}

// smallSize is a size that even a search without a memo manages.
func (c *checker) smallSize() int64 {
	return min(c.referenceReach(), 16)
}

func (c *checker) smallestInputs(layer *Layer) error {
	for in := range c.game.Checks.Enumerate(c.exhaustiveLimits()) {
		if c.outOfTime(layer) || !c.check(layer, in, c.plan.hard) {
			break
		}
	}
	return nil
}

// easyInputs picks from the exhaustive range what even the simplest solver settles at once, such
// as a target out of reach: cheap at any size, and often forgotten.
func (c *checker) easyInputs(layer *Layer) error {
	if c.game.Row || len(c.game.Solvers) == 0 {
		return nil
	}
	easy := budget.Of(100 * time.Microsecond)
	for in := range c.game.Checks.Enumerate(c.exhaustiveLimits()) {
		if easy.Allows(c.game.Solvers[0], in) && !c.check(layer, in, c.plan.hard) {
			break
		}
	}
	return nil
}

// remainingInputs also counts what the other layers have covered of the exhaustive range.
func (c *checker) remainingInputs(layer *Layer) error {
	limits := c.exhaustiveLimits()
	c.report.Reach.Enumerated, c.report.Reach.Exhaustive = limits, limits.MaxSize
	layer.Skipped = 0
	total := 0
	for in := range c.game.Checks.Enumerate(limits) {
		if !c.check(layer, in, c.plan.hard) {
			return nil
		}
		if c.inScope(in) {
			total++
		}
		if layer.Skipped > 0 {
			c.report.Reach.Exhaustive = min(c.report.Reach.Exhaustive, c.game.Size(in)-1)
		}
	}
	layer.Coverage = c.describeExhaustive(total-layer.Skipped, layer.Skipped, limits)
	return nil
}

// largestInputs starts with the hardest, which is checked even when no time is left: a solver
// must not pass for having been too slow to get there.
func (c *checker) largestInputs(layer *Layer) error {
	largest := c.crossReach(c.plan.hard)
	stated := slices.Clone(c.game.Checks.Hard)
	slices.SortStableFunc(stated, func(a, b impl.Input) int { return cmp.Compare(c.game.Size(b), c.game.Size(a)) })
	edges := c.edgesAt(largest)
	inputs := slices.Concat(edges[:min(1, len(edges))], stated)
	for _, example := range c.game.Checks.Examples {
		inputs = append(inputs, example.Input)
	}
	var reached int64
	for _, in := range slices.Concat(inputs, edges, c.edgesAt(largest-1)) {
		if !c.check(layer, in, c.plan.hard) {
			return nil
		}
		if c.hasPassed(in) {
			reached = max(reached, c.game.Size(in))
		}
	}
	layer.Coverage = c.upTo(reached)
	var names []string
	for _, in := range c.game.Checks.Hard {
		if c.hasPassed(in) && !c.game.Row {
			names = append(names, "("+strings.ReplaceAll(input.Format(c.game, in), " ", ",")+")")
		}
	}
	if names != nil {
		layer.Coverage += ", with " + strings.Join(names, " ")
	}
	return nil
}
