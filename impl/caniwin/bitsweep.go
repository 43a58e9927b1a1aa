package caniwin

import (
	"example.com/solvebench/impl"
	"example.com/solvebench/impl/caniwin/internal/sweep"
	"example.com/solvebench/impl/internal/simd"
	"example.com/solvebench/internal/gamekit"
	"example.com/solvebench/internal/gamekit/meter"
)

// As in layer-sweep, the players pick from 1 to M-1, and a position is lost when no move leads to a
// lost position. Where the total is large, most sets can arise, so keep a bit for every one. A move
// then always leads the same distance back, and a vector settles 512 sets at a time:
//
//   - Taking a large number leads to the same place in an earlier stretch of bits, so those moves
//     are ORs of whole vectors.
//   - Taking 1, 2 or 3 stays within a byte, which two table look-ups settle.
//   - Taking 4 to 9 leads to another byte of the same vector. Each byte runs one step behind the
//     bytes that it needs, so that none has to wait.
//
// The sets come in blocks that fit in the cache. Blocks with equally many large numbers are
// independent and go to separate threads, a block that cannot arise is skipped, and one that has
// been read for the last time is overwritten. The engine is in impl/caniwin/internal/sweep.
func bitSweep(settings simd.Tuning) impl.Solver {
	return impl.Solver{
		Name: "bit-sweep", File: "bitsweep.go",
		Idea:   "Keep one bit for each set, and settle hundreds of sets with each instruction.",
		Step:   "Vectors over every set",
		Engine: gamekit.Engine("internal/sweep", "doc.go", "sweep.go", "schedule.go", "portable.go"),
		Time:   "n*2^n", States: "2^n", Space: "2^n",
		Cost: costWith(shortcutsFor(settings), func(m, total int64) (impl.Cost, error) {
			return sweep.Cost(m, total, settings.Small)
		}),
		Solve: solveOnThreads(shortcutsFor(settings), func(m, total int64, threads int, count *meter.Meter) bool {
			return sweep.Wins(int(m), int(total), threads, settings, count)
		}),
		Boundaries: bitSweepBoundaries,
	}
}
