package judge

import (
	"context"
	"math"
	"slices"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/fit"
	"example.com/solvebench/internal/judge/lang"
)

const (
	// Counting ends with the first size that takes this many steps. It goes by steps and not by
	// time, so that every machine counts the same sizes and gives the same verdict.
	enoughSteps, enoughSlowSteps = 2_000_000, 300_000
	// longCall ends it too, for a solution whose work lies in library calls that are not counted.
	longCall = 2 * time.Second

	// Every size up to everySizeUpTo is counted, since a plain search gets no further.
	everySizeUpTo = 32
	// One input of a size can take a fifth of the work of another, where a search ends early by
	// luck. The worst of inputsOfASize, spread over all that the game names, is steady.
	inputsOfASize = 12
	// A game that names a single input for a large size is also counted on the sizes just below,
	// since one heap may be won in a move where the next takes a whole search.
	neighbours = 3
	// pastBaseCases is a size at which a solution has left its special cases behind.
	pastBaseCases = 6
)

// counted is the most steps that a solution took on an input of one size.
type counted struct {
	fit.Point
	on solved
}

type stepCounter struct {
	*lang.Counter
	game impl.Game
	// remembers is set for a solution that keeps results between calls, which then each need a
	// fresh process.
	remembers bool
}

// countSteps returns the solution's steps at rising sizes, as far as it gets.
func (s *session) countSteps(ctx context.Context) ([]counted, error) {
	s.progress("counting steps")
	game := s.finishedPart()
	if game.LeetCode.Limits.MaxSize < pastBaseCases {
		return nil, nil
	}
	built, err := s.program.Counter(ctx)
	if err != nil {
		return nil, err
	}
	defer built.Reset()
	counter := &stepCounter{Counter: built, game: game}
	counter.detectMemory(ctx)
	enough, limits := float64(enoughSteps), game.LeetCode.Limits
	if s.slowSteps = counter.Slow; s.slowSteps {
		enough = enoughSlowSteps
	}
	var series []counted
	for size := max(1, limits.MinSize); ; size = min(nextSize(series, size), limits.MaxSize) {
		worst, goOn := counter.worstAt(ctx, size)
		if worst.Count > 0 {
			series = append(series, worst)
		}
		// A table that is filled on every call, whatever the size, is no reason to stop.
		fixed := math.Inf(1)
		if len(series) >= pastBaseCases {
			fixed = series[pastBaseCases-1].Count
		}
		if !goOn || size >= limits.MaxSize || worst.Count-fixed > enough {
			if len(series) > 0 && goOn {
				again, _ := counter.Count(ctx, series[len(series)-1].on.in)
				s.forgets = !counter.remembers && float64(again) == series[len(series)-1].Count
			}
			return series, ctx.Err()
		}
	}
}

// nextSize goes as far as should about triple the steps, but takes at least two sizes to double.
func nextSize(series []counted, size int64) int64 {
	const widest, lookBack = math.Sqrt2 - 1, 4
	if size < everySizeUpTo {
		return size + 1
	}
	stride, rising := widest, records(pointsOf(series))
	if size >= wide && len(rising) > 0 && rising[len(rising)-1].Size < size/4 {
		return 4 * size // the steps have stopped rising
	}
	if len(rising) > lookBack {
		from, to := rising[len(rising)-1-lookBack], rising[len(rising)-1]
		power := math.Log(to.Count/from.Count) / math.Log(float64(size)/float64(from.Size))
		stride = min(widest, math.Log(3)/power)
	}
	return size + max(1, int64(stride*float64(size)))
}

func pointsOf(series []counted) []fit.Point {
	var points []fit.Point
	for _, at := range series {
		points = append(points, at.Point)
	}
	return points
}

func (c *stepCounter) detectMemory(ctx context.Context) {
	limits := c.game.LeetCode.Limits
	for _, on := range c.inputsAt(ctx, min(max(pastBaseCases, limits.MinSize), limits.MaxSize)) {
		first, _ := c.Count(ctx, on.in)
		second, _ := c.Count(ctx, on.in)
		c.remembers = c.remembers || first != second
	}
}

// worstAt returns no count for a size that the game lacks, or that the solution did not finish.
func (c *stepCounter) worstAt(ctx context.Context, size int64) (worst counted, goOn bool) {
	goOn = true
	for _, on := range c.inputsAt(ctx, size) {
		if c.remembers {
			c.Reset()
		}
		steps, err := c.Count(ctx, on.in)
		if err != nil {
			return counted{}, false
		}
		if count := float64(max(1, steps)); count > worst.Count {
			worst = counted{fit.Point{Size: size, Count: count}, on}
		}
		goOn = goOn && c.LastTime() < longCall
	}
	return worst, goOn && ctx.Err() == nil
}

func (c *stepCounter) inputsAt(ctx context.Context, size int64) []solved {
	const mostNames = 1000
	var ids []string
	for id := range c.game.Workloads.OfSize(size) {
		if ids = append(ids, id); len(ids) == mostNames {
			break
		}
	}
	named := len(ids)
	if named == 1 && size > everySizeUpTo {
		for below := size - 1; below > size-neighbours; below-- {
			ids = slices.AppendSeq(ids, c.game.Workloads.OfSize(below))
		}
	}
	var inputs []solved
	for i := range min(len(ids), inputsOfASize) {
		if on, ok := solveWorkload(ctx, c.game, ids[i*len(ids)/min(len(ids), inputsOfASize)]); ok {
			inputs = append(inputs, on)
		}
		if named == 1 && c.game.Row && inputs != nil { // a long row averages out its own luck
			break
		}
	}
	return inputs
}

// outpacesSteps tells whether the solution's time rises far faster than its steps over the larger
// sizes, which shows work inside library calls.
func (s *stopwatch) outpacesSteps(ctx context.Context, series []counted, slow bool) (bool, error) {
	const (
		span, longestSample = 16, 200 * time.Millisecond
		// Quick calls get more rounds, since one pause, or a compiler that has not yet optimised
		// them, can pass for library work.
		rounds, quickRounds, quick = 3, 20, 10e6
		// Larger inputs fall out of the caches, which can make each step a few times slower, and
		// more so the faster the steps themselves grow.
		factor, power = 4, 1.4
		measurable    = 100e3 // nanoseconds
		// No step of a solution's own takes this many nanoseconds, even if it misses the caches.
		longStep, longSlowStep = 200, 600
	)
	to := series[len(series)-1]
	from := series[max(0, slices.IndexFunc(series, func(at counted) bool { return at.Size*span >= to.Size }))]
	steps := max(1, to.Count/from.Count)
	ordinary := to.Count * longStep
	if slow {
		ordinary = to.Count * longSlowStep
	}
	best := [2]float64{math.Inf(1), math.Inf(1)}
	for round := 0; round < rounds || round < quickRounds && best[1] < quick; round++ {
		// A short sample escapes the pauses that a busy machine gives a long one, so the small
		// input is repeated for as long as the large one takes.
		each := time.Millisecond
		for i, at := range slices.Backward([]counted{from, to}) {
			samples, err := s.samples(ctx, at.on, sampling{each: each, least: 1})
			if err != nil {
				return false, err
			}
			best[i] = min(best[i], samples[0].Nanoseconds)
			each = min(max(each, time.Duration(best[1])), longestSample)
		}
		if best[1] < max(measurable, ordinary) || best[1]/best[0] < steps { // further rounds seldom change that
			return false, nil
		}
	}
	return best[1]/best[0] > max(factor*steps, math.Pow(steps, power)), nil
}
