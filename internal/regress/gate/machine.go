package gate

import (
	"context"
	"time"

	"golang.org/x/perf/benchfmt"

	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/gate/work"
)

// side is one of the two revisions.
type side int

const (
	base side = iota
	head
)

var sides = [...]side{base, head}

func (s side) String() string { return [...]string{"base", "head"}[s] }

// machine runs benchmarks, each call in a fresh process. It is all that the verdicts depend on.
type machine interface {
	// time runs an uninstrumented binary.
	time(ctx context.Context, s side, id compare.ID, p plan) (sample, error)
	// count runs an instrumented binary. It returns errNoCounters where none could be built.
	count(ctx context.Context, s side, id compare.ID, iterations int) (work.Counts, error)
	// profile finds where the head spends its time.
	profile(ctx context.Context, id compare.ID, iterations int, rates work.Rates) (work.Shares, error)
	// units returns the Unit lines that the benchmarks have printed.
	units() benchfmt.UnitMetadataMap
	// clock stands still during builds, which are outside the budget.
	clock() time.Duration
}

// plan says how a process runs its benchmark.
type plan struct {
	iterations, repeats int
	layout              int // of the binary; 0 is the first, the others are random
}

// sample is the result of one process.
type sample struct {
	iterations int
	values     map[string]float64 // by unit
	cost       time.Duration      // of the whole process
}
