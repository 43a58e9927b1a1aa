package listing

import (
	"errors"
	"strings"
	"testing"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/catalog"
	"example.com/solvebench/impl/predictwinner"
	"example.com/solvebench/internal/kernel/gamekit"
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

func TestAProblemFromElsewhereIsNotCalledLeetCodes(t *testing.T) {
	game := predictwinner.Game()
	game.LeetCode.Number, game.Workloads.Default = 0, nil
	var out strings.Builder
	Of([]impl.Game{game}, budget.Default()).Print(&out, false)
	if text := out.String(); !strings.Contains(text, "The problem has n from 1 to 20") || !strings.Contains(text, "Workloads: any <shape>") {
		t.Errorf("the listing is:\n%s", text)
	}
}
