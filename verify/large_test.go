package verify

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/caniwin"
	"example.com/solvebench/impl/nim"
	"example.com/solvebench/impl/predictwinner"
	"example.com/solvebench/impl/stonegame3"
	"example.com/solvebench/impl/stonegame4"
)

// largeOnly runs the layer of large inputs alone, and shrinks nothing.
func largeOnly(t *testing.T, game impl.Game, solver impl.Solver, effort Effort) (*Failure, Reach) {
	t.Helper()
	game, solver, err := complete(game, solver, Options{})
	if err != nil {
		t.Fatal(err)
	}
	game.Checks.Shrink, game.Rules.Work = noShrinking, func(work func(impl.Input) float64) func(impl.Input) float64 {
		return func(in impl.Input) float64 { return math.Pow(work(in), 1.2) } // a long line of best play takes seconds
	}(game.Rules.Work)
	c := newChecker(t.Context(), game, solver, Options{Effort: effort})
	defer c.caller.Close()
	c.layer = &Layer{Name: "large inputs"}
	c.largeInputs()
	return c.layer.Failure, c.report.Reach
}

// misreading is the game's best solver, given what misread makes of its input.
func misreading(game impl.Game, misread func(row impl.Input, threads int)) impl.Solver {
	solver := tampered(game, unchanged)
	solve := solver.Solve
	solver.Solve = func(ctx context.Context, in impl.Input, options impl.Options) (impl.Result, error) {
		in = slices.Clone(in)
		misread(in, max(options.Threads, 1))
		result, err := solve(ctx, in, impl.Options{})
		return impl.Result{Value: result.Value}, err
	}
	return solver
}

func answersOnly(game impl.Game, solver impl.Solver) impl.Solver {
	solve := solver.Solve
	solver.Solve = func(ctx context.Context, in impl.Input, options impl.Options) (impl.Result, error) {
		result, err := solve(ctx, in, options)
		return impl.Result{Answer: game.AnswerOf(in, result)}, err
	}
	return solver
}

func TestFaultsInLongRowsAreFound(t *testing.T) {
	const long = 5000
	loseAt := func(place func(n, threads int) int) func(impl.Input, int) {
		return func(row impl.Input, threads int) {
			if i := place(len(row), threads); len(row) > long && i >= 0 {
				clear(row[max(0, i-6):min(len(row), i+6)])
			}
		}
	}
	for name, misread := range map[string]func(impl.Input, int){
		"the start": loseAt(func(int, int) int { return 0 }),
		"the end":   loseAt(func(n, _ int) int { return n }),
		"the last seam of five threads": loseAt(func(n, threads int) int {
			if threads != 5 {
				return -1
			}
			return 4 * n / 5
		}),
	} {
		for _, game := range []impl.Game{predictwinner.Game(), stonegame3.Game()} {
			solver := misreading(game, misread)
			for _, solver := range []impl.Solver{solver, answersOnly(game, solver)} {
				if failure, _ := largeOnly(t, game, solver, Quick); failure == nil {
					t.Errorf("%s: a solver that loses %s passed", game.Name, name)
				}
			}
		}
	}
}

func TestSumsAtTheLimitsOfALaneAreTried(t *testing.T) {
	game := predictwinner.Game()
	for _, limit := range []int64{math.MaxInt16 + 1, math.MinInt32 - 1, math.MaxInt32 + 1, math.MaxInt64} {
		solver := tampered(game, func(row impl.Input, _ impl.Options, result impl.Result) (impl.Result, error) {
			var sum int64
			for _, x := range row {
				sum += x
			}
			if len(row) > 64 && sum == limit {
				result.Value -= 2
			}
			return result, nil
		})
		if failure, _ := largeOnly(t, game, solver, Quick); failure == nil {
			t.Errorf("a solver that is wrong where the sum is %d passed", limit)
		}
	}
}

func flippedWhere(game impl.Game, wrong func(in impl.Input, threads int, right impl.Answer) bool) impl.Solver {
	return tampered(game, func(in impl.Input, options impl.Options, result impl.Result) (impl.Result, error) {
		if result.States > 0 && wrong(in, options.Threads, result.Answer) {
			result.Answer = impl.Bool(result.Answer == "false")
		}
		return result, nil
	})
}

