package fuzz_test

import (
	"cmp"
	"testing"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/catalog"
	"example.com/solvebench/internal/problem/corpus"
	"example.com/solvebench/verify"
)

func FuzzRowSolvers(f *testing.F)    { fuzzSolvers(f, true) }
func FuzzNumberSolvers(f *testing.F) { fuzzSolvers(f, false) }

// fuzzSolvers cross-checks every solver of every game of one shape on the same bytes.
func fuzzSolvers(f *testing.F, rows bool) {
	// The fuzzer counts a slow input as a failure, so each solver gets only what it takes quickly.
	most := impl.Cost{Steps: 1e6, Bytes: 64 << 20}
	games := catalog.Games()
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, game := range games {
			in := corpus.Decode(game, data)
			if game.Row != rows || game.Validate(in) != nil {
				continue
			}
			for _, solver := range game.Solvers {
				report, err := verify.Run(t.Context(), game, solver, verify.Options{Cases: []impl.Case{{Input: in}}, MaxCost: most})
				if err != nil {
					t.Fatal(err)
				}
				if failure := cmp.Or(report.Failure, report.PeerFailure); failure != nil {
					t.Fatal(failure)
				}
			}
		}
	})
}
