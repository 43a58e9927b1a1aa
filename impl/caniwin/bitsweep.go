package caniwin

import (
	"context"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/kernel/meter"
	"example.com/solvebench/internal/kernel/sweep"
)

// A position is lost when the game is over or no move leads to a lost position. With one bit for
// each set of unused numbers, that is an OR of the sets with one number less, and a NOT. So in
// place of searching, sweep through all the sets from small to large, 256 at a time:
//
//   - Taking a large number leads to the same place in an earlier stretch of bits, so those moves
//     are ORs of whole vectors.
//   - Taking 1, 2 or 3 stays within a byte, which two table look-ups settle.
//   - Taking 4 to 8 leads to another byte of the same vector. Each byte runs one step behind the
//     bytes that it needs, so that none has to wait.
//
// The sets come in blocks that fit in the cache. Blocks with equally many large numbers are
// independent and go to separate threads, a block in which the game is over is skipped, and one
// that has been read for the last time is overwritten. The engine is in internal/kernel/sweep.
func bitSweep() impl.Solver {
	return impl.Solver{
		Name: "bit-sweep", File: "bitsweep.go",
		Idea: "Keep one bit for each set, and settle hundreds of sets with each instruction.",
		Time: "n*2^n", States: "2^n", Space: "2^n",
		Cost:  costWith(knownShortcuts, sweep.Cost),
		Solve: solveBitSweep,
	}
}

func solveBitSweep(ctx context.Context, in impl.Input, options impl.Options) (impl.Result, error) {
	m, total := in[0], in[1]
	wins, states, err := meter.Run(ctx, func(count *meter.Meter) bool {
		if wins, settled := knownShortcuts(m, total); settled {
			count.Tick()
			return wins
		}
		return sweep.New(int(m), options.Threads).Wins(int(total), count)
	})
	return impl.Result{Answer: impl.Bool(wins), States: states}, err
}
