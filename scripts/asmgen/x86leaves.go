package main

import (
	"bytes"
	"encoding/binary"
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const leafBytes = 64

func (x x86) orLeaves() {
	build.TEXT("orLeaves"+x.name, build.NOSPLIT, "func(target, source *[8]uint64, leaves int)")
	target, source, leaves := pointerParam("target"), pointerParam("source"), build.Load(build.Param("leaves"), build.GP64())
	build.Label("leaf")
	// What follows a source is most often a source of the next block.
	build.PREFETCHT1(source.Offset(2 * prefetchBytes))
	for i := range leafBytes / x.vectorBytes {
		v := x.load(x.nth(source, i))
		x.or(v, x.nth(target, i))
		x.move(v, x.nth(target, i))
	}
	build.ADDQ(operand.U8(leafBytes), target.Base)
	build.ADDQ(operand.U8(leafBytes), source.Base)
	build.DECQ(leaves)
	build.JNZ(operand.LabelRef("leaf"))
	build.VZEROUPPER()
	build.RET()
}

// transpose takes its six steps in two passes, each of which holds eight leaves in registers.
func (x x86) transpose() {
	var masks []byte
	for step := range 6 {
		lowerSquares := ^uint64(0) / (1<<(1<<step) + 1)
		masks = append(masks, bytes.Repeat(binary.LittleEndian.AppendUint64(nil, lowerSquares), x.vectorBytes/8)...)
	}
	data := constant("squares"+x.name, masks)
	build.TEXT("transpose"+x.name, build.NOSPLIT, "func(tile *[64][8]uint64)")
	for _, pass := range []struct{ firstStep, apart, advance int }{{0, 1, 8}, {3, 8, 1}} {
		tile, rounds, label := pointerParam("tile"), build.GP64(), fmt.Sprintf("apart%d", pass.apart)
		var masks [3]reg.VecVirtual
		for i := range masks {
			masks[i] = x.load(x.nth(data, pass.firstStep+i))
		}
		build.MOVQ(operand.U32(8), rounds)
		build.Label(label)
		for part := range leafBytes / x.vectorBytes {
			x.swapSquares(x.nth(tile, part), pass.apart, masks)
		}
		build.ADDQ(operand.U32(pass.advance*leafBytes), tile.Base)
		build.DECQ(rounds)
		build.JNZ(operand.LabelRef(label))
	}
	build.VZEROUPPER()
	build.RET()
}

// swapSquares takes three steps on one vector from each of eight leaves that lie equally far apart.
func (x x86) swapSquares(first operand.Mem, apart int, masks [3]reg.VecVirtual) {
	var rows [8]reg.VecVirtual
	for i := range rows {
		rows[i] = x.load(first.Offset(i * apart * leafBytes))
	}
	for step, mask := range masks {
		side := operand.U8(apart << step)
		for i, upper := range rows {
			if i>>step&1 == 0 {
				lower, differ := rows[i+1<<step], x.vector()
				build.VPSRLQ(side, upper, differ)
				x.xor(lower, differ, differ)
				x.and(mask, differ, differ)
				x.xor(differ, lower, lower)
				build.VPSLLQ(side, differ, differ)
				x.xor(differ, upper, upper)
			}
		}
	}
	for i, row := range rows {
		x.move(row, first.Offset(i*apart*leafBytes))
	}
}

func (x x86) settleRows() {
	build.TEXT("settleRows"+x.name, build.NOSPLIT, "func(rows [][8]uint64, first int, starts, successors []int32, live *[8]uint64)")
	load := func(part gotypes.Component) reg.Register { return build.Load(part, build.GP64()) }
	rows, limit := load(build.Param("rows").Base()), load(build.Param("rows").Len())
	starts, groups := operand.Mem{Base: load(build.Param("starts").Base())}, load(build.Param("starts").Len())
	successors, row := operand.Mem{Base: load(build.Param("successors").Base())}, operand.Mem{Base: load(build.Param("first"))}
	build.SHLQ(operand.U8(6), row.Base)
	build.ADDQ(rows, row.Base)
	live, moves := x.loadLeaf(pointerParam("live")), x.wordMoves()

	build.Label("group")
	sets, next, end := x.loadLeaf(row), build.GP64(), build.GP64()
	build.MOVLQSX(starts, next)
	build.MOVLQSX(starts.Offset(4), end)
	build.Label("successor")
	build.CMPQ(next, end)
	build.JAE(operand.LabelRef("settle"))
	successor := build.GP64()
	build.MOVLQSX(successors.Idx(next, 4), successor)
	build.CMPQ(successor, limit)
	build.JAE(operand.LabelRef("settle"))
	build.SHLQ(operand.U8(6), successor)
	for i, won := range sets {
		x.or(won, x.nth(operand.Mem{Base: rows}.Idx(successor, 1), i))
	}
	build.INCQ(next)
	build.JMP(operand.LabelRef("successor"))

	build.Label("settle")
	for i := len(sets) - 1; i >= 0; i-- {
		if i+1 < len(sets) {
			x.or(sets[i], sets[i+1])
		}
		sets[i] = x.settleWords(sets[i], live[i], moves)
		x.move(sets[i], x.nth(row, i))
	}
	build.ADDQ(operand.U8(leafBytes), row.Base)
	build.ADDQ(operand.U8(4), starts.Base)
	build.DECQ(groups)
	build.CMPQ(groups, operand.U8(1))
	build.JA(operand.LabelRef("group"))
	build.VZEROUPPER()
	build.RET()
}

func (x x86) loadLeaf(leaf operand.Mem) (vectors []reg.VecVirtual) {
	for i := range leafBytes / x.vectorBytes {
		vectors = append(vectors, x.load(x.nth(leaf, i)))
	}
	return vectors
}

// wordMoves has an instruction for each number that chooses a word within a vector. It gives each
// word that lacks the number the word that has it, and gives the others 0.
func (x x86) wordMoves() []func(from, to reg.VecVirtual) {
	moves := []func(from, to reg.VecVirtual){func(from, to reg.VecVirtual) { build.VPSRLDQ(operand.U8(8), from, to) }}
	if x == avx2 {
		return append(moves, func(from, to reg.VecVirtual) { build.VPERM2I128(operand.U8(0x81), from, from, to) })
	}
	zero, lowerHalves := x.vector(), wordMask(0b00110011)
	x.clear(zero)
	return append(moves,
		func(from, to reg.VecVirtual) { build.VPERMQ_Z(operand.U8(0xee), from, lowerHalves, to) },
		func(from, to reg.VecVirtual) { build.VALIGNQ(operand.U8(4), from, zero, to) })
}

// settleWords returns the lost sets. Each round puts right the words that have one number fewer.
func (x x86) settleWords(won, live reg.VecVirtual, moves []func(from, to reg.VecVirtual)) reg.VecVirtual {
	x.andNot(live, won, won)
	lost := won
	for range moves {
		var moved []operand.Op
		for _, move := range moves {
			to := x.vector()
			move(lost, to)
			moved = append(moved, to)
		}
		lost = moved[0].(reg.VecVirtual)
		x.or(lost, moved[1:]...)
		x.andNot(won, lost, lost)
	}
	return lost
}
