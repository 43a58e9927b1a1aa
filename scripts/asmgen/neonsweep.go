package main

import "fmt"

// The vector registers of the sweep. The row is in 0 to 7.
const (
	vLoaded = 8 + iota // eight of them, which serve as temporaries too
	vTemporary
	vIndex
	vLeft
)

const (
	vMask = 16 + iota
	vZero
	vInWindow
	vLaneSums
	vNibble
	vLostLow
	vLostHigh
	vLeast
)

// neonSweep follows x86Sweep step for step. R0 is the row, R1 and R2 the sources and their number,
// R3 the number of rows, R4 least, R5 the tables, R6 the row's number and R7 its offset.
type neonSweep struct {
	*neon
	*tables
}

func (n *neon) sweep() {
	s := neonSweep{n, newTables(neonBytes)}
	s.constant("tablesNEON", s.bytes)
	s.text("sweepNEON", 41)
	s.begin()

	s.label("row")
	s.compareLeast(s.mostSum)
	s.op("BHI allDead")
	s.gatherPreviousRow()
	s.gatherEarlierRows()
	s.gatherSources()
	s.compareLeast(s.leastSum)
	s.op("BLS settle")
	s.markDead()
	s.label("settle")
	s.settle()

	s.label("store")
	s.storeRun("R0", 0, rowVectors)
	s.op("ADD $%d, R7", s.rowBytes())
	s.op("ADD $1, R6")
	s.op("CMP R3, R6")
	s.op("BLO row")
	s.op("RET")

	s.label("allDead")
	s.clearRow()
	s.op("B store")
}

func (s neonSweep) begin() {
	s.op("MOVD block+0(FP), R0")
	s.op("MOVD sources_base+8(FP), R1")
	s.op("MOVD sources_len+16(FP), R2")
	s.op("MOVD rows+32(FP), R3")
	s.op("MOVBU least+40(FP), R4")
	s.op("MOVD $tablesNEON<>(SB), R5")
	s.op("MOVD ZR, R6")
	s.op("MOVD ZR, R7")
	s.op("VMOVI $0, V%d.B16", vZero)
	s.op("VDUP R4, V%d.B16", vLeast)
	s.loadTable(s.inWindow, vInWindow)
	s.loadTable(s.laneSums, vLaneSums)
	s.loadTable(s.nibble, vNibble)
	s.loadTable(s.lostLow, vLostLow)
	s.loadTable(s.lostHigh, vLostHigh)
	s.clearRow()
}

func (s neonSweep) loadTable(offset, v int) { s.op("FMOVQ %d(R5), F%d", offset, v) }
func (s neonSweep) or(into, other int)      { s.vectors("VORR", "B16", other, into, into) }
func (s neonSweep) and(into, other int)     { s.vectors("VAND", "B16", other, into, into) }
func (s neonSweep) lookUp(index, table, result int) {
	s.op("VTBL V%d.B16, [V%d.B16], V%d.B16", index, table, result)
}

func (s neonSweep) clearRow() {
	for v := range rowVectors {
		s.op("VMOVI $0, V%d.B16", v)
	}
}

func (s neonSweep) compareLeast(table int) {
	s.op("ADD R6, R5, R8")
	s.op("MOVBU %d(R8), R8", table)
	s.op("CMP R8, R4")
}

// window points R8 at the window of a table for the row whose number is in a register.
func (s neonSweep) window(table int, row string) {
	s.op("ADD %s, R5, R8", row)
	s.op("ADD $%d, R8", table)
}

func (s neonSweep) holding(j int) {
	s.op("AND $%d, R6, R8", 2<<j-1)
	s.window(s.holds[j], "R8")
}

// byDelay gives each lane of vMask its byte of the window at R8.
func (s neonSweep) byDelay() {
	s.op("FMOVD (R8), F%d", vMask)
	s.lookUp(vInWindow, vMask, vMask)
}

func (s neonSweep) gatherPreviousRow() {
	s.comment("Moves to the previous row: to another lane, or by the first upper number")
	s.holding(0)
	s.byDelay()
	for v := range rowVectors {
		s.op("VEXT $8, V%d.B16, V%d.B16, V%d.B16", v, vZero, vLoaded)
		for i, arrangement := range []string{"H8", "S4", "D2"} {
			s.op("VSHL $%d, V%d.%s, V%d.%[3]s", 8<<i, v, arrangement, vTemporary)
			s.or(vLoaded, vTemporary)
		}
		s.and(v, vMask)
		s.or(v, vLoaded)
	}
}

func (s neonSweep) gatherEarlierRows() {
	for j := 1; j < len(s.holds); j++ {
		s.comment(fmt.Sprintf("Moves to the row %d before", 1<<j))
		unmasked, next := fmt.Sprintf("unmasked%d", j), fmt.Sprintf("after%d", j)
		s.op("CMP $%d, R6", 1<<j)
		s.op("BLO sources")
		s.holding(j)
		if j >= firstSkippableUpper {
			s.op("MOVD (R8), R9")
			s.op("ASR $%d, R9", 8*(windowBytes-1-s.maxDelay()))
			s.op("CBZ R9, %s", next)
		}
		s.op("SUB $%d, R0, R10", s.rowBytes()<<j)
		s.loadRun("R10", vLoaded, rowVectors)
		if j >= firstSkippableUpper {
			s.op("CMN $1, R9")
			s.op("BEQ %s", unmasked)
		}
		s.byDelay()
		for v := range rowVectors {
			s.and(vLoaded+v, vMask)
		}
		s.label(unmasked)
		s.orLoaded()
		s.label(next)
	}
}

func (s neonSweep) orLoaded() {
	for v := range rowVectors {
		s.or(v, vLoaded+v)
	}
}

func (s neonSweep) gatherSources() {
	s.label("sources")
	s.op("CBZ R2, gathered")
	s.op("MOVD R1, R8")
	s.op("MOVD R2, R9")
	s.label("source")
	s.op("MOVD.P %d(R8), R10", sliceBytes)
	s.op("ADD R7, R10")
	s.loadRun("R10", vLoaded, rowVectors)
	s.orLoaded()
	s.op("SUB $1, R9")
	s.op("CBNZ R9, source")
	s.label("gathered")
}

func (s neonSweep) markDead() {
	s.comment("Sets whose sum is below least count as won")
	s.window(s.upperSums, "R6")
	s.byDelay()
	s.vectors("VUQSUB", "B16", vMask, vLeast, vLeft)
	s.vectors("VUQSUB", "B16", vLaneSums, vLeft, vLeft)
	for g, group := range vectorsBySize {
		s.loadTable(s.groupSums[g], vIndex)
		s.vectors("VUQSUB", "B16", vIndex, vLeft, vIndex)
		s.vectors("VUMIN", "B16", vNibble, vIndex, vIndex)
		for _, v := range group {
			s.loadTable(s.dead[v], vTemporary)
			s.lookUp(vIndex, vTemporary, vTemporary)
			s.or(v, vTemporary)
		}
	}
}

func (s neonSweep) settle() {
	for _, group := range vectorsBySize {
		for _, v := range group {
			s.comment(fmt.Sprintf("Settle vector %d", v))
			for _, subset := range subsets(v) {
				s.or(v, subset)
			}
			s.op("VUSHR $4, V%d.B16, V%d.B16", v, vTemporary)
			s.and(v, vNibble)
			s.lookUp(v, vLostLow, v)
			s.or(vTemporary, v)
			s.lookUp(vTemporary, vLostHigh, vTemporary)
			s.or(v, vTemporary)
		}
	}
}
