package catalog

import (
	"context"
	"errors"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/problem/budget"
	"example.com/solvebench/internal/problem/minimax"
	"example.com/solvebench/internal/problem/oracle"
	"example.com/solvebench/verify"
)

func eachSolver(t *testing.T, test func(*testing.T, impl.Game, impl.Solver)) {
	for _, game := range Games() {
		for _, solver := range game.Solvers {
			t.Run(game.Name+"/"+solver.Name, func(t *testing.T) {
				t.Parallel()
				test(t, game, solver)
			})
		}
	}
}

// The standard effort is in tools_test.go.
func TestEverySolverIsRight(t *testing.T) {
	ctx := oracle.WithMemory(t.Context())
	eachSolver(t, func(t *testing.T, game impl.Game, solver impl.Solver) { mustPass(ctx, t, game, solver, verify.Quick) })
}

func TestEveryReferenceIsRight(t *testing.T) {
	for _, game := range Games() {
		references := game.Checks.References
		game.Checks.References = nil
		for _, reference := range references {
			t.Run(game.Name+"/"+reference.Name, func(t *testing.T) { mustPass(t.Context(), t, game, reference, verify.Quick) })
		}
	}
}

func mustPass(ctx context.Context, t *testing.T, game impl.Game, solver impl.Solver, effort verify.Effort) verify.Report {
	report, err := verify.Run(ctx, game, solver, verify.Options{Effort: effort})
	if err != nil || report.Failure != nil || report.PeerFailure != nil || report.Cases() == 0 {
		t.Fatalf("%d cases: %v\n%v\n%v", report.Cases(), err, report.Failure, report.PeerFailure)
	}
	return report
}

func TestSolversDescribeThemselves(t *testing.T) {
	name := regexp.MustCompile(`^[a-z][a-z0-9]*(-[a-z0-9]+)*$`)
	eachSolver(t, func(t *testing.T, game impl.Game, solver impl.Solver) {
		if !name.MatchString(solver.Name) || slices.Contains([]string{solver.Idea, solver.Time, solver.States, solver.Space}, "") {
			t.Errorf("want a plain name, an idea and three bounds")
		}
		if !strings.Contains(solver.Source, `"`+solver.Name+`"`) {
			t.Errorf("File is %s, which does not define the solver", solver.File)
		}
		for _, listing := range solver.Engine {
			if !strings.Contains(listing.Source, "package ") {
				t.Errorf("its engine lists %s, which is no Go file", listing.File)
			}
		}
		if solver.Cost == nil || solver.Reset != nil {
			t.Fatal("want a Cost and no Reset")
		}
		for _, example := range game.Checks.Examples {
			if !budget.Of(time.Millisecond).Allows(solver, example.Input) {
				continue
			}
			result, _ := solver.Solve(t.Context(), example.Input, impl.Options{})
			if result.States < 1 || result.HasValue() != (game.Scored && !solver.AnswerOnly) {
				t.Errorf("%v gives %+v: want states, and a value unless AnswerOnly", example.Input, result)
			}
		}
	})
}

func TestSlowCallsStopWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	eachSolver(t, func(t *testing.T, game impl.Game, solver impl.Solver) {
		limits := budget.Budget{Time: time.Second, Bytes: 256 << 20}
		in, _ := budget.HardInput(game, limits.Reach(game, solver, 1<<21))
		if cost, _ := solver.Cost(in); cost.Steps < float64(20*time.Millisecond) {
			return // it ends before anyone could mind
		}
		if _, err := solver.Solve(ctx, in, impl.Options{}); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v, want the context's error", err)
		}
	})
}

func TestRulesGiveTheExamples(t *testing.T) {
	for _, game := range Games() {
		checked := 0
		for _, example := range game.Checks.Examples {
			minimax, err := minimax.New(game, example.Input, 1e5)
			if err != nil {
				continue
			}
			got, err := minimax.Result(t.Context())
			if err != nil || game.AnswerOf(example.Input, got) != example.Answer || game.Scored && got.Value != *example.Value {
				t.Errorf("%s %v: got %+v, %v", game.Name, example.Input, got, err)
			}
			checked++
		}
		if checked < 3 {
			t.Errorf("%s: only %d examples are within the minimax's reach", game.Name, checked)
		}
	}
}

