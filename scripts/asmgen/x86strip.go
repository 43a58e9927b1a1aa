package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// laneOps holds the instructions that differ with the width of a lane.
type laneOps struct {
	add, broadcast, align func(...operand.Op)
	min, max              func(other, into reg.VecVirtual)
	addScalar, storeFirst func(from, to operand.Op)
}

func inPlace(instruction func(...operand.Op)) func(other, into reg.VecVirtual) {
	return func(other, into reg.VecVirtual) { instruction(other, into, into) }
}

func (x x86) laneOps(bits int) laneOps {
	if bits == 32 {
		return laneOps{
			build.VPADDD, build.VPBROADCASTD, build.VALIGND, inPlace(build.VPMINSD), inPlace(build.VPMAXSD), build.ADDL, build.VMOVD,
		}
	}
	ops := laneOps{
		build.VPADDQ, build.VPBROADCASTQ, build.VALIGNQ, inPlace(build.VPMINSQ), inPlace(build.VPMAXSQ), build.ADDQ, build.VMOVQ,
	}
	if x == avx2 { // which has no minimum or maximum of 64-bit lanes
		takeIfLess := func(a, b, other, into reg.VecVirtual) {
			less := x.vector()
			build.VPCMPGTQ(a, b, less)
			build.VBLENDVPD(less, other, into, into)
		}
		ops.min = func(other, into reg.VecVirtual) { takeIfLess(other, into, other, into) }
		ops.max = func(other, into reg.VecVirtual) { takeIfLess(into, other, other, into) }
	}
	return ops
}

// rotation is the operand of VPERMD that moves each lane down by one.
func rotation(laneBytes int) operand.Mem {
	indices := make([]byte, avx2.vectorBytes)
	for at := 0; at < len(indices); at += 4 {
		indices[at] = byte((at + laneBytes) % len(indices) / 4)
	}
	return constant(fmt.Sprintf("rotation%d", 8*laneBytes), indices)
}

func (x x86) strip(bits int) {
	l, laneBytes := x.laneOps(bits), bits/8
	var rotationData operand.Mem
	if x == avx2 {
		rotationData = rotation(laneBytes)
	}
	build.TEXT(fmt.Sprintf("strip%d%s", bits, x.name), build.NOSPLIT,
		fmt.Sprintf("func(scores, left, right, edge *int%[1]d, rounds int, lift int%[1]d)", bits))
	stored, left, right, edge := pointerParam("scores"), pointerParam("left"), pointerParam("right"), pointerParam("edge")
	rounds, lift := build.Load(build.Param("rounds"), build.GP64()), reg.Register(build.GP64())
	if bits == 32 {
		lift = build.GP32()
	}
	build.Load(build.Param("lift"), lift)
	var (
		scores []reg.VecVirtual
		lefts  []operand.Op
		rotate reg.VecVirtual
	)
	for i := range stripVectors {
		scores, lefts = append(scores, x.load(x.nth(stored, i))), append(lefts, x.nth(left, i))
		if x == avx512 { // which has registers to spare
			lefts[i] = x.load(x.nth(left, i))
		}
	}
	if x == avx2 {
		rotate = x.load(rotationData)
	}

	// withNext returns the scores and, after them, those one cell on from the last vector. The
	// lift is added in memory, as the scalar units are idle.
	withNext := func(edge operand.Mem) []reg.VecVirtual {
		next := x.vector()
		l.addScalar(lift, edge)
		l.broadcast(edge, next)
		l.storeFirst(scores[0].AsX(), edge)
		if x == avx512 {
			l.align(operand.U8(1), scores[0], next, next)
		} else {
			build.VPBLENDD(operand.U8(1<<(laneBytes/4)-1), next, scores[0], next)
			build.VPERMD(next, rotate, next)
		}
		return append(scores[:stripVectors:stripVectors], next)
	}

	build.Label("round")
	build.Comment("An odd length")
	cells := withNext(edge)
	for i := range scores {
		l.min(cells[i+1], cells[i])
	}
	build.Comment("An even length")
	cells = withNext(edge.Offset(laneBytes))
	for i := range scores {
		takeLeft := x.vector()
		l.add(lefts[i], cells[i+1], takeLeft)
		l.add(x.nth(right, i+1), cells[i], cells[i])
		l.max(takeLeft, cells[i])
	}
	build.ADDQ(operand.U32(2*x.vectorBytes), right.Base)
	build.ADDQ(operand.U8(2*laneBytes), edge.Base)
	build.DECQ(rounds)
	build.JNZ(operand.LabelRef("round"))
	for i, score := range scores {
		x.move(score, x.nth(stored, i))
	}
	build.VZEROUPPER()
	build.RET()
}
