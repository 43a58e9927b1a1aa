package judge

import (
	"context"
	"slices"

	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/problem/budget"
)

// timeFurther goes on to larger sizes, past LeetCode's limits if need be, while a claim holds only because
// caches could explain a rising time. Their effect is bounded, and that of a copy or a hash in each step is
// not. The claim is left open if the time goes on rising steeply, or the solution cannot go on. No failure
// out there counts against it.
func (s *session) timeFurther(ctx context.Context, watch *stopwatch) {
	const doublings, steep = 3, 0.6 // a power of n
	s.timePastShortRows(ctx, watch)
	for doubled := 0; ; doubled++ {
		c, _ := s.analyse()
		if c.Excused == 0 || c.Class.Bound.Explosive() || doubled == doublings && c.Excused <= steep {
			return
		}
		if last := sizesToTime(s.sizes)[0]; doubled == doublings || last.isCostly() || !s.addSize(ctx, watch, 2*last.Size) {
			s.claimLeftOpen = "up to " + s.Game.SizeName + " = " + display.Count(last.Size) +
				", its time rises faster than the bound, as it would with a copy or a hash in each step"
			return
		}
	}
}

// timePastShortRows doubles the size for a claim, where LeetCode's rows are so short that a
// library's pass over one hides in the cost of a step. A solution that takes no longer rows keeps its verdict.
func (s *session) timePastShortRows(ctx context.Context, watch *stopwatch) {
	const short, longEnough = 64, 500
	countsItems := s.counter != nil && s.counter.program.CountsSlowly() // as Python's counters do in a slice or a sum
	if s.options.Claim == nil || !s.Game.Row || s.Game.LeetCode.Limits.MaxSize >= short || countsItems {
		return
	}
	for c, _ := s.analyse(); c.Measure != "" && !c.Class.Bound.Explosive(); c, _ = s.analyse() {
		last := sizesToTime(s.sizes)[0]
		if last.Size >= longEnough || last.Steps > enoughSlowSteps || last.isCostly() || !s.addSize(ctx, watch, 2*last.Size) {
			return
		}
	}
}

// isCostly reports whether a call takes over a second, so that timing twice the size could take minutes.
func (m measured) isCostly() bool { return len(m.Seconds) > 0 && slices.Min(m.Seconds) > 1 }

// addSize counts and times one more size. It reports whether the solution answered there.
func (s *session) addSize(ctx context.Context, watch *stopwatch, size int64) bool {
	game := s.Game
	game.LeetCode.Limits.MaxSize = size
	var next measured
	if s.counter != nil {
		counter := *s.counter
		counter.game = game
		defer counter.program.Reset()
		next, _ = counter.worstAt(ctx, size)
	} else if hard, found := budget.HardAt(game, size); found {
		next.on, _ = solveWorkload(ctx, game, hard.ID)
	}
	if next.Size = size; next.on.in == nil || next.TimeLimit > 0 {
		return false
	}
	before := s.sizes
	s.sizes = append(slices.DeleteFunc(slices.Clone(before), func(at measured) bool { return at.Size >= size }), next)
	for i := range s.sizes {
		s.sizes[i].Seconds = nil // all are timed anew, in turns
	}
	if s.timeSizes(ctx, watch) != nil {
		s.sizes = before
		return false
	}
	return true
}
