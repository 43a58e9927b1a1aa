package sweep

import (
	"math/bits"

	"example.com/solvebench/impl/internal/simd"
	"example.com/solvebench/impl/internal/tuning"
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
	kernel  kernel
	workers int
	unused  []block
}

// New returns a sweeper that uses up to the given number of threads. M is from 1 to [MaxM].
func New(m, threads int, settings tuning.Settings) *Sweeper {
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
		last = s.orNew(s.reuseBlock(), 0)
		s.kernel.SweepBlock(last, s.low, nil, spare)
		count.Add(1 << s.low)
	} else {
		last = s.sweepBlocks(spare, count)
	}
	s.unused = append(s.unused, last)
	return !isSet(last, s.kernel.Bit(1<<s.low-1))
}

// orNew returns b, or if that is nil new memory for the block of a high set.
func (s *Sweeper) orNew(b block, high int) block {
	if b != nil {
		return b
	}
	// Large blocks all start a page, so the same rows of the sources would compete for one part of
	// the cache. Sets that differ by one number always get different offsets.
	const offsets, offsetWords = 7, 64
	offset := 0
	if s.low == mostLow {
		offset = high % offsets * offsetWords
	}
	return make(block, offset+s.kernel.BlockWords(s.low))[offset:]
}

func (s *Sweeper) reuseBlock() block {
	n := len(s.unused)
	if n == 0 {
		return nil
	}
	b := s.unused[n-1]
	s.unused = s.unused[:n-1]
	return b
}

func isSet(words []uint64, bit int) bool { return words[bit/64]>>(bit%64)&1 == 1 }

// SumUpTo is 1+…+n.
func SumUpTo(n int) int { return n * (n + 1) / 2 }

// sumOf adds up a set whose lowest bit stands for the number first.
func sumOf(set, first int) int {
	sum := 0
	for ; set != 0; set &= set - 1 {
		sum += first + bits.TrailingZeros(uint(set))
	}
	return sum
}
