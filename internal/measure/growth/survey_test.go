package growth

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/catalog"
	"example.com/solvebench/internal/base/fit"
	"example.com/solvebench/internal/kernel/gamekit"
	"example.com/solvebench/internal/kernel/meter"
	"example.com/solvebench/internal/problem/budget"
)

var quick = Options{Limits: budget.Of(10 * time.Millisecond)}

func find(gameName, solverName string) (impl.Game, impl.Solver) {
	game, _ := catalog.Find(gameName)
	return game, game.Solvers[slices.IndexFunc(game.Solvers, func(s impl.Solver) bool { return s.Name == solverName })]
}

func TestFalseMemoryBoundsBreak(t *testing.T) {
	for name, space := range map[string]string{"dp-2d": "n", "dp-1d": "1", "naive": "1"} {
		game, solver := find("predict-the-winner", name)
		solver.Space = space
		options := Options{Limits: budget.Of(200 * time.Millisecond)}
		if s, _ := Run(t.Context(), game, solver, options); s.Memory.Verdict != fit.Broken {
			t.Errorf("%s", Text(game, []Survey{s}, true))
		}
	}
}

func TestAHeapTooSmallToJudgeIsUndecided(t *testing.T) {
	var samples []Sample
	for size := int64(4); size <= 1024; size *= 2 {
		samples = append(samples, Sample{Size: size, Bytes: 8 * size, Depth: 1})
	}
	linear, _ := fit.ParseBound("n")
	if got := checkMemory(samples, &linear); got.Verdict != fit.Undecided {
		t.Errorf("got %+v", got)
	}
}

func TestVerdictsAreSentences(t *testing.T) {
	game, solver := find("predict-the-winner", "dp-1d")
	options := Options{Limits: budget.Of(time.Millisecond)}
	undeclared := solver
	undeclared.Time, undeclared.States, undeclared.Space = "", "", ""
	for _, c := range []struct {
		solver      impl.Solver
		claim, want string
	}{
		{solver, "", "Claim: O(n²). Measured: 10 states at n = 4, and"},
		{solver, "", "It holds at these sizes: doubling n multiplies the work by 4.0, as n² predicts."},
		{solver, "n", "It is broken: doubling n multiplies the work by 4.0, but n allows only 2.0."},
		{solver, "n^3", "with room to spare: doubling n multiplies the work by 4.0, less than the 8.0 that n³ allows."},
		{undeclared, "", "No bound is declared. Measured: 10 states"},
	} {
		options.Claim = c.claim
		s, err := Run(t.Context(), game, c.solver, options)
		if text := Text(game, []Survey{s}, true); err != nil || !strings.Contains(strings.Join(strings.Fields(text), " "), c.want) {
			t.Errorf("want %q, got %v\n%s", c.want, err, text)
		}
	}
}

func TestSizesComeFromEstimates(t *testing.T) {
	game, solver := find("can-i-win", "bitmask")
	if got := sizesFor(game, solver, DefaultLimits()); !slices.Equal(got, []int64{4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14}) {
		t.Errorf("bitmask: got %v", got)
	}
	game, solver = find("nim", "dp")
	if got := sizesFor(game, solver, budget.Of(300)); !slices.Equal(got, []int64{4, 5, 8, 11, 16, 23, 32, 45, 64, 91, 128}) {
		t.Errorf("dp: got %v", got)
	}
}

func TestUncountedStatesDecideNothing(t *testing.T) {
	game, solver := find("nim", "dp")
	solver.Solve = gamekit.HeapWins(func(int, *meter.Meter) bool { return true })
	s, err := Run(t.Context(), game, solver, Options{Limits: budget.Of(300)})
	if err != nil || s.States.Verdict != fit.Undecided || s.Reach != nil {
		t.Errorf("got %+v, %v", s, err)
	}
}

// pacedAt is a forecast whose states take a given time each, whatever the machine.
func pacedAt(t *testing.T, gameName, solverName string, seconds float64) *forecast {
	game, solver := find(gameName, solverName)
	s, _ := Run(t.Context(), game, solver, Options{Limits: budget.Of(time.Millisecond)})
	for i, sample := range s.Samples {
		s.Samples[i].Seconds = seconds * float64(sample.States)
	}
	declared, _ := boundsOf(solver, "")
	return newForecast(game, solver, declared, s)
}

func TestReachFollowsTheFitUntilALimit(t *testing.T) {
	limits := budget.Default()
	for _, c := range []struct {
		game, solver string
		want         Reach
	}{
		{"predict-the-winner", "naive", Reach{Within: 1, Size: 29, Limit: ByTime}},
		{"predict-the-winner", "naive", Reach{Within: 60, Size: 35, Limit: ByTime}},
		{"predict-the-winner", "dp-2d", Reach{Within: 60, Size: 21_000, Limit: ByMemory}},
		{"nim", "mod-four", Reach{Within: 1, Limit: ByNothing}},
	} {
		if got := pacedAt(t, c.game, c.solver, 1e-9).predict(c.want.Within, limits); got != c.want {
			t.Errorf("%s: got %+v, want %+v", c.solver, got, c.want)
		}
	}
	limits.Bytes = 1 << 46
	if got := pacedAt(t, "can-i-win", "array-memo", 1e-15).predict(60, limits); got.Size != 40 || got.Limit != BySolver {
		t.Errorf("array-memo: got %+v", got)
	}
}

func TestOnlyATimedSizeIsMeasured(t *testing.T) {
	f := pacedAt(t, "predict-the-winner", "naive", 1e-9)
	f.solver.Cost = func(row impl.Input) (impl.Cost, error) {
		if len(row) > 10 {
			return impl.Cost{}, errors.New("too long")
		}
		return impl.Cost{}, nil
	}
	got, err := f.confirm(t.Context(), f.predict(60, budget.Default()), budget.Default())
	if want := (Reach{Within: 60, Size: 10, Limit: BySolver, Measured: true}); got != want || err != nil {
		t.Errorf("got %+v, %v", got, err)
	}
	if got, _ := f.confirm(t.Context(), f.predict(1e-12, budget.Default()), budget.Default()); got.Measured {
		t.Errorf("no call takes a picosecond, but got %+v", got)
	}
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	game, solver := find("nim", "mod-four")
	if _, err := Run(ctx, game, solver, quick); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
