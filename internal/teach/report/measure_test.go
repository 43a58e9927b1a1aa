package report

import (
	"context"
	"errors"
	"iter"
	"slices"
	"strings"
	"testing"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/catalog"
	"example.com/solvebench/internal/growth"
	"example.com/solvebench/internal/growth/solvers"
)

// nimWith returns Nim with one more solver, and one more planted fault, each wrong on one heap.
func nimWith(solverWrongAt, faultWrongAt int64) impl.Game {
	game, _ := catalog.Find("nim")
	// The naive solver, large heaps and many sizes would take most of the time.
	game.Solvers = slices.DeleteFunc(game.Solvers, func(s impl.Solver) bool { return s.Name != "dp" && s.Name != "mod-four" })
	game.Checks.Examples, game.Checks.Hard = game.Checks.Examples[:3], nil
	game.Checks.Random.MaxSize, game.Checks.Exhaustive.MaxSize, game.LeetCode.Limits.MaxSize = 100, 100, 100
	ofSize := game.Workloads.OfSize
	game.Workloads.OfSize = func(size int64) iter.Seq[string] {
		if size != 16 && size != 1000 && size != 5000 {
			return slices.Values([]string{})
		}
		return ofSize(size)
	}
	wrongAt := func(name string, heap int64) impl.Solver {
		solver := game.Solvers[1]
		solver.Name, solver.Solve = name, func(_ context.Context, in impl.Input, _ impl.Options) (impl.Result, error) {
			return impl.Result{Answer: impl.Bool((in[0]%4 != 0) != (in[0] == heap)), States: 1}, nil
		}
		return solver
	}
	game.Solvers, game.Faults = append(game.Solvers, wrongAt("new", solverWrongAt)), []impl.Solver{wrongAt("planted", faultWrongAt)}
	return game
}

func TestANewSolverIsVerifiedAndMeasured(t *testing.T) {
	last := 0
	run, err := Measure(t.Context(), []impl.Game{nimWith(0, 7)}, Options{Quick: true, Progress: func(done, _ int, doing string) {
		if strings.HasPrefix(doing, "weighing") { // the earlier calls come side by side
			last = done
		}
	}})
	if err != nil || len(run.Failures()) > 0 || last < 90 {
		t.Fatalf("got %v and %q, at %d%%", err, run.Failures(), last)
	}
	for _, solver := range run.Games[0].Solvers {
		if point, _ := solver.At("n16"); solver.Verification.Checks == 0 || len(point.Seconds) != 3 || point.PeakBytes == nil || point.Allocations == nil {
			t.Errorf("%s: got %+v and %+v", solver.Name, solver.Verification, point)
		}
	}
	if point, _ := run.Games[0].Solvers[0].At("n1000"); point.Size != 1000 || point.States != 1000 || point.Depth != 1 {
		t.Errorf("dp: got %+v", point)
	}
	if fault := run.Games[0].Faults[0]; !fault.Caught() || fault.Evidence != "wrong answer on 7: got false, want true" {
		t.Errorf("got %+v", fault)
	}
}

func TestAWrongSolverFailsAndIsNotTimed(t *testing.T) {
	run, err := Measure(t.Context(), []impl.Game{nimWith(9, 0)}, Options{Quick: true})
	if err != nil {
		t.Fatal(err)
	}
	want := []string{"nim new failed verification: wrong answer on 9: got false, want true"}
	if !slices.Equal(run.Failures(), want) || run.Games[0].Solvers[2].Points != nil {
		t.Errorf("got %q and the points %v", run.Failures(), run.Games[0].Solvers[2].Points)
	}
	if run.Games[0].Faults[0].Caught() {
		t.Error("a fault that is never wrong was caught")
	}
}

func TestASolverThatIsWrongOnlyWhenTimedFails(t *testing.T) {
	run, err := Measure(t.Context(), []impl.Game{nimWith(5000, 7)}, Options{Quick: true})
	if err != nil {
		t.Fatal(err)
	}
	if solver := run.Games[0].Solvers[2]; !solver.Failed() || !strings.HasPrefix(solver.Verification.Failure, "on n5000: ") || solver.Points != nil {
		t.Errorf("got %+v and the points %v", solver.Verification, solver.Points)
	}
}

func TestEverySolverGetsACurve(t *testing.T) {
	for _, game := range catalog.Games() {
		effort := Options{}.effort()
		inputs := solvers.ChartInputs(game, effort.limits, effort.largest)
		for _, solver := range game.Solvers {
			if len(inputs[solver.Name]) < 5 {
				t.Errorf("%s %s gets under five sizes", game.Name, solver.Name)
			}
		}
	}
}

func TestCancellation(t *testing.T) {
	for _, stage := range []string{"verifying", "counting", "timing", "weighing"} {
		ctx, cancel := context.WithCancel(t.Context())
		_, err := Measure(ctx, []impl.Game{nimWith(0, 7)}, Options{Quick: true, Progress: func(_, _ int, doing string) {
			if strings.HasPrefix(doing, stage) {
				cancel()
			}
		}})
		if cancel(); !errors.Is(err, context.Canceled) {
			t.Errorf("cancelled while %s: got %v", stage, err)
		}
	}
}

func TestATimeBoundIsJudgedByStatesBeforeTimes(t *testing.T) {
	cubic := Solver{}
	for size := int64(16); size <= 4096; size *= 2 {
		cubic.Points = append(cubic.Points, Point{Size: size, Seconds: []float64{1e-9 * float64(size*size*size)}})
	}
	for _, c := range []struct {
		time         string
		states, want growth.Verdict
	}{
		{"n^2", growth.Broken, growth.Broken}, {"n^3", growth.Tight, growth.Tight}, {"n^4", growth.Tight, growth.Undecided},
		{"n^3", growth.Loose, growth.Loose}, {"n^3", growth.Undecided, growth.Undecided}, {"n^2.1", growth.Tight, growth.Undecided},
	} {
		cubic.Bounds = Bounds{Time: c.time, States: "n^2"}
		if got := timeVerdict(cubic, c.states); got != c.want {
			t.Errorf("%s with %s states: got %s, want %s", c.time, c.states, got, c.want)
		}
	}
}
