package verify

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/kit"
)

func summing(name string, sum func(row impl.Input) int64) impl.Solver {
	return impl.Solver{Name: name, Solve: func(_ context.Context, row impl.Input, _ impl.Options) (impl.Result, error) {
		return impl.Result{Answer: impl.Answer(strings.Repeat("I", int(sum(row)%7)+1))}, nil
	}}
}

func plainSum(row impl.Input) (sum int64) {
	for _, x := range row {
		sum += x
	}
	return sum
}

// smallestGame has only the parts that are required.
func smallestGame() impl.Game {
	return impl.Game{
		Name: "my sum", Row: true, Solvers: []impl.Solver{summing("plain", plainSum)},
		Checks: impl.Checks{Generate: kit.RandomRow, Random: impl.Limits{MaxSize: 500, MaxValue: 99}},
	}
}

func TestMissingPartsAreSkippedWithANote(t *testing.T) {
	report, err := Run(t.Context(), smallestGame(), summing("mine", plainSum), quick)
	if err != nil || report.Failure != nil || report.Judged == 0 {
		t.Fatalf("got %v, %v after %d results", report.Failure, err, report.Judged)
	}
	for _, part := range []string{"Rules", "Laws", "Examples", "Exhaustive"} {
		if !slices.ContainsFunc(report.Notes, func(note string) bool { return strings.Contains(note, part) }) {
			t.Errorf("no note names %s: %q", part, report.Notes)
		}
	}
	wrong := summing("mine", func(row impl.Input) int64 { return plainSum(row[:min(len(row), 3)]) })
	if failure := mustFail(t, smallestGame(), wrong, quick, WrongAnswer); !slices.Equal(failure.Input, impl.Input{0, 0, 0, 1}) {
		t.Error(failure)
	}
}

func TestMissingRequiredPartsAreErrors(t *testing.T) {
	for want, spoil := range map[string]func(*impl.Game){
		"no Params":                 func(g *impl.Game) { *g = impl.Game{} },
		"no Checks.Generate":        func(g *impl.Game) { g.Checks.Generate = nil },
		"Checks.Random":             func(g *impl.Game) { g.Checks.Random = impl.Limits{} },
		"Rules need":                func(g *impl.Game) { g.Rules.Moves = func(impl.Input, impl.Position) []impl.Move { return nil } },
		`"second" has no Solve`:     func(g *impl.Game) { g.Checks.References = []impl.Solver{{Name: "second"}} },
		"needs both a Name":         func(g *impl.Game) { g.Checks.Laws = []impl.Law{{Name: "law"}} },
		"no result could be judged": func(g *impl.Game) { g.Solvers = nil },
	} {
		game := smallestGame()
		spoil(&game)
		if err := Solver(game, summing("mine", plainSum)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAFailureWithoutValidateHintsAtIt(t *testing.T) {
	game := smallestGame()
	game.Checks.Generate = func(r *rand.Rand, limits impl.Limits) impl.Input {
		return slices.Sorted(slices.Values(kit.RandomRow(r, limits)))
	}
	needsOrder := summing("mine", func(row impl.Input) int64 {
		if !slices.IsSorted(row) {
			panic("not sorted")
		}
		return plainSum(row)
	})
	game.Checks.Exhaustive = impl.Limits{MinSize: 1, MaxSize: 2, MaxValue: 1}
	if failure := mustFail(t, game, needsOrder, quick, Crash); !strings.Contains(failure.Error(), "Validate") {
		t.Error(failure)
	}
	game.Validate = func(impl.Input) error { return nil }
	if failure := mustFail(t, game, needsOrder, quick, Crash); failure.Hint != "" {
		t.Error(failure)
	}
}

func TestACrashShrinksOnlyToTheSameCrash(t *testing.T) {
	game := smallestGame()
	solver := summing("mine", func(row impl.Input) int64 {
		if row[len(row)-1] != 1 {
			panic("a row must end in 1")
		}
		if len(row) > 5 {
			panic("the real fault")
		}
		return plainSum(row)
	})
	options := Options{Cases: []impl.Case{{Input: impl.Input{9, 8, 7, 6, 5, 4, 3, 1}}}}
	if failure := mustFail(t, game, solver, options, Crash); !slices.Equal(failure.Input, impl.Input{0, 0, 0, 0, 0, 1}) {
		t.Error(failure)
	}
}
