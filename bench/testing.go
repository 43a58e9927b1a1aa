package bench

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/bench/workload"
	"example.com/solvebench/internal/gamekit"
	"example.com/solvebench/internal/problem/budget"
)

// Benchmark makes each solver on each of its game's default inputs a sub-benchmark of b. It checks a
// solver before it times it, fails a wrong one, and skips a call estimated at over a second. In
//
//	func BenchmarkSolve(b *testing.B) { bench.Benchmark(b, myGame()) }
//
// the results have the same names as those of [Run]. A game needs what solvebench.Main asks for.
func Benchmark(b *testing.B, games ...impl.Game) {
	b.Helper()
	if len(games) == 0 {
		b.Fatal("bench.Benchmark needs at least one game")
	}
	games, err := gamekit.CompleteAll(games)
	if err != nil {
		b.Fatal(err)
	}
	runSubBenchmarks(b, workload.Solve, games)
}

var declareUnits = sync.OnceFunc(func() { fmt.Println(benchfile.StatesDeclaration) })

// runSubBenchmarks leaves all work to the sub-benchmarks, so that one which is not selected costs nothing.
func runSubBenchmarks(b *testing.B, benchmark string, games []impl.Game) {
	declareUnits()
	limit, err := time.ParseDuration(cmp.Or(os.Getenv(workload.TimeLimitVariable), workload.DefaultBudget().Time.String()))
	if err != nil {
		b.Fatal(workload.TimeLimitVariable, err)
	}
	checker := workload.NewChecker(budget.Of(limit))
	checker.Trusting = os.Getenv(workload.CheckedVariable) == "1"
	for _, game := range games {
		for _, id := range inputsOf(game) {
			for _, w := range workload.Named(game, id) {
				if w.Benchmark != benchmark {
					continue
				}
				for _, solver := range w.Solvers {
					b.Run(w.Name(solver.Name)[len(benchmark)+1:], benchmarkOne(checker, w, solver))
				}
			}
		}
	}
}

// inputsOf returns the game's default inputs, or those of its own that the environment names.
func inputsOf(game impl.Game) []string {
	named := strings.Fields(strings.ReplaceAll(os.Getenv(workload.InputsVariable), ",", " "))
	if len(named) == 0 {
		return workload.DefaultIDs(game)
	}
	return slices.DeleteFunc(named, func(id string) bool {
		_, err := workload.Named(game, id)[0].Input()
		return err != nil
	})
}

// benchmarkOne checks before it times, once, though the testing package calls it several times.
func benchmarkOne(checker *workload.Checker, w workload.Workload, solver impl.Solver) func(*testing.B) {
	var checked *workload.Checked
	return func(b *testing.B) {
		if checked == nil {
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
