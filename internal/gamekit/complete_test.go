package gamekit

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit/meter"
)

// smallest has only the required parts. Its input is a row and a target.
func smallest() impl.Game {
	return impl.Game{
		Name: "has-target", Params: []string{"nums", "target"}, Row: true,
		Checks: impl.Checks{
			Generate: func(r *rand.Rand, limits impl.Limits) impl.Input { return append(GenerateRow(r, limits), 77) },
			Random:   impl.Limits{MinSize: 1, MaxSize: 50, MinValue: 1, MaxValue: 9},
		},
		Solvers: []impl.Solver{{Name: "scan", Solve: Wins(func(impl.Input, *meter.Meter) bool { return false })}},
	}
}

func TestAMissingPartIsNamed(t *testing.T) {
	drawing := func(in ...int64) func(*impl.Game) {
		return func(g *impl.Game) { g.Checks.Generate = func(*rand.Rand, impl.Limits) impl.Input { return in } }
	}
	for want, spoil := range map[string]func(*impl.Game){
		`game "": its Name must`:           func(g *impl.Game) { g.Name = "" },
		`game "a b": its Name must`:        func(g *impl.Game) { g.Name = "a b" },
		"no Params":                        func(g *impl.Game) { g.Params, g.Row = nil, false },
		"no Checks.Generate":               func(g *impl.Game) { g.Checks.Generate = nil },
		"Checks.Random has sizes from 0":   func(g *impl.Game) { g.Checks.Random = impl.Limits{} },
		"Checks.Random has values from 1":  func(g *impl.Game) { g.Checks.Random.MaxValue = 0 },
		"no Solvers":                       func(g *impl.Game) { g.Solvers = nil },
		`solver "scan" has no Solve`:       func(g *impl.Game) { g.Solvers[0].Solve = nil },
		`solver "a/b": its Name must`:      func(g *impl.Game) { g.Solvers[0].Name = "a/b" },
		`cannot read the bound "fast"`:     func(g *impl.Game) { g.Solvers[0].Time = "fast" },
		`two solvers are named "scan"`:     func(g *impl.Game) { g.Faults = g.Solvers },
		`"second" has no Solve`:            func(g *impl.Game) { g.Checks.References = []impl.Solver{{Name: "second"}} },
		"both Scored and Solo":             func(g *impl.Game) { g.Scored, g.Solo = true, true },
		"its Table needs":                  func(g *impl.Game) { g.Table = &impl.Table{} },
		"no Input to build them":           func(g *impl.Game) { g.Workloads.Default = []string{"big"} },
		`law "holds" needs`:                func(g *impl.Game) { g.Checks.Laws = []impl.Law{{Name: "holds"}} },
		"Rules need Start, End and Work":   func(g *impl.Game) { g.Rules.Moves = HeapRules(nil, nil).Moves },
		"a Start but no Moves":             func(g *impl.Game) { g.Rules.Start = HeapRules(nil, nil).Start },
		"example 1 is not a valid input":   func(g *impl.Game) { g.Checks.Examples = []impl.Case{{}} },
		"drew [0,5], which is not a valid": drawing(0, 5),
		"must keep to the limits":          drawing(slices.Repeat([]int64{1}, 40)...),
		"Generate or Validate panics":      func(g *impl.Game) { g.Validate = func(impl.Input) error { panic("oops") } },
	} {
		game := smallest()
		spoil(&game)
		if _, err := CompleteAll([]impl.Game{game}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := CompleteAll([]impl.Game{smallest(), smallest()}); err == nil || !strings.Contains(err.Error(), "two games") {
		t.Errorf("got %v", err)
	}
}

func complete(t *testing.T, game impl.Game) impl.Game {
	games, err := CompleteAll([]impl.Game{game})
	if err != nil {
		t.Fatal(err)
	}
	return games[0]
}

func TestDefaults(t *testing.T) {
	game := complete(t, complete(t, smallest()))
	if game.Title != "has-target" || game.LeetCode.Methods[0] != "hasTarget" || !game.WithinLeetCode(impl.Input{9, 77}) || !math.IsInf(game.Rules.Work(nil), 1) {
		t.Errorf("got %+v", game)
	}
	if in, err := game.Workloads.Input("random-n5"); err != nil || len(in) != 6 || game.Size(in) != 5 {
		t.Errorf("got %v, %v", in, err)
	}
	for in := range game.Checks.Enumerate(game.Checks.Exhaustive) {
		t.Errorf("without limits, it enumerates %v", in)
	}
	got := slices.Collect(game.Checks.Enumerate(impl.Limits{MinSize: 1, MaxSize: 1, MinValue: 1, MaxValue: 2}))
	if want := []impl.Input{{1, 1}, {1, 2}, {2, 1}, {2, 2}}; !reflect.DeepEqual(got, want) {
		t.Errorf("it enumerates %v", got)
	}
	shrunk := slices.Collect(game.Checks.Shrink(impl.Input{4, 5, 77}))
	for _, want := range []impl.Input{{4, 5, 0}, {5, 77}, {4, 77}, {2, 2, 77}} {
		if !slices.ContainsFunc(shrunk, func(in impl.Input) bool { return slices.Equal(in, want) }) {
			t.Errorf("%v is not among %v", want, shrunk)
		}
	}
}

func TestCostComesFromTheBounds(t *testing.T) {
	game, row := smallest(), slices.Repeat(impl.Input{1}, 101)
	if _, err := complete(t, game).Solvers[0].Cost(row); err == nil || !strings.Contains(err.Error(), "takes n up to 50") {
		t.Errorf("without a bound, got %v", err)
	}
	game.Solvers[0].Time, game.Solvers[0].Space = "n^2", "1"
	if cost, err := complete(t, game).Solvers[0].Cost(row); err != nil || math.Round(cost.Steps) != 50_000 || cost.Bytes != 32 {
		t.Errorf("got %+v, %v", cost, err)
	}
	if game.Solvers[0].Cost != nil {
		t.Error("the caller's game was changed")
	}
}
