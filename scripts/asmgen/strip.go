package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// stripVectors leaves four of the sixteen registers for temporaries.
const stripVectors = 12

// lanes holds the instructions that differ with the width of a lane.
type lanes struct {
	bits       int
	add        func(from, to, sum operand.Op)
	min, max   func(other, into reg.VecVirtual)
	storeFirst func(from, to operand.Op)
}

func narrowLanes() lanes {
	return lanes{
		bits:       32,
		add:        func(x, y, sum operand.Op) { build.VPADDD(x, y, sum) },
		min:        func(other, into reg.VecVirtual) { build.VPMINSD(other, into, into) },
		max:        func(other, into reg.VecVirtual) { build.VPMAXSD(other, into, into) },
		storeFirst: build.VMOVD,
	}
}

// AVX2 has no minimum or maximum of 64-bit lanes, so these compare and blend.
func wideLanes() lanes {
	takeIfLess := func(x, y, other, into reg.VecVirtual) {
		less := build.YMM()
		build.VPCMPGTQ(x, y, less)
		build.VBLENDVPD(less, other, into, into)
	}
	return lanes{
		bits:       64,
		add:        func(x, y, sum operand.Op) { build.VPADDQ(x, y, sum) },
		min:        func(other, into reg.VecVirtual) { takeIfLess(other, into, other, into) },
		max:        func(other, into reg.VecVirtual) { takeIfLess(into, other, other, into) },
		storeFirst: build.VMOVQ,
	}
}

func strip(l lanes) {
	laneBytes := l.bits / 8
	rotation := constant(fmt.Sprintf("rotation%d", l.bits), 1, func(_, at int) int {
		if at%4 != 0 {
			return 0
		}
		return (at + laneBytes) % vectorBytes / 4
	})
	build.TEXT(fmt.Sprintf("Strip%d", l.bits), build.NOSPLIT, fmt.Sprintf("func(ends, edge *int%d, rounds int)", l.bits))
	left := operand.Mem{Base: build.Load(build.Param("ends"), build.GP64())}
	right := operand.Mem{Base: build.Load(build.Param("ends"), build.GP64())}
	edge := operand.Mem{Base: build.Load(build.Param("edge"), build.GP64())}
	rounds := build.Load(build.Param("rounds"), build.GP64())
	rotate := loadVector(rotation)
	scores := newVectors(stripVectors)
	for _, score := range scores {
		build.VPXOR(score, score, score)
	}

	// withNext returns the scores and, after them, those one cell on from the last vector.
	withNext := func(edge operand.Mem) []reg.VecVirtual {
		next := build.YMM()
		build.VPBLENDD(operand.U8(1<<(laneBytes/4)-1), edge, scores[0], next)
		l.storeFirst(scores[0].AsX(), edge)
		build.VPERMD(next, rotate, next)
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
		takeLeft := build.YMM()
		l.add(nth(left, i), cells[i+1], takeLeft)
		l.add(nth(right, i+1), cells[i], cells[i])
		l.max(takeLeft, cells[i])
	}
	build.ADDQ(operand.U8(2*vectorBytes), right.Base)
	build.ADDQ(operand.U8(2*laneBytes), edge.Base)
	build.DECQ(rounds)
	build.JNZ(operand.LabelRef("round"))
	build.VZEROUPPER()
	build.RET()
}
