package bench

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"
	"weak"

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
	solver, _ := smallNim().FindSolver("mod-four")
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
	const workload = 30_003
	var calls atomic.Int64
	results := mustRun(t, brief, Workload{Game: smallNim(), ID: "big", Input: impl.Input{workload}, Solvers: []impl.Solver{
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
			if n == 30_003 {
				turns = append(turns, name)
			}
			return false
		})
	}
	mustRun(t, Options{Count: 4, Time: time.Nanosecond},
		Workload{Game: smallNim(), ID: "n30003", Solvers: []impl.Solver{recording("a"), recording("b")}})
	if got := strings.Join(turns, ""); got != "aabb"+"abbaabba" {
		t.Errorf("the checks, the calibrations and the samples came in the order %s", got)
	}
}

func TestThreadsShowInNames(t *testing.T) {
	rungs := mustRun(t, Options{Untimed: true, Threads: []int{1, 2}},
		Workload{Game: smallNim(), ID: "n5", Only: []string{"dp"}}).Ladders[0].Rungs
	if len(rungs) != 2 || rungs[1].Name != "Solve/game=nim/input=n5/impl=dp/threads=2" || rungs[1].Result.States != 5 {
		t.Errorf("got %+v", rungs)
	}
}

func TestBadWorkloadsAreRefused(t *testing.T) {
	for _, w := range []Workload{
		{Game: impl.Game{Name: "empty"}, ID: "n3"},
		{Game: smallNim(), ID: "m3"},
		{Game: smallNim(), ID: "my file", Input: impl.Input{3}},
		{Game: smallNim(), ID: "zero", Input: impl.Input{0}},
	} {
		if _, err := Run(t.Context(), []Workload{w}, brief); err == nil {
			t.Errorf("%s was timed", w.ID)
		}
	}
}

func TestASolverThatRemembersIsResetBeforeEveryCall(t *testing.T) {
	const workload = 30_003
	var remembered, lookedUp bool
	solver := nimSolver("caching", func(n int64) bool {
		if n == workload {
			lookedUp, remembered = lookedUp || remembered, true
		}
		return false
	})
	solver.Reset = func() { remembered = false }
	rung := mustRun(t, Options{Count: 3, Time: time.Millisecond},
		Workload{Game: smallNim(), ID: "n30003", Solvers: []impl.Solver{solver}}).Ladders[0].Rungs[0]
	if len(rung.Samples) != 3 || lookedUp {
		t.Errorf("a call found its answer cached: %t; got %+v", lookedUp, rung)
	}
}

func TestStatesMustNotDependOnTheThreads(t *testing.T) {
	solver := nimSolver("racy", nil)
	solver.Solve = func(_ context.Context, in impl.Input, options impl.Options) (impl.Result, error) {
		result := impl.Result{Answer: impl.Bool(in[0]%4 != 0), States: 1}
		if in[0] == 30_003 {
			result.States = int64(options.Threads)
		}
		return result, nil
	}
	rungs := mustRun(t, Options{Count: 1, Time: time.Microsecond, Threads: []int{1, 13}},
		Workload{Game: smallNim(), ID: "n30003", Solvers: []impl.Solver{solver}}).Ladders[0].Rungs
	if second := rungs[1]; second.Failure == nil || len(second.Samples) > 0 || !strings.Contains(second.Failure.Error(), "13 states on 13 threads") {
		t.Errorf("got %+v", rungs)
	}
}

func TestOnlyTheInputBeingTimedIsLive(t *testing.T) {
	game := smallNim()
	build := game.Workloads.Input
	var built []weak.Pointer[int64]
	game.Workloads.Input = func(id string) (impl.Input, error) {
		in, err := build(id)
		if id == "n30003" || id == "n30005" {
			in = slices.Grow(in, 8) // the smallest objects share a block, and so their lives
			built = append(built, weak.Make(&in[0]))
		}
		return in, err
	}
	options := Options{Count: 1, Time: time.Microsecond, Finished: func(ladder Ladder) {
		runtime.GC()
		for _, pointer := range built {
			if size := pointer.Value(); size != nil && fmt.Sprint("n", *size) != ladder.Input {
				t.Errorf("n%d is live during %s", *size, ladder.Input)
			}
		}
	}}
	only := []string{"mod-four"}
	mustRun(t, options, Workload{Game: game, ID: "n30003", Only: only}, Workload{Game: game, ID: "n30005", Only: only})
}

func TestARightSolverIsNotBlamedForAWrongPeer(t *testing.T) {
	const workload = 10_000_003 // past the minimax
	game := smallNim()
	dp, _ := game.FindSolver("dp")
	game.Solvers = []impl.Solver{
		nimSolver("wrong", func(n int64) bool { return n == workload }), dp, nimSolver("right", func(int64) bool { return false }),
	}
	rungs := mustRun(t, Options{Count: 1, Time: time.Microsecond}, Workload{Game: game, ID: "n10000003", Only: []string{"wrong", "right"}}).Ladders[0].Rungs
	if wrong, right := rungs[0], rungs[1]; wrong.Failure == nil || right.Failure != nil || len(right.Samples) != 1 {
		t.Errorf("got %+v", rungs)
	}
}

// smallNim keeps the quick checks, which every solver here goes through, to small heaps.
func smallNim() impl.Game {
	game := nim.Game()
	game.Checks.Random.MaxSize, game.Checks.Exhaustive.MaxSize, game.Checks.Hard = 100, 50, nil
	return game
}
