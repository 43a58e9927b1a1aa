package verify

import (
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/gamekit"
	"example.com/solvebench/internal/problem/budget"
)

// seedFor gives each layer and property a seed of its own, so that adding one leaves the others alone.
func (c checker) seedFor(name string) int64 {
	hash := fnv.New64a()
	hash.Write([]byte(c.game.Name + "/" + name))
	return int64(hash.Sum64()) ^ c.options.Seed
}

func newRand(seed int64) *rand.Rand {
	return rand.New(rand.NewPCG(uint64(seed), 0))
}

// clip narrows limits to LeetCode's, for a solver that is held only to those.
func (c checker) clip(limits impl.Limits) impl.Limits {
	if !c.options.LeetCodeOnly {
		return limits
	}
	promised := c.game.LeetCode.Limits
	return impl.Limits{
		MinSize: max(limits.MinSize, promised.MinSize), MaxSize: min(limits.MaxSize, promised.MaxSize),
		MinValue: max(limits.MinValue, promised.MinValue), MaxValue: min(limits.MaxValue, promised.MaxValue),
	}
}

func (c checker) randomLimits() impl.Limits { return c.clip(c.game.Checks.Random) }

// plainRows reports whether an input is a row and nothing else, so that any row can be tried.
func (c checker) plainRows() bool { return c.game.Row && len(c.game.Params) == 1 }

func (c checker) rowBuilder(r *rand.Rand) gamekit.RowBuilder {
	limits := c.randomLimits()
	return gamekit.RowBuilder{Rand: r, Low: limits.MinValue, High: limits.MaxValue}
}

// draw returns an input that the solver takes, of a size from low to high, or nil if it finds none.
func (c checker) draw(r *rand.Rand, low, high int64) impl.Input {
	limits := c.randomLimits()
	limits.MaxSize = min(max(high, limits.MinSize), limits.MaxSize)
	limits.MinSize = min(max(low, limits.MinSize), limits.MaxSize)
	for range 100 {
		if in := c.intoScope(c.game.Checks.Generate(r, limits)); in != nil {
			return in
		}
	}
	return nil
}

// intoScope returns an input that the solver takes: this one, or a row with the parity of its length
// or sum changed. It returns nil if there is none.
func (c checker) intoScope(in impl.Input) impl.Input {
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

// reach returns the largest size at which the solver stays within limit.
func (c checker) reach(limit time.Duration) int64 {
	return budget.Of(limit).Reach(c.game, c.solver, c.randomLimits().MaxSize)
}

// crossReach returns the largest size at which a reference or another solver does so too.
func (c checker) crossReach(limit time.Duration) int64 {
	return c.judgedReach(c.reach(limit), limit)
}

// judgedReach returns the largest size up to most that a reference or another solver takes within limit.
func (c checker) judgedReach(most int64, limit time.Duration) (reach int64) {
	if !budget.HasEstimate(c.solver) {
		limit = c.plan.hard // it must be tried on all that it has been promised
	}
	witnesses := c.oracle.Witnesses(c.solver.Name)
	if len(witnesses) == 0 {
		return min(most, c.referenceReach())
	}
	for _, witness := range witnesses {
		if reach < most {
			reach = max(reach, budget.Of(limit).Reach(c.game, witness, most))
		}
	}
	return reach
}

// referenceReach returns the largest size at which the minimax judges every result.
func (c checker) referenceReach() int64 {
	return budget.Of(time.Duration(c.plan.referenceMoves)).ReachOf(c.game, budget.MinimaxMoves(c.game), c.randomLimits().MaxSize)
}

// smallSize returns a size that even a search without a memo manages.
func (c checker) smallSize() int64 { return min(c.referenceReach(), 16) }

// upTo describes the largest size that a layer reached.
func (c checker) upTo(size int64) string {
	if size == 0 {
		return ""
	}
	return fmt.Sprintf("up to %s = %s", c.game.SizeName, display.Count(size))
}
