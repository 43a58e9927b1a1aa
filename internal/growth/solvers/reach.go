package solvers

import (
	"context"
	"math"
	"sort"
	"sync"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/bigo"
	"example.com/solvebench/internal/problem/budget"
)

// Reach is the largest size that a solver manages within a time, on one thread of this machine.
type Reach struct {
	Within float64 `json:"within_seconds"`
	Size   int64   `json:"size,omitempty"` // absent if nothing limits it
	Limit  Limit   `json:"limited_by"`
	// Measured says that a call of this size was timed, and finished in time.
	Measured bool `json:"measured"`
}

// Limit is what keeps a solver from the next size.
type Limit string

const (
	ByTime    Limit = "time"
	ByMemory  Limit = "memory"
	BySolver  Limit = "solver" // it refuses larger inputs outright
	ByNothing Limit = "nothing"
)

// forecast carries the class of the states on to any size, at the pace of the largest call timed.
type forecast struct {
	game    impl.Game
	solver  impl.Solver
	work    bigo.Bound // the class of the states, times the steps of each
	space   bigo.Bound
	largest Sample  // of the survey
	logPace float64 // of the seconds for each unit of work

	takesLongRows func() bool
}

func newForecast(game impl.Game, solver impl.Solver, b bounds, s Survey) *forecast {
	f := &forecast{game: game, solver: solver, work: s.States.class.Bound.Times(b.perState()),
		space: s.Memory.class.Bound, largest: s.Samples[len(s.Samples)-1]}
	if b.space != nil {
		f.space = *b.space
	}
	f.takesLongRows = sync.OnceValue(func() bool {
		_, ok := f.bytes(largestSize)
		return ok
	})
	// A shortcut may settle the largest size, which then says nothing of the pace.
	busiest := f.largest
	for _, sample := range s.Samples {
		if sample.States >= busiest.States {
			busiest = sample
		}
	}
	f.learnPace(busiest)
	return f
}

func (f *forecast) learnPace(s Sample) {
	const clockTick = 1e-9
	f.logPace = math.Log(max(s.Seconds, clockTick)) - f.work.Log(s.Size)
}

func (f *forecast) seconds(size int64) float64 {
	return math.Exp(f.logPace + f.work.Log(size))
}

// reaches returns the largest sizes within a second and a minute. It times a call only
// where the survey's own limit would allow one as long.
func (f *forecast) reaches(ctx context.Context, options Options) ([]Reach, error) {
	var reaches []Reach
	for _, within := range []time.Duration{time.Second, time.Minute} {
		reach := f.predict(within.Seconds(), options.Limits)
		if options.TimeReach && within <= options.Limits.Time {
			var err error
			if reach, err = f.confirm(ctx, reach, options.Limits); err != nil {
				return nil, err
			}
		}
		reaches = append(reaches, reach)
	}
	return reaches, nil
}

func (f *forecast) predict(within float64, limits budget.Budget) Reach {
	const farthest = 1 << 60
	if f.work == (bigo.Bound{}) {
		return Reach{Within: within, Limit: ByNothing}
	}
	reach := Reach{Within: within, Limit: ByTime}
	reach.Size = largestWith(farthest, func(size int64) bool { return f.seconds(size) <= within })
	if f.obstacle(reach.Size, limits) != ByNothing {
		reach.Size = largestWith(reach.Size, func(size int64) bool { return f.obstacle(size, limits) == ByNothing })
		reach.Limit = f.obstacle(reach.Size+1, limits)
	}
	reach.Size = twoDigits(reach.Size)
	return reach
}

// obstacle returns what, besides time, keeps the solver from a size.
func (f *forecast) obstacle(size int64, limits budget.Budget) Limit {
	bytes, ok := f.bytes(size)
	switch {
	case !ok:
		return BySolver
	case bytes > float64(limits.Bytes):
		return ByMemory
	}
	return ByNothing
}

// bytes estimates a call and its input, and reports false if the solver refuses it. A long row
// takes too long to build, so its memory follows the declared bound from the largest measured.
func (f *forecast) bytes(size int64) (float64, bool) {
	const numberBytes = 8
	switch {
	case !budget.HasEstimate(f.solver):
		return 0, size <= f.game.LeetCode.Limits.MaxSize
	case f.game.Row && size > largestSize:
		factor := math.Exp(f.space.Log(size) - f.space.Log(f.largest.Size))
		return numberBytes*float64(size) + float64(f.largest.Bytes)*factor, f.takesLongRows()
	}
	hard, ok := budget.HardAt(f.game, size)
	if !ok { // the game may have only every other size
		if hard, ok = budget.HardAt(f.game, size-1); !ok {
			return 0, false
		}
	}
	cost, err := f.solver.Cost(hard.Input)
	return cost.Bytes, err == nil
}

// confirm times the predicted size and predicts again at that pace, until a size that was in time
// is within a tenth of the prediction. A size near the memory limit stays extrapolated.
func (f *forecast) confirm(ctx context.Context, reach Reach, limits budget.Budget) (Reach, error) {
	const attempts = 3
	for attempt := 0; attempt < attempts && reach.Limit != ByNothing; attempt++ {
		size := reach.Size
		if size > largestSteep {
			size = twoDigits(size - size/25) // aiming at the limit itself would miss half the time
		}
		if bytes, _ := f.bytes(size); bytes > float64(limits.Bytes/2) {
			break
		}
		hard, ok := budget.HardAt(f.game, size)
		if !ok {
			break
		}
		sample := Sample{Size: size}
		if err := sample.time(ctx, f.solver, hard.Input); err != nil {
			return reach, err
		}
		if sample.States <= 1 { // a shortcut
			break
		}
		f.learnPace(sample)
		reach = f.predict(reach.Within, limits)
		if sample.Seconds <= reach.Within && (reach.Size <= size || size > largestSteep && reach.Size <= size+size/10) {
			return Reach{Within: reach.Within, Size: size, Limit: reach.Limit, Measured: true}, nil
		}
	}
	return reach, nil
}

// largestWith returns the largest size up to most that fits, given that the smallest ones do.
func largestWith(most int64, fits func(size int64) bool) int64 {
	return smallestSize + int64(sort.Search(int(most-smallestSize), func(i int) bool { return !fits(smallestSize + int64(i) + 1) }))
}

// twoDigits rounds a size down to two significant digits, since a timing is good for no more.
func twoDigits(size int64) int64 {
	unit := int64(1)
	for size/unit >= 100 {
		unit *= 10
	}
	return size / unit * unit
}
