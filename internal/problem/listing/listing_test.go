package listing

import (
	"errors"
	"strings"
	"testing"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/catalog"
	"example.com/solvebench/impl/predictwinner"
	"example.com/solvebench/internal/gamekit"
	"example.com/solvebench/internal/problem/budget"
)

func checkReaches(t *testing.T, games []impl.Game, limits budget.Budget) {
	t.Helper()
	for g, listed := range Of(games, limits).Games {
		for s, solver := range games[g].Solvers {
			if got, want := listed.Solvers[s].MaxSize, limits.Reach(games[g], solver, sizeCap); got != want {
				t.Errorf("%s, %s: the reach is %d, but %d on real inputs", listed.Name, solver.Name, got, want)
			}
		}
	}
}

func TestStandInsGiveTheReachOfRealInputs(t *testing.T) {
	checkReaches(t, catalog.Games(), budget.Of(100*time.Millisecond))
}

func TestAnEstimateThatReadsTheWholeRowGetsRealRows(t *testing.T) {
	game := predictwinner.Game()
	game.Solvers = []impl.Solver{{Name: "by-sum", Cost: func(row impl.Input) (impl.Cost, error) {
		return impl.Cost{Steps: float64(gamekit.Sum(row))}, nil
	}}}
	checkReaches(t, []impl.Game{game}, budget.Of(time.Second))
}

func TestTheReachEndsWithTheGamesValidRows(t *testing.T) {
	game, rows := predictwinner.Game(), predictwinner.Game().Workloads
	game.Validate = func(row impl.Input) error {
		if len(row) > 10_000 {
			return errors.New("too long")
		}
		return nil
	}
	game.Workloads.Input = func(id string) (impl.Input, error) {
		row, _ := rows.Input(id)
		return row, game.Validate(row)
	}
	checkReaches(t, []impl.Game{game}, budget.Default())
}

func TestNoLongRowIsBuilt(t *testing.T) {
	games := catalog.Games()
	for i, game := range games {
		games[i].Workloads.Input = func(id string) (impl.Input, error) {
			in, err := game.Workloads.Input(id)
			if len(in) > 2*trialLength {
				t.Errorf("%s builds %s", game.Name, id)
			}
			return in, err
		}
	}
	Of(games, budget.Default())
}

func TestWhatAGameDoesNotStateIsLeftOut(t *testing.T) {
	game := predictwinner.Game()
	game.Title, game.Summary, game.LeetCode.Number, game.Workloads.Default = game.Name, "", 0, nil
	game.Solvers[0].States = ""
	var out strings.Builder
	Of([]impl.Game{game}, budget.Default()).Print(&out, false)
	for _, want := range []string{"predict-the-winner\n  The problem has n from 1 to 20", "O(2^n)  -  ", "Workloads: any <shape>"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("no %q in the listing:\n%s", want, &out)
		}
	}
}
