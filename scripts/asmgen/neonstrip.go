package main

import "fmt"

// The vector registers of a strip. Its scores are in 0 to 11.
const (
	vNext     = stripVectors // so that it follows the last of the scores
	vLefts    = vNext + 1
	vRights   = vLefts + stripVectors // four at a time
	vTakeLeft = vRights + 4
	vGreater  = vTakeLeft + 1
)

// strip follows the x86 kernel step for step. R0 to R5 hold the arguments in their order.
func (n *neon) strip(bits int) {
	laneBytes, lanes, move := 4, "S4", "MOVW"
	least := func(other, into int) { n.vectors("VSMIN", lanes, other, into, into) }
	most := func(other, into int) { n.vectors("VSMAX", lanes, other, into, into) }
	if bits == 64 { // NEON has no minimum or maximum of 64-bit lanes
		laneBytes, lanes, move = 8, "D2", "MOVD"
		takeIfLess := func(a, b, other, into int) {
			n.vectors("VCMGT", lanes, a, b, vGreater)
			n.vectors("VBIT", "B16", vGreater, other, into)
		}
		least = func(other, into int) { takeIfLess(other, into, other, into) }
		most = func(other, into int) { takeIfLess(into, other, other, into) }
	}
	n.text(fmt.Sprintf("strip%dNEON", bits), 40+laneBytes)
	for i, name := range []string{"scores", "left", "right", "edge", "rounds"} {
		n.op("MOVD %s+%d(FP), R%d", name, 8*i, i)
	}
	n.op("%s lift+40(FP), R5", move)
	n.op("MOVD R0, R6")
	n.loadRun("R6", 0, stripVectors)
	n.loadRun("R1", vLefts, stripVectors)
	findNext := func() {
		n.op("%s (R3), R6", move)
		n.op("ADD R5, R6")
		n.op("VDUP R6, V%d.%s", vNext, lanes)
		n.op("FMOV%s.P F0, %d(R3)", lanes[:1], laneBytes)
		n.op("VEXT $%d, V%d.B16, V0.B16, V%[2]d.B16", laneBytes, vNext)
	}

	n.label("round")
	n.comment("An odd length")
	findNext()
	for v := range stripVectors {
		least(v+1, v)
	}
	n.comment("An even length")
	findNext()
	n.op("ADD $%d, R2, R7", neonBytes)
	for v := range stripVectors {
		if v%4 == 0 {
			n.loadRun("R7", vRights, 4)
		}
		n.vectors("VADD", lanes, vLefts+v, v+1, vTakeLeft)
		n.vectors("VADD", lanes, vRights+v%4, v, v)
		most(vTakeLeft, v)
	}
	n.op("ADD $%d, R2", 2*neonBytes)
	n.op("SUB $1, R4")
	n.op("CBNZ R4, round")
	n.storeRun("R0", 0, stripVectors)
	n.op("RET")
}
