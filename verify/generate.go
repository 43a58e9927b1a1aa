package verify

import (
	"hash/fnv"
	"math/rand/v2"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/problem/budget"
)

// seedFor gives each property a stream of its own, so that adding one leaves the others alone.
func (c *checker) seedFor(name string) int64 {
	hash := fnv.New64a()
	hash.Write([]byte(c.game.Name + "/" + name))
	return int64(hash.Sum64()) ^ c.options.Seed
}

func newRand(seed int64) *rand.Rand {
	return rand.New(rand.NewPCG(uint64(seed), 0))
}

// draw returns an input that the solver takes, of a size from low to high, or nil if it finds none.
func (c *checker) draw(r *rand.Rand, low, high int64) impl.Input {
	limits := c.clip(c.game.Checks.Random)
	limits.MaxSize = min(max(high, limits.MinSize), limits.MaxSize)
	limits.MinSize = min(max(low, limits.MinSize), limits.MaxSize)
	for range 100 {
		if in := c.intoScope(c.game.Checks.Generate(r, limits)); in != nil {
			return in
		}
	}
	return nil
}

func (c *checker) largestSize() int64 {
	return c.clip(c.game.Checks.Random).MaxSize
}

// reach is the largest size at which the solver stays within limit.
func (c *checker) reach(limit time.Duration) int64 {
	return budget.Of(limit).Reach(c.game, c.solver, c.largestSize())
}

// crossReach is the largest size at which a reference or another solver does so too.
func (c *checker) crossReach(limit time.Duration) int64 {
	return c.judgedReach(c.reach(limit), limit)
}

// judgedReach is the largest size up to most that a reference or another solver takes within limit.
func (c *checker) judgedReach(most int64, limit time.Duration) (reach int64) {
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

// referenceReach is the largest size that the minimax takes as a matter of course.
func (c *checker) referenceReach() int64 {
	return budget.Of(time.Duration(c.plan.referenceMoves)).ReachOf(c.game, budget.MinimaxMoves(c.game), c.largestSize())
}
