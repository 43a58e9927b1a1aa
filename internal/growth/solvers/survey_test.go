package solvers

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/catalog"
	"example.com/solvebench/internal/base/bigo"
	"example.com/solvebench/internal/gamekit"
	"example.com/solvebench/internal/gamekit/meter"
	"example.com/solvebench/internal/growth"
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
		if s, _ := Run(t.Context(), game, solver, options); s.Memory.Verdict != growth.Broken {
			t.Errorf("%s", Text(game, []Survey{s}, true))
		}
	}
}

func TestAHeapTooSmallToJudgeIsUndecided(t *testing.T) {
	var samples []Sample
	for size := int64(4); size <= 1024; size *= 2 {
		samples = append(samples, Sample{Size: size, Bytes: 8 * size, Depth: 1})
	}
	linear, _ := bigo.Parse("n")
	if got := checkMemory(samples, &linear); got.Verdict != growth.Undecided {
		t.Errorf("got %+v", got)
	}
}

func TestVerdictsAreSentences(t *testing.T) {
	game, solver := find("predict-the-winner", "dp-1d")
	for claim, want := range map[string]string{
		"n^2": "The work grows like n²: doubling n multiplies the work by 4.0. The claim O(n²) holds up to n = ",
		"n":   "The claim O(n) is broken: doubling n multiplies the work by 4.0, but n allows only 2.0.",
		"n^3": "doubling n multiplies the work by 4.0, less than the 8.0 that n³ allows.",
	} {
		options := Options{Limits: budget.Of(time.Millisecond)}
		options.Claim, _ = ParseClaim(game, claim)
		s, err := Run(t.Context(), game, solver, options)
		if text := Text(game, []Survey{s}, true); err != nil || !strings.Contains(strings.Join(strings.Fields(text), " "), want) {
			t.Errorf("want %q, got %v\n%s", want, err, text)
		}
	}
}

func TestAClaimMayUseTheGamesOwnWordsAndBothItsSizes(t *testing.T) {
	game, _ := find("coin-change", "table")
	for text, want := range map[string]string{
		"O(amount)": "n", "n log n": "n*log(n)", "n*amount^2": "n^2 n", "coins^2*n": "n n^2", "W^2*n": "n^2 n", "amount+coins": "n n n",
		"coins": "1 n", "a*b*c": "", "fast": "", "": "",
	} {
		var got []string
		if claim, err := ParseClaim(game, text); err == nil {
			got = append(got, claim.Bound.String())
			for _, sweep := range claim.Sweeps(game, 100) {
				got = append(got, sweep.Bound.String())
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q gave %q, want %q", text, got, want)
		}
	}
	game, _ = find("nim", "dp")
	if _, err := ParseClaim(game, "n*m"); err == nil || !strings.Contains(err.Error(), "nim has one size") {
		t.Errorf("got %v", err)
	}
}

func TestEachSizeOfAClaimIsVaried(t *testing.T) {
	game, solver := find("coin-change", "table")
	solver.Solve = func(_ context.Context, in impl.Input, _ impl.Options) (impl.Result, error) {
		return impl.Result{Answer: "1", States: game.Size(in) * int64(len(in)-1)}, nil
	}
	for claim, want := range map[string]growth.Verdict{
		"n*amount": growth.Tight, "amount": growth.Tight, "amount*sqrt(n)": growth.Broken, "n*log(amount)": growth.Broken, "n+amount": growth.Broken,
	} {
		options := Options{Limits: budget.Of(time.Millisecond)}
		options.Claim, _ = ParseClaim(game, claim)
		if s, err := Run(t.Context(), game, solver, options); err != nil || s.States.Verdict != want {
			t.Errorf("%s: got %s, %v: %q", claim, s.States.Verdict, err, s.States.Findings)
		}
	}
}

func TestSizesComeFromEstimates(t *testing.T) {
	game, solver := find("can-i-win", "bitmask")
	if got := sizesFor(game, solver, budget.Of(time.Second)); !slices.Equal(got, []int64{4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14}) {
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
	if err != nil || s.States.Verdict != growth.Undecided || s.Reach != nil {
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
	declared, _ := boundsOf(solver)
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

func TestACancelledSurveyEnds(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	game, solver := find("nim", "mod-four")
	if _, err := Run(ctx, game, solver, quick); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
