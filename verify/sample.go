package verify

import (
	"math/rand/v2"
	"slices"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/problem/budget"
)

// sampleSmall draws many inputs, since a bare true or false is right half the time by chance.
func (c checker) sampleSmall() { c.sample("small", 60*c.plan.draws, c.smallSize()) }

func (c checker) sampleAnySize() { c.sample("any size", 10*c.plan.draws, c.crossReach(c.plan.hard)) }

// sample checks random inputs while the time lasts. Every other one is made a close game.
func (c checker) sample(name string, draws int, maxSize int64) {
	r := newRand(c.seedFor("sample of " + name))
	var largest int64
	for i := 0; i < draws && !c.outOfTime() && !c.stopped(); i++ {
		in := c.draw(r, 1, maxSize)
		if i%2 == 1 {
			in = c.closeGame(r, in)
		}
		if in != nil && !c.hasPassed(in) && c.check(in, c.plan.hard) && c.game.Size(in) > largest {
			largest = c.game.Size(in)
			c.layer.Coverage = "random inputs " + c.upTo(largest)
		}
	}
}

// closeGame changes a few numbers of a row so that its value is near zero. There, a small error
// in the value changes an answer that tells only who wins.
func (c checker) closeGame(r *rand.Rand, row impl.Input) impl.Input {
	const steps = 16
	if row == nil || !c.plainRows() || !c.game.Scored || c.game.Answers == nil {
		return row
	}
	guide, err := budget.Of(c.plan.drawn).Choose(c.game, row)
	if err != nil {
		return row
	}
	target, limits := r.Int64N(3)-1, c.randomLimits()
	miss := func(row impl.Input) int64 {
		result, _ := guide.Solve(c.ctx, row, impl.Options{}) // a poor guide only makes the game less close
		return max(result.Value-target, target-result.Value)
	}
	for step, off := 0, miss(row); step < steps && off > 0; step++ {
		changed, place := slices.Clone(row), r.IntN(len(row))
		changed[place] = min(max(row[place]+off*(2*r.Int64N(2)-1), limits.MinValue), limits.MaxValue)
		if !c.inScope(changed) || !budget.Of(c.plan.hard).Allows(guide, changed) {
			continue
		}
		if now := miss(changed); now < off {
			row, off = changed, now
		}
	}
	return row
}
