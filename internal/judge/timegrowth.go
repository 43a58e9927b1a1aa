package judge

import (
	"context"
	"errors"
	"slices"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/growth"
	"example.com/solvebench/internal/problem/budget"
)

// seriesOf returns a hard input of each of a range of sizes within LeetCode's limits, ascending.
func seriesOf(ctx context.Context, game impl.Game) []solved {
	var series []solved
	for size := game.LeetCode.Limits.MaxSize; size >= max(1, game.LeetCode.Limits.MinSize); {
		hard, found := budget.HardAt(game, size)
		if found {
			var on solved
			if on, found = solveWorkload(ctx, game, hard.ID); found {
				series = append(series, on)
			}
		}
		if size--; found && size > everySizeUpTo {
			size -= size / 4
		}
		if ctx.Err() != nil || len(series) == 0 && size < game.LeetCode.Limits.MaxSize-everySizeUpTo {
			break
		}
	}
	slices.Reverse(series)
	return series
}

// timeSizes times the largest size and a few others, until the times agree with the steps or have
// often enough failed to.
func (s *session) timeSizes(ctx context.Context, watch *stopwatch) error {
	// Quick calls get more rounds, since one pause, or a compiler that has not yet optimised them,
	// can pass for work that the steps have missed.
	const fewRounds, rounds, quickRounds, quick, longestSample = 2, 5, 20, 0.01, 0.2
	chosen, each := spread(s.sizes), time.Millisecond
	for round := 0; len(chosen) > 0; round++ {
		for _, at := range chosen {
			samples, err := watch.samples(ctx, at.on, sampling{each: each, least: 1})
			if errors.Is(err, context.DeadlineExceeded) {
				at.Seconds, at.TimeLimit = nil, s.options.Limits.Time.Seconds()
			}
			if err != nil {
				return err
			}
			at.Seconds, at.Bytes = append(at.Seconds, samples[0].Nanoseconds/1e9), at.allocated
		}
		c, _ := s.analyse()
		agree, longest := c.Measure == growth.BySteps && !c.Outpaced, slices.Min(chosen[0].Seconds)
		if round+1 >= fewRounds && agree || round+1 >= rounds && longest > quick || round+1 >= quickRounds {
			break
		}
		if round+1 == fewRounds {
			// A short sample escapes the pauses that a busy machine gives a long one, so start again, and
			// repeat the small inputs for as long as the largest takes.
			each = max(each, time.Duration(min(longest, longestSample)*float64(time.Second)))
			for _, at := range chosen[1:] {
				at.Seconds = nil
			}
		}
	}
	return nil
}

// spread returns the largest size that finished, and below it a few that differ clearly in size or in
// work. Without steps to go by, the sizes lie closer.
func spread(sizes []measured) (chosen []*measured) {
	const most, apart = 5, 4
	for i := len(sizes) - 1; i >= 0; i-- {
		at := &sizes[i]
		shortcut := slices.ContainsFunc(sizes[:i], func(smaller measured) bool { return smaller.Steps > 2*at.Steps })
		if at.TimeLimit > 0 || shortcut {
			continue
		}
		if len(chosen) > 0 {
			above := chosen[len(chosen)-1]
			if at.Steps == 0 && 3*at.Size > 2*above.Size || at.Steps > 0 && apart*at.Size > above.Size && apart*at.Steps > above.Steps {
				continue
			}
		}
		if chosen = append(chosen, at); len(chosen) == most {
			break
		}
	}
	return chosen
}
