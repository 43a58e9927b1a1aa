package budget

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/caniwin"
	"example.com/solvebench/impl/nim"
	"example.com/solvebench/impl/stonegame"
)

func TestEasyInputsGoToASolverThatFindsThemEasy(t *testing.T) {
	game := caniwin.Game()
	for _, in := range []impl.Input{{20, 11}, {60, 5}, {60, 70}, {30, 40}, {1000, 1e9}} {
		solver, err := Default().Choose(game, in)
		if err != nil {
			t.Fatal(err)
		}
		if cost, _ := solver.Cost(in); cost.Steps > 2e6 || cost.Bytes > 1<<20 {
			t.Errorf("%v goes to %s, at %+v", in, solver.Name, cost)
		}
	}
}

func TestDefaultSolverGivesTheValue(t *testing.T) {
	if solver, _ := Default().Choose(stonegame.Game(), impl.Input{1, 2}); solver.Name != "fusion" {
		t.Errorf("got %s", solver.Name)
	}
}

func TestRefusalNamesTheLimitAndAWayOut(t *testing.T) {
	game, limits := caniwin.Game(), Default()
	limits.Settings = Settings{Time: "--time-limit", Memory: "--memory-limit", Solver: "--impl"}
	for i, want := range map[int]string{
		0: "(--time-limit raises it); --impl bit-sweep can take",
		2: "the limit is 4.0 GiB (--memory-limit raises it)",
	} {
		if err := limits.Require(game, game.Solvers[i], impl.Input{30, 300}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestReach(t *testing.T) {
	heap, rows := nim.Game(), stonegame.Game()
	linear, _ := heap.FindSolver("dp")
	constant, _ := heap.FindSolver("mod-four")
	for _, c := range []struct {
		game       impl.Game
		solver     impl.Solver
		most, want int64
	}{
		{heap, linear, math.MaxInt64, 500},
		{heap, linear, 77, 77},
		{heap, constant, math.MaxInt64, math.MaxInt64},
		{rows, rows.Solvers[len(rows.Solvers)-1], 77, 76},
	} {
		if got := Of(time.Microsecond).Reach(c.game, c.solver, c.most); got != c.want {
			t.Errorf("%s up to %d: got %d, want %d", c.solver.Name, c.most, got, c.want)
		}
	}
}

func TestClimbStopsAtTheBudgetAndPassesOverRefusals(t *testing.T) {
	game := stonegame.Game()
	linear := func(row impl.Input) (impl.Cost, error) {
		if len(row)%2 == 1 {
			return impl.Cost{}, errors.New("takes only even lengths")
		}
		return impl.Cost{Steps: float64(len(row))}, nil
	}
	var sizes []int64
	for hard := range Of(20).Climb(game, linear, Sizes(8, 1000)) {
		sizes = append(sizes, game.Size(hard.Input))
	}
	if want := []int64{2, 4, 6, 8, 12, 18}; !slices.Equal(sizes, want) {
		t.Errorf("got %v, want %v", sizes, want)
	}
}

func TestASolverWithoutAnEstimateTakesWhatLeetCodeSets(t *testing.T) {
	game, plain := caniwin.Game(), impl.Solver{Name: "plain"}
	if err := Of(1).Takes(game, plain, impl.Input{20, 158}); err != nil {
		t.Errorf("within the limits: %v", err)
	}
	if err := Default().Takes(game, plain, impl.Input{21, 158}); err == nil || IsOverBudget(err) {
		t.Errorf("past the limits: got %v, want a refusal that no budget lifts", err)
	}
}
