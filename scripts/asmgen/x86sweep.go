package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	cacheLineBytes = 64
	// The processor's own prefetching falls behind on a dozen sources that are read in turns. Two
	// rows ahead covers the level 3 cache's delay, and still fits in the level 1 cache.
	prefetchBytes = 1024
)

// x86Sweep holds the registers of a sweep kernel. A row stays in registers from the moment that
// its moves are gathered until the next row has taken its moves to other lanes.
type x86Sweep struct {
	x86
	*tables
	data, row             operand.Mem
	r, offset, usedDelays reg.GPVirtual
	sets                  []reg.VecVirtual // won sets at first, and lost ones once settled
	nibbles, lowLookUp    reg.VecVirtual
	highLookUp            reg.VecVirtual
	upperHalves           reg.OpmaskVirtual // of each 256 bits
}

func (x x86) sweep() {
	s := x86Sweep{x86: x, tables: newTables(x.vectorBytes)}
	data := constant("tables"+x.name, s.bytes)
	build.TEXT("sweep"+x.name, build.NOSPLIT, "func(block *uint64, sources [][]uint64, rows int, least uint8)")
	s.begin(data)
	least := build.Load(build.Param("least"), build.GP8())

	build.Label("row")
	build.CMPB(least, s.data.Offset(s.mostSum).Idx(s.r, 1))
	build.JHI(operand.LabelRef("allDead"))
	s.gatherPreviousRow()
	s.gatherEarlierRows()
	s.gatherSources()
	build.CMPB(least, s.data.Offset(s.leastSum).Idx(s.r, 1))
	build.JLS(operand.LabelRef("settle"))
	s.markDead()
	build.Label("settle")
	s.settle()

	build.Label("store")
	for i, lost := range s.sets {
		s.move(lost, s.nth(s.row, i))
	}
	build.ADDQ(operand.U32(s.rowBytes()), s.row.Base)
	build.ADDQ(operand.U32(s.rowBytes()), s.offset)
	build.INCQ(s.r)
	build.CMPQ(s.r, paramAddress("rows"))
	build.JB(operand.LabelRef("row"))
	build.VZEROUPPER()
	build.RET()

	build.Label("allDead")
	s.clearRow()
	build.JMP(operand.LabelRef("store"))
}

func (s *x86Sweep) begin(data operand.Mem) {
	s.row, s.data = pointerParam("block"), operand.Mem{Base: build.GP64()}
	build.LEAQ(data, s.data.Base)
	s.r, s.offset, s.usedDelays = build.GP64(), build.GP64(), build.GP64()
	build.XORQ(s.r, s.r)
	build.XORQ(s.offset, s.offset)
	build.MOVQ(operand.U64(s.usedWindow()), s.usedDelays)
	s.nibbles = s.load(s.data.Offset(s.nibble))
	s.lowLookUp, s.highLookUp = s.load(s.data.Offset(s.lostLow)), s.load(s.data.Offset(s.lostHigh))
	if s.x86 == avx512 {
		s.upperHalves = wordMask(0b11001100)
	}
	for range rowVectors {
		s.sets = append(s.sets, s.vector())
	}
	s.clearRow()
}

func (s *x86Sweep) clearRow() {
	for _, sets := range s.sets {
		s.clear(sets)
	}
}

// byDelay gives each lane its byte of a window.
func (s *x86Sweep) byDelay(window operand.Mem) reg.VecVirtual {
	v := s.vector()
	build.VPBROADCASTQ(window, v)
	build.VPSHUFB(s.data.Offset(s.inWindow), v, v)
	return v
}

// holding is the window that tells which lanes of this row hold the j-th upper number.
func (s *x86Sweep) holding(j int) operand.Mem {
	phase := build.GP64()
	build.MOVQ(s.r, phase)
	build.ANDQ(operand.U32(2<<j-1), phase)
	return s.data.Offset(s.holds[j]).Idx(phase, 1)
}

// laneMoves has an instruction for each lane number. It gives each lane that holds the number the
// byte of the lane without it, and gives the others 0.
func (s *x86Sweep) laneMoves() []func(from, to reg.VecVirtual) {
	moves := []func(from, to reg.VecVirtual){
		func(from, to reg.VecVirtual) { build.VPSLLW(operand.U8(8), from, to) },
		func(from, to reg.VecVirtual) { build.VPSLLD(operand.U8(16), from, to) },
		func(from, to reg.VecVirtual) { build.VPSLLQ(operand.U8(32), from, to) },
		func(from, to reg.VecVirtual) { build.VPSLLDQ(operand.U8(8), from, to) },
	}
	if s.x86 == avx2 {
		return append(moves, func(from, to reg.VecVirtual) { build.VPERM2I128(operand.U8(0x08), from, from, to) })
	}
	zero := s.vector()
	s.clear(zero)
	return append(moves,
		func(from, to reg.VecVirtual) { build.VPERMQ_Z(operand.U8(0x44), from, s.upperHalves, to) },
		func(from, to reg.VecVirtual) { build.VALIGNQ(operand.U8(4), zero, from, to) })
}

