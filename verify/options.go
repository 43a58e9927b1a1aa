package verify

import (
	"time"

	"example.com/solvebench/impl"
)

// Options adjust a run. The zero value is the standard check.
type Options struct {
	Seed   int64
	Effort Effort

	// Cases, if there are any, are checked in order and in place of all the layers.
	Cases []impl.Case
	// MaxCost is the most that one of Cases may cost. If it is zero, a case of over a second is
	// left to the solver that suits it best.
	MaxCost impl.Cost

	// LeetCodeOnly keeps to the inputs that LeetCode promises, as for a solver without Cost.
	LeetCodeOnly bool
	// EveryLayer goes on to the other layers after a failure, to show which of them catch it.
	EveryLayer bool

	// TimeBudget, if set, is shared out among the layers, which then go from small inputs to large
	// and use what time is left on more of them. Running out only reduces coverage.
	TimeBudget time.Duration
	// Timeout is when a call counts as hung. The default is 30 s plus 100 times its cost.
	Timeout time.Duration

	// Progress, if set, is called as each layer starts.
	Progress func(layer string)
}

// Effort is how far a run goes.
type Effort int

const (
	Standard Effort = iota // a few seconds a solver
	Quick                  // a fraction of a second
	Deep                   // up to a few minutes
)

// plan is what an effort may spend. Its times are estimates from Cost, never readings of a clock.
type plan struct {
	referenceMoves float64       // for each input
	exhaustive     time.Duration // for the whole layer
	draws          int           // for each property
	drawn          time.Duration // for each random input
	hardDraws      int
	hard           time.Duration // for each hard input
	largest        time.Duration // for each call on a large input
	longestRow     int64
}

func (e Effort) plan() plan {
	const ms = time.Millisecond
	switch e {
	case Quick:
		return plan{referenceMoves: 3e3, exhaustive: 20 * ms, draws: 30, drawn: ms / 2, hardDraws: 2, hard: 10 * ms,
			largest: 2 * ms, longestRow: 1 << 14}
	case Deep:
		return plan{referenceMoves: 3e5, exhaustive: 120 * time.Second, draws: 1000, drawn: 20 * ms, hardDraws: 20, hard: 5 * time.Second,
			largest: 2 * time.Second, longestRow: 1 << 24}
	}
	return plan{referenceMoves: 2e4, exhaustive: 10 * time.Second, draws: 150, drawn: 2 * ms, hardDraws: 6, hard: time.Second,
		largest: 250 * ms, longestRow: 1<<21 + 1<<18}
}

// example is for each of the game's examples. It leaves out those that are there for the tuned solvers.
func (p plan) example() time.Duration { return p.hard / 10 }

// corpus is for each input of the fuzz corpus, which has fewer of them than a property draws.
func (p plan) corpus() time.Duration { return 5 * p.drawn }

// large is for each random input of the largest size, so that together they cost less than a hard one.
func (p plan) large() time.Duration { return p.hard / 25 }
