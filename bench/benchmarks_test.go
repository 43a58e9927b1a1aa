package bench

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/catalog"
	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/bench/workload"
	"example.com/solvebench/internal/problem/budget"
)

func BenchmarkSolve(b *testing.B) { benchmarkAll(b, workload.Solve) }
func BenchmarkTable(b *testing.B) { benchmarkAll(b, "Table") }
func BenchmarkSum(b *testing.B)   { benchmarkAll(b, "Sum") }

var declareUnits = sync.OnceFunc(func() { fmt.Println(benchfile.StatesDeclaration) })

// checker is shared so that each solver is screened once in a process.
var checker = sync.OnceValues(func() (*workload.Checker, error) {
	limit, err := time.ParseDuration(cmp.Or(os.Getenv(workload.TimeLimitVariable), workload.DefaultBudget().Time.String()))
	checker := workload.NewChecker(budget.Of(limit))
	checker.Trusting = os.Getenv(workload.CheckedVariable) == "1"
	return checker, err
})

// benchmarkAll leaves all work to the sub-benchmarks, so that one which is not selected costs nothing.
func benchmarkAll(b *testing.B, benchmark string) {
	declareUnits()
	for _, game := range catalog.Games() {
		for _, id := range inputsOf(game) {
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

// inputsOf returns the game's default inputs, or those of its own that the environment names.
func inputsOf(game impl.Game) []string {
	named := workload.SplitList(os.Getenv(workload.InputsVariable))
	if len(named) == 0 {
		return workload.DefaultIDs(game)
	}
	return slices.DeleteFunc(named, func(id string) bool {
		_, err := workload.Named(game, id)[0].Input()
		return err != nil
	})
}

// benchmarkOne checks before it times, once, though the testing package calls it several times.
func benchmarkOne(w workload.Workload, solver impl.Solver) func(*testing.B) {
	var checked *workload.Checked
	return func(b *testing.B) {
		if checked == nil {
			checker, err := checker()
			if err != nil {
				b.Fatal(workload.TimeLimitVariable, err)
			}
			call, err := checker.Prepare(b.Context(), w, solver, 1)
			if _, leftOut := errors.AsType[*budget.Refusal](err); leftOut {
				b.Skip("left out:", err)
			} else if err != nil {
				b.Fatal(err)
			}
			if checked = &call; call.OtherFailure != nil {
				b.Log("this solver is right, but another is not:", call.OtherFailure)
			}
			runtime.GC() // the checks' garbage is not this solver's to collect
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
