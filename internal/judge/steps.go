package judge

import (
	"context"
	"errors"
	"slices"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/growth"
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

// measured is the input of one size on which a solution took the most steps, and what that cost.
type measured struct {
	growth.Point
	on solved
	// allocated becomes the point's bytes if the size is among those that are timed.
	allocated float64
}

type stepCounter struct {
	*lang.Counter
	game impl.Game
	// remembers is set for a solution that keeps results between calls, which then each need a
	// fresh process.
	remembers bool
}

// countSteps counts the solution's steps at rising sizes, as far as it gets, and then along any other
// size that the claim has.
func (s *session) countSteps(ctx context.Context) error {
	game := s.finishedPart()
	if s.submission.Path == "" || game.LeetCode.Limits.MaxSize < pastBaseCases {
		return nil
	}
	s.progress("counting steps")
	built, err := s.program.Counter(ctx)
	if err != nil {
		return err
	}
	defer built.Reset()
	counter := &stepCounter{Counter: built, game: game}
	counter.detectMemory(ctx)
	if s.sizes = counter.climb(ctx); len(s.sizes) == 0 || s.sizes[len(s.sizes)-1].TimeLimit > 0 {
		return ctx.Err()
	}
	last := s.sizes[len(s.sizes)-1]
	if !counter.remembers && counter.LastTime() < longCall {
		again, _ := counter.Count(ctx, last.on.in)
		s.forgets = float64(again) == last.Steps
	}
	if s.options.Claim == nil {
		return ctx.Err()
	}
	for _, sweep := range s.options.Claim.Sweeps(game, last.Size) {
		c, err := sweep.Test(game, func(in impl.Input) (int64, error) { return counter.countAfresh(ctx, in) })
		if err != nil {
			s.otherSizes = nil
			return err
		}
		s.otherSizes = append(s.otherSizes, c)
	}
	return ctx.Err()
}

func (c *stepCounter) climb(ctx context.Context) (sizes []measured) {
	enough, limits := float64(enoughSteps), c.game.LeetCode.Limits
	if c.Slow {
		enough = enoughSlowSteps
	}
	for size := max(1, limits.MinSize); ; size = min(growth.NextSize(size, isSteep(sizes, size)), limits.MaxSize) {
		worst, goOn := c.worstAt(ctx, size)
		if worst.Steps+worst.TimeLimit > 0 {
			sizes = append(sizes, worst)
		}
		// A table that is filled on every call, whatever the size, is no reason to stop.
		enoughBeyondFixed := len(sizes) >= pastBaseCases && worst.Steps-sizes[pastBaseCases-1].Steps > enough
		if !goOn || size >= limits.MaxSize || enoughBeyondFixed {
			return sizes
		}
	}
}

// isSteep reports whether a leap in size could take far too long.
func isSteep(sizes []measured, size int64) bool {
	const highPower = 5
	half := slices.IndexFunc(sizes, func(at measured) bool { return 2*at.Size >= size })
	return size < everySizeUpTo || size < 2*everySizeUpTo && half >= 0 && sizes[len(sizes)-1].Steps > sizes[half].Steps*(1<<highPower)
}

func (c *stepCounter) countAfresh(ctx context.Context, in impl.Input) (int64, error) {
	if c.remembers {
		c.Reset()
	}
	return c.Count(ctx, in)
}

func (c *stepCounter) detectMemory(ctx context.Context) {
	limits := c.game.LeetCode.Limits
	for _, on := range c.inputsAt(ctx, min(max(pastBaseCases, limits.MinSize), limits.MaxSize)) {
		first, _ := c.Count(ctx, on.in)
		second, _ := c.Count(ctx, on.in)
		c.remembers = c.remembers || first != second
	}
}

// worstAt returns no count for a size that the game lacks, or on which the solution fails.
func (c *stepCounter) worstAt(ctx context.Context, size int64) (worst measured, goOn bool) {
	goOn = true
	for _, on := range c.inputsAt(ctx, size) {
		steps, err := c.countAfresh(ctx, on.in)
		if errors.Is(err, context.DeadlineExceeded) {
			return measured{growth.Point{Size: size, TimeLimit: lang.CountingTime.Seconds()}, on, 0}, false
		} else if err != nil {
			return measured{}, false
		}
		if count := float64(max(1, steps)); count > worst.Steps {
			worst = measured{growth.Point{Size: size, Steps: count}, on, float64(c.LastBytes())}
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
