package caniwin

import (
	"example.com/solvebench/impl"
	"example.com/solvebench/impl/caniwin/internal/layers"
	"example.com/solvebench/impl/internal/simd"
	"example.com/solvebench/internal/gamekit"
	"example.com/solvebench/internal/gamekit/meter"
)

// Nobody will bring the total within reach of the largest unused number, so the game is the same
// as this one: pick from 1 to M-1, keep the sum below the total minus M, and lose if you cannot.
// A position is lost when no move leads to a lost position. With one bit for each position, that is
// an OR and a NOT, so in place of searching, settle them all, from the end of the game to its start:
//
//   - Only the sets that stay below the limit get a bit. For a moderate total they are few, whatever M is.
//   - Each set of large numbers has a block of bits, one for each set of small numbers, in the order
//     of their sums. Taking a large number is then an OR of one block into another.
//   - With 64 blocks turned on their side, taking a small number is an OR of whole words too.
//   - Blocks with equally many large numbers form a layer, and lead only to the next, so two layers
//     are in memory at a time.
//   - Near the end of the game no large number fits, and one small table stands in for those positions.
//
// The engine is in impl/caniwin/internal/layers.
func layerSweep(settings simd.Tuning) impl.Solver {
	return impl.Solver{
		Name: "layer-sweep", File: "layersweep.go",
		Idea:   "Keep one bit for each position that can arise, and settle them from the end, 64 at a time.",
		Step:   "Bits in place of a search",
		Engine: gamekit.Engine("internal/layers", "doc.go", "layers.go", "batch.go", "endgame.go"),
		Time:   "n*2^n", States: "2^n", Space: "2^n",
		Cost: costWith(shortcutsFor(settings), func(m, total int64) (impl.Cost, error) {
			return layers.Cost(m, total, settings.Small)
		}),
		Solve: solveOnThreads(shortcutsFor(settings), func(m, total int64, threads int, count *meter.Meter) bool {
			return layers.Wins(m, total, threads, settings, count)
		}),
		Boundaries: layerSweepBoundaries,
		Partial:    true, // it refuses a total far above M
	}
}
