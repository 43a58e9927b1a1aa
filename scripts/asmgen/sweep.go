package main

import (
	"fmt"
	"math/bits"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A row is swept in groups of vectors that stay in registers. The numbers 1 to 3 choose a bit of
// a byte, and the next ones a lane, a vector of a group and a group of the row.
const (
	firstLaneNumber   = 4
	firstVectorNumber = 9
	firstGroupNumber  = 12

	groupVectors = 8
	groupBytes   = groupVectors * vectorBytes
	rowBytes     = 8 * groupBytes
	sourceBytes  = 16
	byteSum      = 1 + 2 + 3
)

// sumOf adds up a set whose lowest bit stands for the number first.
func sumOf(set, first int) int {
	sum := 0
	for ; set != 0; set &= set - 1 {
		sum += first + bits.TrailingZeros(uint(set))
	}
	return sum
}

// lostOfFour settles the four sets of two numbers, given those that are won by other moves.
func lostOfFour(won int) int {
	lost := 0
	for set := range 4 {
		if won>>set&1 == 0 && lost&(1<<(set&^1)|1<<(set&^2)) == 0 {
			lost |= 1 << set
		}
	}
	return lost
}

// overOfEight marks the sets of the numbers 1 to 3 whose sum is at most spare.
func overOfEight(spare int) int {
	over := 0
	for set := range 8 {
		if sumOf(set, 1) <= spare {
			over |= 1 << set
		}
	}
	return over
}

type sweepConstants struct {
	delays, laneSums, vectorSums, groupSums operand.Mem
	nibble, lostLow, lostHigh               operand.Mem
	over, byteSum, groupSum                 operand.Mem
}

func newSweepConstants() sweepConstants {
	byLane := func(name string, at func(lane int) int) operand.Mem {
		return constant(name, 1, func(_, lane int) int { return at(lane) })
	}
	everywhere := func(name string, value int) operand.Mem { return byLane(name, func(int) int { return value }) }
	return sweepConstants{
		delays:     byLane("delays", func(lane int) int { return bits.OnesCount(uint(lane)) }),
		laneSums:   byLane("laneSums", func(lane int) int { return sumOf(lane, firstLaneNumber) }),
		vectorSums: constant("vectorSums", groupVectors, func(vector, _ int) int { return sumOf(vector, firstVectorNumber) }),
		groupSums:  byLane("groupSums", func(group int) int { return sumOf(group, firstGroupNumber) }),
		nibble:     everywhere("nibble", 15),
		lostLow:    byLane("lostLow", func(lane int) int { return lostOfFour(lane % 16) }),
		lostHigh:   byLane("lostHigh", func(lane int) int { return lostOfFour(lane%16) << 4 }),
		over:       byLane("over", func(lane int) int { return overOfEight(lane % 16) }),
		byteSum:    everywhere("byteSum", byteSum),
		groupSum:   everywhere("groupSum", byteSum+sumOf(groupVectors-1, firstVectorNumber)),
	}
}

// sweeper holds the registers of SweepRow.
type sweeper struct {
	constants                 sweepConstants
	row, previous             operand.Mem // the current group of each
	offset                    reg.GPVirtual
	sets                      []reg.VecVirtual // won sets at first, and lost ones once settled
	spare                     reg.VecVirtual
	nibble, lostLow, lostHigh reg.VecVirtual
}

func sweepRow() {
	s := sweeper{constants: newSweepConstants()}
	build.TEXT("SweepRow", build.NOSPLIT, "func(row, previous *uint64, sources []uint64, spare uint64)")
	s.row = operand.Mem{Base: build.Load(build.Param("row"), build.GP64())}
	s.previous = operand.Mem{Base: build.Load(build.Param("previous"), build.GP64())}
	s.nibble = loadVector(s.constants.nibble)
	s.lostLow, s.lostHigh = loadVector(s.constants.lostLow), loadVector(s.constants.lostHigh)
	s.sets = newVectors(groupVectors)
	s.offset = build.GP64()
	groupSum := operand.Mem{Base: build.GP64()}
	build.XORQ(s.offset, s.offset)
	build.LEAQ(s.constants.groupSums, groupSum.Base)

	build.Label("group")
	s.findSpare(groupSum)
	beyond, unfinished := build.YMM(), build.GP32()
	build.VPSUBB(s.constants.groupSum, s.spare, beyond)
	build.VPMOVMSKB(beyond, unfinished)
	build.TESTL(unfinished, unfinished)
	build.JZ(operand.LabelRef("allOver"))

	s.gatherLanes()
	s.gatherSources()
	s.gatherGroups()
	build.VPMOVMSKB(s.spare, unfinished)
	build.INCL(unfinished)
	build.JNZ(operand.LabelRef("someOver"))
	s.settle(false)

	build.Label("next")
	build.INCQ(groupSum.Base)
	for _, pointer := range []reg.Register{s.row.Base, s.previous.Base, s.offset} {
		build.ADDQ(operand.U32(groupBytes), pointer)
	}
	build.CMPQ(s.offset, operand.U32(rowBytes))
	build.JB(operand.LabelRef("group"))
	build.VZEROUPPER()
	build.RET()

	build.Label("someOver")
	s.settle(true)
	build.JMP(operand.LabelRef("next"))

	build.Label("allOver")
	ones := build.YMM()
	build.VPCMPEQB(s.nibble, s.nibble, ones)
	for i := range groupVectors {
		build.VMOVDQU(ones, nth(s.row, i))
	}
	build.JMP(operand.LabelRef("next"))
}

// byDelay gives each lane the byte of a word that belongs to the lane's delay.
func (s *sweeper) byDelay(word operand.Mem) reg.VecVirtual {
	v := build.YMM()
	build.VPBROADCASTQ(word, v)
	build.VPSHUFB(s.constants.delays, v, v)
	return v
}

func (s *sweeper) findSpare(groupSum operand.Mem) {
	build.Comment("What each lane of the group has to spare")
	spare, err := build.Param("spare").Resolve()
	if err != nil {
		panic(err)
	}
	s.spare = s.byDelay(spare.Addr)
	sum := build.YMM()
	build.VPBROADCASTB(groupSum, sum)
	build.VPSUBB(s.constants.laneSums, s.spare, s.spare)
	build.VPSUBB(sum, s.spare, s.spare)
}

func (s *sweeper) gatherLanes() {
	build.Comment("Moves to another lane, which the previous row has settled")
	for i, won := range s.sets {
		lost, moved := loadVector(nth(s.previous, i)), build.YMM()
		build.VPERM2I128(operand.U8(0x08), lost, lost, won)
		build.VPSLLW(operand.U8(8), lost, moved)
		build.VPOR(moved, won, won)
		build.VPSLLD(operand.U8(16), lost, moved)
		build.VPOR(moved, won, won)
		build.VPSLLQ(operand.U8(32), lost, moved)
		build.VPOR(moved, won, won)
		build.VPSLLDQ(operand.U8(8), lost, moved)
		build.VPOR(moved, won, won)
	}
}

func (s *sweeper) gatherSources() {
	build.Comment("Moves to another row")
	source := operand.Mem{Base: build.Load(build.Param("sources").Base(), build.GP64())}
	remaining := build.Load(build.Param("sources").Len(), build.GP64())
	build.TESTQ(remaining, remaining)
	build.JZ(operand.LabelRef("gathered"))
	build.Label("source")
	from := operand.Mem{Base: build.GP64()}
	build.MOVQ(source, from.Base)
	build.ADDQ(s.offset, from.Base)
	mask := s.byDelay(source.Offset(8))
	for i, won := range s.sets {
		lost := build.YMM()
		build.VPAND(nth(from, i), mask, lost)
		build.VPOR(lost, won, won)
	}
	build.ADDQ(operand.U8(sourceBytes), source.Base)
	build.DECQ(remaining)
	build.JNZ(operand.LabelRef("source"))
	build.Label("gathered")
}

func (s *sweeper) gatherGroups() {
	build.Comment("Moves to another group of this row")
	for distance := groupBytes; distance < rowBytes; distance *= 2 {
		skip := fmt.Sprintf("skip%d", distance)
		build.TESTQ(operand.U32(distance), s.offset)
		build.JZ(operand.LabelRef(skip))
		for i, won := range s.sets {
			build.VPOR(nth(s.row, i).Offset(-distance), won, won)
		}
		build.Label(skip)
	}
}

// settle takes the vectors by the size of their sets, so that independent ones overlap in time.
func (s *sweeper) settle(someOver bool) {
	for _, i := range []int{0, 1, 2, 4, 3, 5, 6, 7} {
		build.Commentf("Settle vector %d", i)
		sets := s.sets[i]
		for rest := i; rest != 0; rest &= rest - 1 {
			build.VPOR(s.sets[i&^(rest&-rest)], sets, sets)
		}
		s.settleBytes(sets)
		if someOver {
			s.markOver(sets, i)
		}
		build.VMOVDQU(sets, nth(s.row, i))
	}
}

// settleBytes looks up the low half of each byte, and then the high half, which can move to it.
func (s *sweeper) settleBytes(sets reg.VecVirtual) {
	high := build.YMM()
	build.VPSRLW(operand.U8(4), sets, high)
	build.VPAND(s.nibble, sets, sets)
	build.VPAND(s.nibble, high, high)
	build.VPSHUFB(sets, s.lostLow, sets)
	build.VPOR(sets, high, high)
	build.VPSHUFB(high, s.lostHigh, high)
	build.VPOR(high, sets, sets)
}

// markOver relies on the shuffle giving 0 for a negative index.
func (s *sweeper) markOver(sets reg.VecVirtual, vector int) {
	over := build.YMM()
	build.VPSUBB(nth(s.constants.vectorSums, vector), s.spare, over)
	build.VPMINSB(s.constants.byteSum, over, over)
	build.VPSHUFB(over, loadVector(s.constants.over), over)
	build.VPOR(over, sets, sets)
}
