package sweep

import (
	"fmt"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/internal/simd"
	"example.com/solvebench/impl/internal/tuning"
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
	entries, swept := float64(int64(1)<<s.high), s.blocksUnder(int(total-m))
	words := 0
	for set := range fewestLow {
		words = max(words, kernelOf(s.setFor(tuning.Settings{Set: simd.Set(set), Small: small})).BlockWords(s.low))
	}
	return impl.Cost{
		Steps: swept*(float64(int(1)<<s.low)*stepsPerSet+stepsPerBlock) + entries*stepsPerEntry + fixed,
		Bytes: min(swept, float64(s.mostBlocks()))*allocated(8*words) + entries*entryBytes + fixed,
	}, nil
}

// allocated allows for the runtime's rounding: to a size class, or else to whole pages.
func allocated(bytes int) float64 { return float64(bytes + min(bytes/4, 8<<10)) }

// blocksUnder counts the blocks whose used high numbers add up to less than room.
func (s shape) blocksUnder(room int) float64 {
	if room <= 0 {
		return 0
	}
	withSum := make([]float64, room)
	withSum[0] = 1
	blocks := 1.0
	for x := s.low + 1; x <= s.low+s.high; x++ {
		for sum := room - 1; sum >= x; sum-- {
			withSum[sum] += withSum[sum-x]
			blocks += withSum[sum-x]
		}
	}
	return blocks
}

// mostBlocks bounds the swept blocks in memory: the greatest distance between neighbours in the
// schedule's order, and the blocks that threads hold on to if they fall behind.
func (s shape) mostBlocks() int {
	distance, middleBinomial := 0, 1
	for n := range s.high {
		distance += middleBinomial
		middleBinomial = middleBinomial * (n + 1) / (n/2 + 1)
	}
	return max(distance, 1) + s.mostWorkers*(s.high+1)
}
