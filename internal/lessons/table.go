package lessons

import (
	"context"
	"fmt"
	"math"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/meter"
	"example.com/solvebench/internal/sweep"
)

// TableOptions are the settings of [LosingTotals].
type TableOptions struct {
	Threads  int                   // 0 means 1
	Progress func(done, total int) // may be nil
}

// TableCost estimates [LosingTotals]. An error means that no budget would be enough.
func TableCost(m int64) (impl.Cost, error) {
	if m < 1 || m > sweep.MaxM {
		return impl.Cost{}, fmt.Errorf("takes M from 1 to %d", sweep.MaxM)
	}
	sets := math.Exp2(float64(m))
	return impl.Cost{Steps: float64(m*(m+1)/2) * (2000 + sets/2), Bytes: 1024 + sets/8}, nil
}

// LosingTotals returns, in ascending order and never as nil, the totals from 1 to 1+…+m on which
// the first player loses Can I Win. M must have passed [TableCost].
func LosingTotals(ctx context.Context, m int, options TableOptions) ([]int, error) {
	losing := []int{}
	last := m * (m + 1) / 2
	for total := 1; total <= last; total++ {
		wins, _, err := meter.Run(ctx, func(count *meter.Meter) bool { return sweep.Wins(m, total, count) })
		if err != nil {
			return nil, err
		}
		if !wins {
			losing = append(losing, total)
		}
		if options.Progress != nil {
			options.Progress(total, last)
		}
	}
	return losing, nil
}
