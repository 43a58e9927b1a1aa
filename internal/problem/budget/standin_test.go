package budget

import (
	"errors"
	"testing"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/catalog"
	"example.com/solvebench/impl/predictwinner"
	"example.com/solvebench/internal/gamekit"
)

func checkReaches(t *testing.T, games []impl.Game, limits Budget) {
	t.Helper()
	for g, reaches := range limits.Reaches(games) {
		for s, solver := range games[g].Solvers {
			if got, want := reaches[s], limits.Reach(games[g], solver, LargestReach); got != want {
				t.Errorf("%s, %s: the reach is %d, but %d on real inputs", games[g].Name, solver.Name, got, want)
			}
		}
	}
}

func TestStandInsGiveTheReachOfRealInputs(t *testing.T) {
	checkReaches(t, catalog.Games(), Of(100*time.Millisecond))
}

func TestAnEstimateThatReadsTheWholeRowGetsRealRows(t *testing.T) {
	game := predictwinner.Game()
	game.Solvers = []impl.Solver{{Name: "by-sum", Cost: func(row impl.Input) (impl.Cost, error) {
		return impl.Cost{Steps: float64(gamekit.Sum(row))}, nil
	}}}
	checkReaches(t, []impl.Game{game}, Of(time.Second))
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
	checkReaches(t, []impl.Game{game}, Default())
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
	Default().Reaches(games)
}
