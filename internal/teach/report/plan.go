package report

import (
	"slices"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/problem/budget"
)

// effort is how far a run goes.
type effort struct {
	limits     budget.Budget // of one call
	largest    int64         // size
	samples    int
	sampleTime time.Duration
}

func (o Options) effort() effort {
	if o.Quick {
		return effort{budget.Of(3 * time.Millisecond), 10_000, 3, 500 * time.Microsecond}
	}
	return effort{budget.Budget{Time: 250 * time.Millisecond, Bytes: 512 << 20}, 1_000_000, 6, 4 * time.Millisecond}
}

// step is one input and the solvers that take it. It keeps only the input's name, since long
// rows on the heap would make collections rare, and so flatter the solvers that allocate.
type step struct {
	id      string
	size    int64
	solvers []string
}

// plan gives all solvers the same inputs, so that any two can be compared. It takes enough small
// sizes to show an exponential and then three for each power of ten, or every size where no solver
// gets far. It goes by estimates, so every machine measures the same.
func (e effort) plan(game impl.Game) []step {
	const exponentialReach = 40
	sizes := []int64{2, 4, 6, 8, 10, 12, 16, 20, 24, 32, 50}
	for power := int64(100); power < e.largest; power *= 10 {
		sizes = append(sizes, power, 2*power, 5*power)
	}
	steps := e.steps(game, append(sizes, e.largest))
	if len(steps) > 0 && steps[len(steps)-1].size > exponentialReach {
		return steps
	}
	sizes = nil
	for size := int64(3); size <= exponentialReach; size++ {
		sizes = append(sizes, size)
	}
	return e.steps(game, sizes)
}

// steps lists each solver on the inputs that it climbs to.
func (e effort) steps(game impl.Game, sizes []int64) []step {
	steps := make([]step, len(sizes))
	for _, solver := range game.Solvers {
		for hard := range e.limits.Climb(game, budget.EstimateOf(game, solver), slices.Values(sizes)) {
			t := &steps[slices.Index(sizes, hard.Size)]
			t.id, t.size, t.solvers = hard.ID, hard.Size, append(t.solvers, solver.Name)
		}
	}
	return slices.DeleteFunc(steps, func(t step) bool { return t.solvers == nil })
}