func TestRareAnswersAndThreadsAreTriedAtLargeSizes(t *testing.T) {
	for name, c := range map[string]struct {
		game  impl.Game
		wrong func(impl.Input, int, impl.Answer) bool
		kind  Kind
	}{
		"two threads": {caniwin.Game(), func(in impl.Input, threads int, _ impl.Answer) bool {
			return in[0] >= 26 && in[1] > 100 && threads == 2
		}, Inconsistent},
		"a lost heap": {stonegame4.Game(), func(in impl.Input, _ int, right impl.Answer) bool {
			return in[0] > 1<<17 && right == "false"
		}, WrongAnswer},
		"2^53 stones": {nim.Game(), func(in impl.Input, _ int, _ impl.Answer) bool { return in[0] == 1<<53+1 }, WrongAnswer},
	} {
		if failure, _ := largeOnly(t, c.game, flippedWhere(c.game, c.wrong), Standard); failure == nil || failure.Kind != c.kind {
			t.Errorf("%s: got %v, want %s", name, failure, c.kind)
		}
	}
}

func TestReachCountsNoShortcuts(t *testing.T) {
	game := caniwin.Game()
	var largestSwept int64
	solver := tampered(game, func(in impl.Input, _ impl.Options, result impl.Result) (impl.Result, error) {
		if result.States >= 1<<min(in[0], 60)/64 {
			largestSwept = max(largestSwept, in[0])
		}
		return result, nil
	})
	solver.Reset = func() {} // one call at a time
	report, err := Run(t.Context(), game, solver, quick)
	if reach := report.Reach; err != nil || reach.Threaded < 20 || max(reach.CrossChecked, reach.Laws, reach.Threaded) > largestSwept {
		t.Errorf("got %+v, %v, but the largest sweep had M = %d", reach, err, largestSwept)
	}
}

func TestVariantsAndBoundariesAreChecked(t *testing.T) {
	game := predictwinner.Game()
	wrongAt := func(length int) impl.Solver {
		return tampered(game, func(in impl.Input, _ impl.Options, result impl.Result) (impl.Result, error) {
			if len(in) == length {
				return result, errors.New("wrong gear")
			}
			return result, nil
		})
	}
	solver := tampered(game, unchanged)
	solver.Variants = []impl.Solver{wrongAt(3)}
	solver.Variants[0].Name = "tiny blocks"
	game.Faults = append(game.Faults, solver)
	failure := mustFail(t, game, solver, quick, Crash)
	if !slices.Equal(failure.Input, impl.Input{0, 0, 0}) || !strings.Contains(failure.Error(), `as its variant "tiny blocks"`) ||
		!strings.HasSuffix(failure.Replay, "--seed 0 --quick") {
		t.Error(failure)
	}

	solver = wrongAt(7777)
	solver.Boundaries = slices.Values([]impl.Input{make(impl.Input, 7776), make(impl.Input, 7777)})
	game.Checks.Shrink = noShrinking
	mustFail(t, game, solver, quick, Crash)
}

func TestShrinkingALongRowIsBounded(t *testing.T) {
	const length = 1 << 20
	game, numbersRead := predictwinner.Game(), 0
	solver := tampered(game, func(in impl.Input, _ impl.Options, result impl.Result) (impl.Result, error) {
		numbersRead += len(in)
		return offByTwoFrom(length)(in, impl.Options{}, result)
	})
	solver.Cost = func(in impl.Input) (impl.Cost, error) { return impl.Cost{Steps: 200 * float64(len(in))}, nil }
	failure := mustFail(t, game, solver, Options{Cases: []impl.Case{{Input: make(impl.Input, length)}}}, WrongAnswer)
	if len(failure.Input) != length || numbersRead > 20*length {
		t.Errorf("it read %d numbers and ended on %d", numbersRead, len(failure.Input))
	}
}

func ExampleRun() {
	game := predictwinner.Game()
	fusion, _ := game.FindSolver("fusion")
	report, _ := Run(context.Background(), game, fusion, Options{Effort: Quick})
	fmt.Println(report.Failure == nil, report.Reach.Threaded)
	// Output: true 100000
}
