package judge

import (
	"context"
	"errors"
	"iter"
	"slices"
	"strings"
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
	// Every size up to everySizeUpTo is measured, since a plain search gets no further.
	everySizeUpTo = 32
	// pastBaseCases is a size at which a solution has left its special cases behind.
	pastBaseCases = 6
)

// measured is the input of one size on which a solution took the most steps, and what that cost.
type measured struct {
	growth.Point
	on solved
	// allocated becomes the point's bytes if the size is among those that are timed.
	allocated float64
	slow      bool // some input of the size took over longCall
}

// risingSizes yields the sizes of [growth.NextSize] within LeetCode's limits, and ends on the largest.
func risingSizes(game impl.Game, steep func(size int64) bool) iter.Seq[int64] {
	limits := game.LeetCode.Limits
	return func(yield func(int64) bool) {
		for size := max(1, limits.MinSize); size <= limits.MaxSize && yield(size) && size < limits.MaxSize; {
			size = min(growth.NextSize(size, steep(size)), limits.MaxSize)
		}
	}
}

// count counts the solution's steps, which other work on the machine cannot disturb. Where it cannot
// count them, the growth is left to the times.
func (s *session) count(ctx context.Context) {
	if !s.isMeasurable() {
		return
	}
	if game := s.finishedPart(); s.submission.Path != "" && game.LeetCode.Limits.MaxSize >= pastBaseCases {
		if err := s.countSteps(ctx, game); err != nil {
			reason, _, _ := strings.Cut(err.Error(), "\n")
			s.note("its steps could not be counted: " + strings.TrimSuffix(reason, ":"))
		}
	}
	s.concludeGrowth(false)
}

// countSteps counts at rising sizes, as far as the solution gets, and then along any other size that
// the claim has.
func (s *session) countSteps(ctx context.Context, game impl.Game) error {
	s.progress("counting steps")
	program, err := s.program.Counter(ctx)
	if err != nil {
		return err
	}
	defer program.Reset()
	c := &stepCounter{program: program, game: game}
	c.detectCache(ctx)
	if s.sizes = c.climb(ctx); len(s.sizes) == 0 || s.sizes[len(s.sizes)-1].TimeLimit > 0 {
		return nil
	}
	s.counter = c
	last := s.sizes[len(s.sizes)-1]
	if !c.caches && !last.slow {
		again, _ := c.count(ctx, last.on.in)
		s.stateless = float64(again.Steps) == last.Steps
	}
	if s.options.Claim == nil {
		return nil
	}
	for _, sweep := range s.options.Claim.Sweeps(game, last.Size) {
		conclusion, err := sweep.Test(game, func(in impl.Input) (int64, error) {
			reply, err := c.count(ctx, in)
			return reply.Steps, err
		})
		if err != nil {
			s.sweeps = nil
			return err
		}
		s.sweeps = append(s.sweeps, conclusion)
	}
	return nil
}

// stepCounter runs the build of a solution that counts its steps.
type stepCounter struct {
	program *lang.Program
	game    impl.Game
	caches  bool // the solution keeps results between calls, so each count needs a fresh process
}

func (c *stepCounter) count(ctx context.Context, in impl.Input) (lang.Reply, error) {
	if c.caches {
		c.program.Reset()
	}
	return c.program.Call(ctx, in, 1)
}

// detectCache sets caches if repeating a small input changes its count.
func (c *stepCounter) detectCache(ctx context.Context) {
	c.caches = slices.ContainsFunc(c.inputsAt(ctx, max(pastBaseCases, c.game.LeetCode.Limits.MinSize)), func(on solved) bool {
		first, _ := c.count(ctx, on.in)
		second, _ := c.count(ctx, on.in)
		return first.Steps != second.Steps
	})
}

// climb counts at rising sizes, until one takes enough steps or too long, or the solution fails.
func (c *stepCounter) climb(ctx context.Context) (sizes []measured) {
	enough := float64(enoughSteps)
	if c.program.CountsSlowly() {
		enough = enoughSlowSteps
	}
	for size := range risingSizes(c.game, func(size int64) bool { return isSteep(sizes, size) }) {
		worst, err := c.worstAt(ctx, size)
		if worst.Steps+worst.TimeLimit > 0 {
			sizes = append(sizes, worst)
		}
		// A table that is filled on every call, whatever the size, is no reason to stop.
		enoughBeyondFixed := len(sizes) >= pastBaseCases && worst.Steps-sizes[pastBaseCases-1].Steps > enough
		if err != nil || worst.slow || enoughBeyondFixed {
			break
		}
	}
	return sizes
}

// isSteep reports whether a leap in size could take far too long: the size is small, or doubling it has
// multiplied the steps more than a high power would.
func isSteep(sizes []measured, size int64) bool {
	const highPower = 5
	half := slices.IndexFunc(sizes, func(at measured) bool { return 2*at.Size >= size })
	return size < everySizeUpTo || size < 2*everySizeUpTo && half >= 0 && sizes[len(sizes)-1].Steps > sizes[half].Steps*(1<<highPower)
}

// worstAt returns the highest count of a size. It has no steps if the game lacks the size, or on an error.
func (c *stepCounter) worstAt(ctx context.Context, size int64) (worst measured, err error) {
	for _, on := range c.inputsAt(ctx, size) {
		reply, err := c.count(ctx, on.in)
		if errors.Is(err, context.DeadlineExceeded) {
			return measured{Point: growth.Point{Size: size, TimeLimit: lang.CountingTime.Seconds()}, on: on}, err
		} else if err != nil {
			return measured{}, err
		}
		if steps := float64(max(1, reply.Steps)); steps > worst.Steps {
			worst.Point, worst.on, worst.allocated = growth.Point{Size: size, Steps: steps}, on, float64(reply.Bytes)
		}
		worst.slow = worst.slow || reply.Elapsed >= longCall
	}
	return worst, ctx.Err()
}

// inputsAt returns the inputs to count for a size. One input can take a fifth of the work of another,
// where a search ends early by luck, but the worst of a dozen is steady.
func (c *stepCounter) inputsAt(ctx context.Context, size int64) []solved {
	const mostNames, mostInputs, neighbours = 1000, 12, 3
	var ids []string
	for id := range c.game.Workloads.OfSize(size) {
		if ids = append(ids, id); len(ids) == mostNames {
			break
		}
	}
	// A single input of a large size is joined by those of the sizes just below, since one heap may be
	// won in a move where the next takes a whole search.
	single := len(ids) == 1
	if single && size > everySizeUpTo {
		for below := size - 1; below > size-neighbours; below-- {
			ids = slices.AppendSeq(ids, c.game.Workloads.OfSize(below))
		}
	}
	var inputs []solved
	count := min(len(ids), mostInputs)
	for i := range count {
		inputs = appendWorkloads(ctx, c.game, inputs, ids[i*len(ids)/count])
		if single && c.game.Row && inputs != nil { // a long row averages out its own luck
			break
		}
	}
	return inputs
}
