// Asmgen writes the assembly of package avx2, whose declarations say what each kernel does.
// Run it with `go generate ./internal/kernel/avx2`.
package main

import (
	"encoding/binary"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const vectorBytes = 32

func main() {
	build.ConstraintExpr("!purego")
	sweepRow()
	strip(narrowLanes())
	strip(wideLanes())
	build.Generate()
}

// constant declares read-only vectors, given the byte in each lane of each.
func constant(name string, vectors int, byteAt func(vector, lane int) int) operand.Mem {
	data := build.GLOBL(name, build.RODATA|build.NOPTR)
	bytes := make([]byte, vectors*vectorBytes)
	for i := range bytes {
		bytes[i] = byte(byteAt(i/vectorBytes, i%vectorBytes))
	}
	for i := 0; i < len(bytes); i += 8 {
		build.DATA(i, operand.U64(binary.LittleEndian.Uint64(bytes[i:])))
	}
	return data
}

func loadVector(from operand.Mem) reg.VecVirtual {
	v := build.YMM()
	build.VMOVDQU(from, v)
	return v
}

func newVectors(n int) []reg.VecVirtual {
	vectors := make([]reg.VecVirtual, n)
	for i := range vectors {
		vectors[i] = build.YMM()
	}
	return vectors
}

// nth is the i-th vector from an address.
func nth(first operand.Mem, i int) operand.Mem { return first.Offset(i * vectorBytes) }
