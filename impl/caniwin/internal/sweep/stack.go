package sweep

import (
	"unsafe"

	"example.com/solvebench/impl/internal/simd"
	"example.com/solvebench/internal/gamekit/meter"
)

// A sweep with at most one high number needs a single block. Collecting that from the heap takes
// several times as long as sweeping it, so these sizes of block go on the stack. Smaller ones cost
// the collector little, and the compiler allows no variable of over 128 KiB there.
const leastLowOnStack, mostLowOnStack = 16, 19

const (
	lineWords = 8
	// slack is the six late rows of the widest vectors, and room to start on a cache line.
	slack = 6*64 + lineWords
)

type (
	memory16 [1<<16/64 + slack]uint64
	memory17 [1<<17/64 + slack]uint64
	memory18 [1<<18/64 + slack]uint64
	memory19 [1<<19/64 + slack]uint64
)

func (s shape) onStack() bool {
	return s.high <= 1 && leastLowOnStack <= s.low && s.low <= mostLowOnStack
}

// Wins is [Sweeper.Wins] for a single total.
func Wins(m, total, threads int, settings simd.Tuning, count *meter.Meter) bool {
	s := shapeOf(m, settings.Small)
	if !s.onStack() || total <= m {
		return New(m, threads, settings).Wins(total, count)
	}
	sweep := [...]func(shape, simd.Set, int, *meter.Meter) bool{
		winsOnStack[memory16], winsOnStack[memory17], winsOnStack[memory18], winsOnStack[memory19],
	}[s.low-leastLowOnStack]
	return sweep(s, s.setFor(settings), SumUpTo(m)-total, count)
}

func winsOnStack[Memory memory16 | memory17 | memory18 | memory19](s shape, set simd.Set, spare int, count *meter.Meter) bool {
	var memory Memory
	words := unsafe.Slice(&memory[0], len(memory))
	toLine := -uintptr(unsafe.Pointer(&memory)) / 8 % lineWords
	b := words[toLine:][:kernelOf(set).BlockWords(s.low)]

	// A call through the kernel interface would move the block to the heap.
	sweep := func(sources []block, spare int) {
		if set == simd.Portable {
			portable{}.SweepBlock(b, s.low, sources, spare)
		} else {
			set.SweepBlock(b, s.low, sources, spare)
		}
		count.Add(1 << s.low)
	}
	if s.high == 1 && spare < SumUpTo(s.low) {
		sweep(nil, spare)
	}
	// The block is still clear if that one was skipped, as it is dead throughout.
	sweep([]block{b}[:s.high], spare-s.high*(s.low+1))
	return !isSet(b, kernelOf(set).Bit(1<<s.low-1))
}
