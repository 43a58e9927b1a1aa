package sweep

import (
	"slices"

	"example.com/solvebench/impl/internal/simd"
	"example.com/solvebench/internal/gamekit/meter"
)

// A block has a bit for each set of the low numbers, which is set if the set is lost.
type block = []uint64

// kernel lays out and sweeps blocks. Each vector [simd.Set] is one, and says what its methods do.
type kernel interface {
	BlockWords(low int) int
	Bit(set int) int
	SweepBlock(b block, low int, sources []block, spare int)
}

// Sweeper solves any totals for one M, one at a time, in the same memory.
type Sweeper struct {
	shape
	kernel   kernel
	workers  int
	unused   []block
	reserved int // blocks, in use or not
}

// New returns a sweeper that uses up to the given number of threads. M is from 1 to [MaxM].
func New(m, threads int, settings simd.Tuning) *Sweeper {
	s := shapeOf(m, settings.Small)
	return &Sweeper{shape: s, kernel: kernelOf(s.setFor(settings)), workers: max(1, min(threads, s.mostWorkers))}
}

func kernelOf(set simd.Set) kernel {
	if set == simd.Portable {
		return portable{}
	}
	return set
}

// Wins tells whether the first player wins. The total is from 1 to 1+…+M.
func (s *Sweeper) Wins(total int, count *meter.Meter) bool {
	if total <= s.m() {
		count.Tick()
		return true
	}
	spare := SumUpTo(s.m()) - total
	var last block
	if s.high == 0 {
		last = s.freeBlock()
		s.kernel.SweepBlock(last, s.low, nil, spare)
		count.Add(1 << s.low)
	} else {
		if s.reserved < s.distance() {
			s.reserve(min(s.distance(), s.blocksUnder(total-s.m())))
		}
		last = s.sweepBlocks(spare, count)
	}
	s.unused = append(s.unused, last)
	return !isSet(last, s.kernel.Bit(1<<s.low-1))
}

// reserve makes sure that the sweeper has a number of blocks. It takes them as one piece of memory.
func (s *Sweeper) reserve(blocks int) {
	if blocks <= s.reserved {
		return
	}
	words := s.kernel.BlockWords(s.low)
	memory := make([]uint64, (blocks-s.reserved)*(words+s.gapWords()))
	AdviseHugePages(memory)
	for piece := range slices.Chunk(memory, words+s.gapWords()) {
		s.unused = append(s.unused, piece[:words])
	}
	s.reserved = blocks
}

// freeBlock returns a block that is not in use, and makes one if there is none.
func (s *Sweeper) freeBlock() block {
	if len(s.unused) == 0 {
		s.reserve(s.reserved + 1)
	}
	b := s.unused[len(s.unused)-1]
	s.unused = s.unused[:len(s.unused)-1]
	return b
}

func isSet(words []uint64, bit int) bool { return words[bit/64]>>(bit%64)&1 == 1 }
