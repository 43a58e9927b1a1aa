package caniwin

import (
	"context"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/internal/simd"
	"example.com/solvebench/internal/gamekit"
	"example.com/solvebench/internal/gamekit/meter"
)

func ladder() []impl.Solver {
	return gamekit.WithSources(sources, "impl/caniwin",
		naive(),
		bitmask(),
		mapMemo(),
		arrayMemo(),
		prunedBitmask(),
		simd.TunedSolver(layerSweep, simd.ForLeaves()...),
		simd.TunedSolver(bitSweep, simd.Available()...),
	)
}

// shortcut settles an input without a search, where it can.
type shortcut func(m, total int64) (wins, settled bool)

// outOfRange is the guard that every solver needs: a search may then assume that somebody wins.
func outOfRange(m, total int64) (wins, settled bool) {
	return total <= 0, total <= 0 || total > sumUpTo(m)
}

// knownShortcuts adds to [outOfRange] the totals whose winner is known.
func knownShortcuts(m, total int64) (wins, settled bool) {
	switch {
	case total <= m:
		return true, true
	case total == sumUpTo(m): // every number is needed, so the last to pick wins
		return m%2 == 1, true
	case total == m+1, m%2 == 0 && total%(m+1) == 0: // the second player answers x with M+1-x
		return false, true
	}
	return outOfRange(m, total)
}

// solveWith tries a shortcut, which counts as one state, and otherwise searches.
func solveWith(settle shortcut, search func(m, total int, count *meter.Meter) bool) gamekit.SolveFunc {
	return gamekit.Wins(func(in impl.Input, count *meter.Meter) bool {
		if wins, settled := settle(in[0], in[1]); settled {
			count.Tick()
			return wins
		}
		return search(int(in[0]), int(in[1]), count)
	})
}

// solveOnThreads is [solveWith] for a method that can use threads.
func solveOnThreads(settle shortcut, method func(m, total int64, threads int, count *meter.Meter) bool) gamekit.SolveFunc {
	return func(ctx context.Context, in impl.Input, options impl.Options) (impl.Result, error) {
		if wins, settled := settle(in[0], in[1]); settled {
			return impl.Result{Answer: impl.Bool(wins), States: 1}, nil
		}
		wins, states, err := meter.Run(ctx, func(count *meter.Meter) bool { return method(in[0], in[1], options.Threads, count) })
		return impl.Result{Answer: impl.Bool(wins), States: states}, err
	}
}

// costWith is the cost of [solveWith] and of [solveOnThreads].
func costWith(settle shortcut, search func(m, total int64) (impl.Cost, error)) gamekit.CostFunc {
	return func(in impl.Input) (impl.Cost, error) {
		if _, settled := settle(in[0], in[1]); settled {
			return impl.Cost{Steps: 1}, nil
		}
		return search(in[0], in[1])
	}
}
