package judge

import (
	"context"
	"math"
	"slices"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/base/fit"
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

// timeSeries returns the least and the median time of each size. They are taken in several rounds,
// so that a busy moment bends nothing.
func (s *stopwatch) timeSeries(ctx context.Context, series []solved, allowed time.Duration) (least, typical []fit.Point, err error) {
	const sizes, leastRounds, mostRounds = 16, 3, 7
	series = slices.Concat(series[:1], series[max(1, len(series)-sizes):])
	clear(s.batch)
	times := make([][]float64, len(series))
	for round, end := 0, time.Now().Add(allowed); round < leastRounds || round < mostRounds && time.Now().Before(end); round++ {
		for i, on := range slices.Backward(series) {
			samples, err := s.samples(ctx, on, sampling{each: time.Millisecond, least: 1})
			if err != nil {
				return nil, nil, err
			}
			times[i] = append(times[i], samples[0].Nanoseconds)
		}
	}
	for i, on := range series {
		least = append(least, fit.Point{Size: s.game.Size(on.in), Count: slices.Min(times[i])})
		typical = append(typical, fit.Point{Size: s.game.Size(on.in), Count: benchfile.Median(times[i])})
	}
	return least, typical, nil
}

// estimate fits what the times add to that of the first point, which is the cost of any call.
func estimate(points []fit.Point) *Growth {
	const noticeable, scattered = 2, 0.2
	base, last := points[0], points[len(points)-1]
	var risen []fit.Point
	for _, point := range points {
		if point.Count > noticeable*base.Count {
			risen = append(risen, fit.Point{Size: point.Size, Count: point.Count - base.Count})
		}
	}
	// Over a narrow range, a slow rise would hide behind the cost of a call.
	if risen == nil && last.Size >= 16*base.Size {
		return &Growth{Curve: string(fit.Constant), From: base.Size, To: last.Size}
	}
	fitted, ok := fit.FitSeries(risen)
	if !ok {
		return nil
	}
	// A search's time jumps from size to size, which matters only beside how far the curve rises.
	from, to := risen[0].Size, risen[len(risen)-1].Size
	if fitted.Best.Class == fit.Constant || math.Log1p(fitted.Best.Misfit) > scattered*(fitted.Best.Log(to)-fitted.Best.Log(from)) {
		return nil
	}
	return &Growth{Curve: fitted.String(), From: from, To: to}
}
