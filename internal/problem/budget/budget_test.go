package budget

import (
	"math"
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
	game := caniwin.Game()
	for i, want := range map[int]string{
		0: "(--time-limit raises it); --impl bit-sweep can take",
		2: "the limit is 4.0 GiB (--memory-limit raises it)",
	} {
		if err := Default().Require(game, game.Solvers[i], impl.Input{30, 300}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestReach(t *testing.T) {
	heap, rows := nim.Game(), stonegame.Game()
	for _, c := range []struct {
		game       impl.Game
		solver     impl.Solver
		most, want int64
	}{
		{heap, heap.Solvers[1], math.MaxInt64, 500},
		{heap, heap.Solvers[1], 77, 77},
		{heap, heap.Solvers[2], math.MaxInt64, math.MaxInt64},
		{rows, rows.Solvers[len(rows.Solvers)-1], 77, 76},
	} {
		if got := Of(time.Microsecond).Reach(c.game, c.solver, c.most); got != c.want {
			t.Errorf("%s up to %d: got %d, want %d", c.solver.Name, c.most, got, c.want)
		}
	}
}
