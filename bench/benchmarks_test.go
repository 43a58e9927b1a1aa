package bench

import (
	"fmt"
	"sync"
	"testing"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/catalog"
	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/measure/workload"
)

func BenchmarkSolve(b *testing.B) { benchmarkAll(b, workload.Solve) }
func BenchmarkTable(b *testing.B) { benchmarkAll(b, "Table") }
func BenchmarkSum(b *testing.B)   { benchmarkAll(b, "Sum") }

var declareUnits = sync.OnceFunc(func() { fmt.Println(benchfile.StatesDeclaration) })

// benchmarkAll leaves all work to the sub-benchmarks: the gate starts a process for each of them.
func benchmarkAll(b *testing.B, benchmark string) {
	declareUnits()
	for _, game := range catalog.Games() {
		for _, id := range workload.DefaultIDs(game) {
			for _, w := range workload.Named(game, id) {
				if w.Benchmark != benchmark {
					continue
				}
				for _, solver := range w.Solvers {
					b.Run(w.Name(solver.Name)[len(benchmark)+1:], benchmarkOne(w, solver))
				}
			}
		}
	}
}

// benchmarkOne checks before it times, once, though the testing package calls it several times.
func benchmarkOne(w workload.Workload, solver impl.Solver) func(*testing.B) {
	var checked *workload.Checked
	return func(b *testing.B) {
		if checked == nil {
			in, err := w.Input()
			if err != nil {
				b.Fatal(err)
			}
			if _, err := workload.DefaultBudget().Admit(solver, in); err != nil {
				b.Skip("left out:", err)
			}
			call, err := w.Check(b.Context(), solver, impl.Options{Threads: 1}, workload.DefaultBudget())
			if err != nil {
				b.Fatal(err)
			}
			checked = &call
		}
		b.ReportAllocs()
		b.ResetTimer()
		if err := checked.Repeat(b.Context(), b.N); err != nil {
			b.Fatal(err)
		}
		if checked.Want.States > 0 {
			b.ReportMetric(float64(checked.Want.States), "states/op")
		}
	}
}