func (s *x86Sweep) gatherPreviousRow() {
	build.Comment("Moves to the previous row: to another lane, or by the first upper number")
	mask, moves := s.byDelay(s.holding(0)), s.laneMoves()
	for _, sets := range s.sets {
		moved := func(i int) reg.VecVirtual {
			to := s.vector()
			moves[i](sets, to)
			return to
		}
		won := moved(0)
		for i := 1; i < len(moves); i += 2 {
			pair := []operand.Op{moved(i)}
			if i+1 < len(moves) {
				pair = append(pair, moved(i+1))
			}
			s.or(won, pair...)
		}
		s.maskThenOr(sets, mask, won)
	}
}

func (s *x86Sweep) gatherEarlierRows() {
	for j := 1; j < len(s.holds); j++ {
		build.Commentf("Moves to the row %d before", 1<<j)
		masked, next := fmt.Sprintf("masked%d", j), fmt.Sprintf("after%d", j)
		build.CMPQ(s.r, operand.U32(1<<j))
		build.JB(operand.LabelRef("sources"))
		window, earlier := s.holding(j), s.row.Offset(-s.rowBytes()<<j)
		if j >= firstSkippableUpper {
			lanes := build.GP64()
			build.MOVQ(window, lanes)
			build.ANDQ(s.usedDelays, lanes)
			build.JZ(operand.LabelRef(next))
			build.CMPQ(lanes, s.usedDelays)
			build.JNE(operand.LabelRef(masked))
			s.orRow(earlier)
			build.JMP(operand.LabelRef(next))
			build.Label(masked)
		}
		mask := s.byDelay(window)
		for i, won := range s.sets {
			s.orMasked(won, s.nth(earlier, i), mask)
		}
		build.Label(next)
	}
}

func (s *x86Sweep) orRow(from operand.Mem) {
	for i, won := range s.sets {
		s.or(won, s.nth(from, i))
	}
}

// gatherSources takes the sources two at a time, which AVX-512 adds in one instruction.
func (s *x86Sweep) gatherSources() {
	build.Label("sources")
	source := operand.Mem{Base: build.Load(build.Param("sources").Base(), build.GP64())}
	remaining := build.Load(build.Param("sources").Len(), build.GP64())
	build.Label("pair")
	build.SUBQ(operand.U8(2), remaining)
	build.JLT(operand.LabelRef("odd"))
	first, second := s.nextSource(source), s.nextSource(source)
	for i, won := range s.sets {
		s.or(won, s.nth(first, i), s.load(s.nth(second, i)))
	}
	build.JMP(operand.LabelRef("pair"))
	build.Label("odd")
	build.TESTQ(operand.U32(1), remaining)
	build.JZ(operand.LabelRef("gathered"))
	s.orRow(s.nextSource(source))
	build.Label("gathered")
}

// nextSource returns this row of a source, and advances to the source after it.
func (s *x86Sweep) nextSource(source operand.Mem) operand.Mem {
	from := operand.Mem{Base: build.GP64()}
	build.MOVQ(source, from.Base)
	build.ADDQ(s.offset, from.Base)
	build.ADDQ(operand.U8(sliceBytes), source.Base)
	for line := 0; line < s.rowBytes(); line += cacheLineBytes {
		build.PREFETCHT0(from.Offset(prefetchBytes + line))
	}
	return from
}

func (s *x86Sweep) markDead() {
	build.Comment("Sets whose sum is below least count as won")
	left, sums := s.vector(), s.byDelay(s.data.Offset(s.upperSums).Idx(s.r, 1))
	build.VPBROADCASTB(paramAddress("least"), left)
	build.VPSUBUSB(sums, left, left)
	build.VPSUBUSB(s.data.Offset(s.laneSums), left, left)
	for g, group := range vectorsBySize {
		index := s.vector()
		build.VPSUBUSB(s.data.Offset(s.groupSums[g]), left, index)
		build.VPMINUB(s.nibbles, index, index)
		for _, v := range group {
			dead := s.load(s.data.Offset(s.dead[v]))
			build.VPSHUFB(index, dead, dead)
			s.or(s.sets[v], dead)
		}
	}
}

func (s *x86Sweep) settle() {
	for _, group := range vectorsBySize {
		for _, v := range group {
			build.Commentf("Settle vector %d", v)
			var smaller []operand.Op
			for _, subset := range subsets(v) {
				smaller = append(smaller, s.sets[subset])
			}
			s.or(s.sets[v], smaller...)
			s.settleBytes(s.sets[v])
		}
	}
}

// settleBytes looks up the low half of each byte, and then the high half, which can move to it.
func (s *x86Sweep) settleBytes(sets reg.VecVirtual) {
	high := s.vector()
	build.VPSRLW(operand.U8(4), sets, high)
	s.and(s.nibbles, sets, sets)
	build.VPSHUFB(sets, s.lowLookUp, sets)
	s.maskThenOr(high, s.nibbles, sets)
	build.VPSHUFB(high, s.highLookUp, high)
	s.or(sets, high)
}