func TestGeneratorsKeepToTheirLimitsAndGiveEveryAnswer(t *testing.T) {
	for _, game := range Games() {
		r := rand.New(rand.NewPCG(1, 2))
		game.LeetCode.Keeps = nil
		for range 200 {
			if in := game.Checks.Generate(r, game.LeetCode.Limits); game.Validate(in) != nil || !game.WithinLeetCode(in) {
				t.Fatalf("%s: drew %v", game.Name, in)
			}
		}
		small, answers := game.Checks.Random, map[impl.Answer]int{}
		small.MaxSize = 10
		for range 500 {
			in := game.Checks.Generate(r, small)
			if err := game.Validate(in); err != nil {
				t.Fatalf("%s: drew %v: %v", game.Name, in, err)
			}
			if game.Answers != nil {
				result, _ := game.Solvers[0].Solve(t.Context(), in, impl.Options{})
				answers[game.AnswerOf(in, result)]++
			}
		}
		for _, answer := range game.Answers {
			if answers[answer] < 25 {
				t.Errorf("%s: %s comes %d times in 500", game.Name, answer, answers[answer])
			}
		}
	}
}

func TestBestSolverTakesTenTimesLeetCodeWithinASecond(t *testing.T) {
	for _, game := range Games()[1:] { // Can I Win is exponential in M
		in, _ := budget.HardInput(game, 10*game.LeetCode.Limits.MaxSize)
		if _, err := budget.Of(time.Second).Choose(game, in); err != nil {
			t.Errorf("%s: %v", game.Name, err)
		}
	}
}

func TestStatesAreTheKnownOnes(t *testing.T) {
	for _, c := range []struct {
		game, solver, input string
		want                int64
	}{
		{"can-i-win", "array-memo", "m20-t158", 770_565},
		{"can-i-win", "bitmask", "m10-t48", 44_433},
		{"can-i-win", "naive", "m10-t48", 44_433},
		{"predict-the-winner", "naive", "random-n11", 1<<11 - 1},
		{"predict-the-winner", "map-memo", "random-n11", 66},
		{"predict-the-winner", "dp-2d", "random-n11", 66},
		{"predict-the-winner", "dp-1d", "random-n11", 66},
		{"predict-the-winner", "fusion", "random-n11", 11},
	} {
		game, solver := find(t, c.game, c.solver)
		in, _ := game.Workloads.Input(c.input)
		if got, _ := solver.Solve(t.Context(), in, impl.Options{}); got.States != c.want {
			t.Errorf("%s on %s: %d states, want %d", c.solver, c.input, got.States, c.want)
		}
	}
}

// Stored results refer to inputs by name, so a name must never change its meaning.
func TestWorkloadsNeverChange(t *testing.T) {
	for _, c := range []struct {
		game, id string
		want     impl.Input
	}{
		{"predict-the-winner", "random-n3", impl.Input{19030, 19049, 67613}},
		{"predict-the-winner", "ascending-n3", impl.Input{1, 2, 3}},
		{"predict-the-winner", "equal-n2", impl.Input{7, 7}},
		{"predict-the-winner", "valley-n5", impl.Input{5, 3, 1, 2, 4}},
		{"predict-the-winner", "zigzag-n3", impl.Input{1, 100_000, 1}},
		{"can-i-win", "m20-t158", impl.Input{20, 158}},
		{"nim", "n12", impl.Input{12}},
	} {
		game, _ := Find(c.game)
		if got, err := game.Workloads.Input(c.id); err != nil || !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, %v", c.id, got, err)
		}
	}
}

func find(t *testing.T, gameName, solverName string) (impl.Game, impl.Solver) {
	t.Helper()
	game, err := Find(gameName)
	all := slices.Concat(game.Solvers, game.Faults)
	i := slices.IndexFunc(all, func(solver impl.Solver) bool { return solver.Name == solverName })
	if err != nil || i < 0 {
		t.Fatalf("no solver %s of %s", solverName, gameName)
	}
	return game, all[i]
}
