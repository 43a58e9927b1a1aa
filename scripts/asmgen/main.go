// Asmgen writes the assembly of package simd, which says what each kernel does and how its data is
// laid out. Run it with `go generate ./impl/internal/simd`.
//
// The AVX2 and AVX-512 kernels come from one description, through avo. Avo has no arm64, so the
// NEON kernels are printed as text. All three take their tables from tables.go.
package main

import (
	"flag"
	"log"
	"os"

	"github.com/mmcloughlin/avo/build"
)

// stripVectors leaves four of AVX2's sixteen registers for temporaries.
const stripVectors = 12

func main() {
	neonPath := flag.String("neon", "", "write the arm64 assembly to this `file`")
	build.ConstraintExpr("!purego")
	for _, x := range []x86{avx2, avx512} {
		x.sweep()
		x.strip(32)
		x.strip(64)
		x.orLeaves()
		x.transpose()
		x.settleRows()
	}
	build.Generate()

	n := newNEON()
	n.sweep()
	n.strip(32)
	n.strip(64)
	if err := os.WriteFile(*neonPath, n.Bytes(), 0o666); err != nil {
		log.Fatal(err)
	}
}
