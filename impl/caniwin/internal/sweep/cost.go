package sweep

import (
	"fmt"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/internal/simd"
)

// Cost estimates [Sweeper.Wins] with any instruction set and any number of threads.
func Cost(m, total int64, small bool) (impl.Cost, error) {
	if m > MaxM {
		return impl.Cost{}, fmt.Errorf("takes M up to %d, as it keeps a bit for each set of numbers", MaxM)
	}
	const (
		stepsPerSet   = 0.16 // the portable kernel's pace on a slow processor; vectors take a sixth of it
		stepsPerBlock = 300  // handing it out, and starting and finishing the lanes
		stepsPerEntry = 20   // the schedule visits every high set, swept or not
		entryBytes    = 32
		fixed         = 1000 // steps and bytes that the smallest call takes
	)
	s := shapeOf(int(m), small)
	entries, swept := float64(int64(1)<<s.high), float64(s.blocksUnder(int(total-m)))
	words := 0
	for set := range fewestLow {
		words = max(words, kernelOf(s.setFor(simd.Tuning{Set: simd.Set(set), Small: small})).BlockWords(s.low))
	}
	return impl.Cost{
		Steps: swept*(float64(int(1)<<s.low)*stepsPerSet+stepsPerBlock) + entries*stepsPerEntry + fixed,
		Bytes: min(swept, float64(s.mostBlocks()))*allocated(8*(words+s.gapWords())) + entries*entryBytes + fixed,
	}, nil
}

// allocated allows for the runtime's rounding: to a size class, or else to whole pages.
func allocated(bytes int) float64 { return float64(bytes + min(bytes/4, 8<<10)) }

// blocksUnder counts the blocks whose used high numbers add up to less than room.
func (s shape) blocksUnder(room int) int {
	if room <= 0 {
		return 0
	}
	return SetsBelow(s.low+1, s.low+s.high, room)[room]
}

// mostBlocks bounds the swept blocks in memory. Threads hold on to some if they fall behind.
func (s shape) mostBlocks() int { return max(s.distance(), 1) + s.mostWorkers*(s.high+1) }
