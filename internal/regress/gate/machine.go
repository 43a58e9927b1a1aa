package gate

import (
	"context"
	"time"

	"example.com/solvebench/internal/gotest/work"
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/gate/paired"
)

type side = paired.Side

const (
	base = paired.Base
	head = paired.Head
)

var sides = [...]side{base, head}

// layouts choose a binary for each side: 0 is as first linked, and any other number is the seed of
// a random order of its functions.
type layouts [2]int

// machine runs benchmarks. It is all that the verdicts depend on.
type machine interface {
	// start returns new processes of a package's binaries, which the caller must close.
	start(ctx context.Context, pkg string, l layouts) (paired.Processes, error)
	// canShuffle tells whether there are layouts other than 0.
	canShuffle() bool
	// count runs both binaries with coverage counters. It returns a [leftOut] where the counts are of no use.
	count(ctx context.Context, id compare.ID, iterations int) ([2]work.Counts, error)
	// profile finds where the head spends its time.
	profile(ctx context.Context, id compare.ID, iterations int, rates work.Rates) (work.Shares, error)
	// clock stands still during builds, which are outside the budget.
	clock() time.Duration
	// building is how long the clock has stood still.
	building() time.Duration
}
