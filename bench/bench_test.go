package bench

import (
	"context"
	"errors"
	"os/exec"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/caniwin"
	"example.com/solvebench/impl/nim"
	"example.com/solvebench/verify"
)

var brief = Options{Time: time.Microsecond}

func mustRun(t *testing.T, options Options, workloads ...Workload) Results {
	t.Helper()
	results, err := Run(t.Context(), workloads, options)
	if err != nil {
		t.Fatal(err)
	}
	return results
}

// nimSolver is right unless lie says otherwise.
func nimSolver(name string, lie func(n int64) bool) impl.Solver {
	solver := nim.Game().Solvers[2]
	solver.Name = name
	solver.Solve = func(_ context.Context, in impl.Input, _ impl.Options) (impl.Result, error) {
		return impl.Result{Answer: impl.Bool(in[0]%4 != 0 != lie(in[0]))}, nil
	}
	return solver
}

func TestBenchstatReadsTheResultsWithNoWarning(t *testing.T) {
	results := mustRun(t, brief, Workload{Game: caniwin.Game(), ID: "m15-t91", Only: []string{"naive", "array-memo", "bit-sweep"}})
	benchstat := exec.Command("go", "tool", "benchstat", "-")
	benchstat.Stdin = strings.NewReader(string(results.GoFormat()))
	out, err := benchstat.CombinedOutput()
	if err != nil || strings.ContainsAny(string(out), "¹²") || regexp.MustCompile(`(?m)^\S*:\d+:`).Match(out) {
		t.Fatalf("%v\n%s", err, out)
	}
	for _, want := range []string{"input=m15-t91/impl=array-memo", "sec/op", "states/op", "B/op", "allocs/op"} {
		if !strings.Contains(string(out), want) {
			t.Errorf("no %s in\n%s", want, out)
		}
	}
	if want := "# left out: Solve/game=can-i-win/input=m15-t91/impl=naive needs about"; !strings.Contains(string(results.GoFormat()), want) {
		t.Errorf("no %q in\n%s", want, results.GoFormat())
	}
}

func TestWrongSolverIsNeverTimed(t *testing.T) {
	const workload = 1_000_003
	var calls atomic.Int64
	results := mustRun(t, brief, Workload{Game: nim.Game(), ID: "big", Input: impl.Input{workload}, Solvers: []impl.Solver{
		nimSolver("wrong-elsewhere", func(n int64) bool { return n == 12 }),
		nimSolver("wrong-here", func(n int64) bool { return n == workload }),
		nimSolver("wrong-later", func(n int64) bool { return n == workload && calls.Add(1) > 3 }),
		nimSolver("right", func(int64) bool { return false }),
	}})
	rungs := results.Ladders[0].Rungs
	for _, rung := range rungs[:3] {
		if rung.Failure == nil || len(rung.Samples) > 0 || !strings.Contains(string(results.GoFormat()), "--- FAIL: Benchmark"+rung.Name) {
			t.Errorf("%s: %d samples, failure %v", rung.Solver, len(rung.Samples), rung.Failure)
		}
	}
	if failure, ok := errors.AsType[*verify.Failure](rungs[0].Failure); !ok || failure.Input[0] != 12 {
		t.Errorf("got %v", rungs[0].Failure)
	}
	if right := rungs[3]; right.Failure != nil || len(right.Samples) != 6 || !right.Confirmed {
		t.Errorf("got %+v", right)
	}
	if strings.Contains(string(results.GoFormat()), "\t0 states/op") {
		t.Error("states that are not counted show as 0")
	}
}

func TestSolversTakeTurns(t *testing.T) {
	var turns []string
	recording := func(name string) impl.Solver {
		return nimSolver(name, func(n int64) bool {
			if n == 1_000_003 {
				turns = append(turns, name)
			}
			return false
		})
	}
	mustRun(t, Options{Count: 4, Time: time.Nanosecond},
		Workload{Game: nim.Game(), ID: "n1000003", Solvers: []impl.Solver{recording("a"), recording("b")}})
	if got := strings.Join(turns, ""); got != "ab"+"abbaabba" {
		t.Errorf("the checks and the samples came in the order %s", got)
	}
}

func TestThreadsShowInNames(t *testing.T) {
	rungs := mustRun(t, Options{Untimed: true, Threads: []int{1, 2}},
		Workload{Game: nim.Game(), ID: "n5", Only: []string{"dp"}}).Ladders[0].Rungs
	if len(rungs) != 2 || rungs[1].Name != "Solve/game=nim/input=n5/impl=dp/threads=2" || rungs[1].Result.States != 5 {
		t.Errorf("got %+v", rungs)
	}
}

func TestBadWorkloadsAreRefused(t *testing.T) {
	for _, w := range []Workload{
		{Game: nim.Game(), ID: "m3"},
		{Game: nim.Game(), ID: "my file", Input: impl.Input{3}},
		{Game: nim.Game(), ID: "zero", Input: impl.Input{0}},
	} {
		if _, err := Run(t.Context(), []Workload{w}, brief); err == nil {
			t.Errorf("%s was timed", w.ID)
		}
	}
}
