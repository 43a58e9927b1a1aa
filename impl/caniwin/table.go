package caniwin

import (
	"cmp"
	"context"
	"sync"

	"golang.org/x/sync/errgroup"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/caniwin/internal/sweep"
	"example.com/solvebench/impl/internal/simd"
	"example.com/solvebench/internal/gamekit/meter"
)

func table() *impl.Table {
	return &impl.Table{Totals: func(m int) int { return int(sumUpTo(int64(m))) }, Cost: tableCost, Losing: losingTotals}
}

// sideBySide is the most totals that are swept at once. Threads do better with a small sweep each
// than with a share of one, while a large sweep has work for all and needs the memory to itself.
func sideBySide(m int) int {
	const smallestM, largestM, most = 16, 28, 16
	if m < smallestM || m > largestM {
		return 1
	}
	return most
}

func tableCost(m int64) (impl.Cost, error) {
	var table impl.Cost
	for total := int64(1); total == 1 || total <= sumUpTo(m); total++ {
		cost, err := sweep.Cost(m, total, false)
		if err != nil {
			return impl.Cost{}, err
		}
		table.Steps += cost.Steps
		table.Bytes = max(table.Bytes, cost.Bytes*float64(sideBySide(int(m))))
	}
	return table, nil
}

func losingTotals(ctx context.Context, m int, options impl.Options, progress func(done, total int)) ([]int, error) {
	table := totalsTable{m: m, wins: make([]bool, m*(m+1)/2), progress: progress}
	sweepers := max(1, min(options.Threads, sideBySide(m)))
	group, ctx := errgroup.WithContext(ctx)
	for first := 1; first <= sweepers; first++ {
		group.Go(func() error {
			return table.fill(ctx, sweep.New(m, options.Threads/sweepers, simd.DefaultTuning()), first, sweepers)
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	losing := []int{}
	for i, wins := range table.wins {
		if !wins {
			losing = append(losing, i+1)
		}
	}
	return losing, nil
}

type totalsTable struct {
	m    int
	wins []bool // by total, from 1

	mu       sync.Mutex
	done     int
	progress func(done, total int)
}

// fill solves every stride-th total. Neighbouring totals cost about the same, so the shares do too.
func (t *totalsTable) fill(ctx context.Context, sweeper *sweep.Sweeper, first, stride int) error {
	for total := first; total <= len(t.wins); total += stride {
		wins, _, err := meter.Run(ctx, func(count *meter.Meter) bool {
			if wins, settled := knownShortcuts(int64(t.m), int64(total)); settled {
				return wins
			}
			return sweeper.Wins(total, count)
		})
		// A shortcut or a small sweep counts too few states for the meter to see a cancellation.
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		t.wins[total-1] = wins
		t.report()
	}
	return nil
}

func (t *totalsTable) report() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.done++; t.progress != nil {
		t.progress(t.done, len(t.wins))
	}
}
