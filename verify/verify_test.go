package verify

import (
	"context"
	"errors"
	"iter"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/caniwin"
	"example.com/solvebench/impl/predictwinner"
	"example.com/solvebench/impl/stonegame"
)

var quick = Options{Effort: Quick}

func best(game impl.Game) impl.Solver { return game.Solvers[len(game.Solvers)-1] }

// tampered is the game's best solver with its results passed through change.
func tampered(game impl.Game, change func(impl.Input, impl.Options, impl.Result) (impl.Result, error)) impl.Solver {
	solver := best(game)
	solve := solver.Solve
	solver.Name, solver.Variants, solver.Boundaries = "mine", nil, nil
	solver.Solve = func(ctx context.Context, in impl.Input, options impl.Options) (impl.Result, error) {
		result, err := solve(ctx, in, options)
		if err != nil {
			return result, err
		}
		return change(in, options, result)
	}
	return solver
}

func unchanged(_ impl.Input, _ impl.Options, result impl.Result) (impl.Result, error) {
	return result, nil
}

func noShrinking(impl.Input) iter.Seq[impl.Input] { return slices.Values([]impl.Input{}) }

func offByTwoFrom(length int) func(impl.Input, impl.Options, impl.Result) (impl.Result, error) {
	return func(in impl.Input, _ impl.Options, result impl.Result) (impl.Result, error) {
		if len(in) >= length {
			result.Value += 2
		}
		return result, nil
	}
}

func mustFail(t *testing.T, game impl.Game, solver impl.Solver, options Options, kind Kind) *Failure {
	t.Helper()
	report, err := Run(t.Context(), game, solver, options)
	if err != nil || report.Failure == nil || report.Failure.Kind != kind {
		t.Fatalf("got %v, %v; want %s", report.Failure, err, kind)
	}
	return report.Failure
}

func TestWrongValueShrinksAndComesWithItsProof(t *testing.T) {
	game := predictwinner.Game()
	solver := tampered(game, offByTwoFrom(2))
	game.Faults = append(game.Faults, solver)
	want := `predict-the-winner mine: wrong answer
  input:     [0,0]
  got:       true (value 2)
  want:      true (value 0), by the reference minimax
  best play: first takes 0 from the left; second takes 0 from the left; the score is 0 to 0
  replay:    solvebench verify predict-the-winner --impl mine --input '[0,0]'`
	if got := mustFail(t, game, solver, quick, WrongAnswer).Error(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestOtherSolversJudgeWhatTheReferenceCannotReach(t *testing.T) {
	game := predictwinner.Game()
	failure := mustFail(t, game, tampered(game, offByTwoFrom(100)), quick, WrongAnswer)
	if len(failure.Input) != 100 || failure.Replay != "" {
		t.Errorf("shrunk to %d numbers, with replay %q", len(failure.Input), failure.Replay)
	}
}

func TestLawsJudgeWhatNoSolverCanReach(t *testing.T) {
	game := predictwinner.Game()
	solver := tampered(game, offByTwoFrom(100))
	game.Solvers, game.Checks.References = nil, nil
	if failure := mustFail(t, game, solver, quick, BrokenLaw); len(failure.Input) != 100 {
		t.Errorf("shrunk to %d numbers", len(failure.Input))
	}
}

func TestWrongSecondOpinionIsBlamedOnItsOwner(t *testing.T) {
	game := predictwinner.Game()
	game.Checks.References = nil
	game.Solvers[len(game.Solvers)-1] = tampered(game, offByTwoFrom(60))
	right, _ := game.FindSolver("dp-1d")
	report, err := Run(t.Context(), game, right, quick)
	if err != nil || report.Failure != nil || report.PeerFailure == nil || report.PeerFailure.Solver != "mine" {
		t.Errorf("got %v\nand %v, %v", report.Failure, report.PeerFailure, err)
	}
}

func TestSecondOpinionThatHangsIsAskedOnlyOnce(t *testing.T) {
	game, hangs := predictwinner.Game(), 0
	game.Checks.References = nil
	game.Solvers[len(game.Solvers)-1] = tampered(game, func(impl.Input, impl.Options, impl.Result) (impl.Result, error) {
		hangs++
		return impl.Result{}, context.DeadlineExceeded
	})
	right, _ := game.FindSolver("dp-1d")
	report, err := Run(t.Context(), game, right, quick)
	if err != nil || report.Failure != nil || report.PeerFailure == nil || report.PeerFailure.Kind != Hang || hangs != 1 {
		t.Errorf("got %v\nand %v, %v, after %d hangs", report.Failure, report.PeerFailure, err, hangs)
	}
}

func TestInputsOutsideAMethodAreNoGapInCoverage(t *testing.T) {
	game := stonegame.Game()
	game.Checks.Exhaustive.MaxSize = 4
	report, _ := Run(t.Context(), game, best(game), quick)
	if report.Reach.Exhaustive != game.Checks.Exhaustive.MaxSize || report.Layers[4].Cases == 0 {
		t.Errorf("got %+v and %+v", report.Reach, report.Layers[4])
	}
}

func TestPanicIsReportedWithItsInputAndLine(t *testing.T) {
	game := predictwinner.Game()
	failure := mustFail(t, game, tampered(game, func(in impl.Input, _ impl.Options, result impl.Result) (impl.Result, error) {
		_ = make([]bool, 3)[len(in)]
		return result, nil
	}), quick, Crash)
	if !slices.Equal(failure.Input, impl.Input{0, 0, 0}) || !strings.Contains(failure.Error(), "verify_test.go:") {
		t.Error(failure)
	}
}

func TestHangIsReportedEvenIfTheContextIsIgnored(t *testing.T) {
	game, release := predictwinner.Game(), make(chan struct{})
	defer close(release)
	solver := impl.Solver{Solve: func(context.Context, impl.Input, impl.Options) (impl.Result, error) {
		<-release
		return impl.Result{}, nil
	}}
	failure := mustFail(t, game, solver, Options{Timeout: time.Millisecond}, Hang)
	if !slices.Equal(failure.Input, game.Checks.Examples[0].Input) {
		t.Error(failure)
	}
}

func TestChangedInputIsReported(t *testing.T) {
	game := predictwinner.Game()
	mustFail(t, game, tampered(game, func(in impl.Input, _ impl.Options, result impl.Result) (impl.Result, error) {
		in[0]++
		return result, nil
	}), quick, ChangedInput)
}

func TestKeptStateShrinksToTheCallsThatShowIt(t *testing.T) {
	game, poisoned := predictwinner.Game(), false
	solver := tampered(game, func(in impl.Input, _ impl.Options, result impl.Result) (impl.Result, error) {
		if poisoned && len(in) == 3 {
			result.Value++
		}
		poisoned = poisoned || slices.Equal(in, impl.Input{1, 5})
		return result, nil
	})
	solver.Reset = func() { poisoned = false }
	if failure := mustFail(t, game, solver, quick, KeptState); !reflect.DeepEqual(failure.Before, []impl.Input{{1, 5}}) {
		t.Error(failure)
	}
}

func TestResultsMustNotDependOnThreadsOrEarlierCalls(t *testing.T) {
	game := predictwinner.Game()
	var calls atomic.Int64
	for _, extra := range []func(impl.Options) int64{
		func(options impl.Options) int64 { return int64(options.Threads / 2) },
		func(impl.Options) int64 { return calls.Add(1) },
	} {
		mustFail(t, game, tampered(game, func(_ impl.Input, options impl.Options, result impl.Result) (impl.Result, error) {
			result.States += extra(options)
			return result, nil
		}), quick, Inconsistent)
	}
}

func TestThreadsAreTriedOnALargeInput(t *testing.T) {
	game := predictwinner.Game()
	fusion := game.Solvers[len(game.Solvers)-1]
	solver := fusion
	solver.Name = "wrong-when-shared-out"
	solver.Solve = func(ctx context.Context, in impl.Input, options impl.Options) (impl.Result, error) {
		result, err := fusion.Solve(ctx, in, options)
		if options.Threads > 1 && len(in) > 1<<20 {
			result.Value += 2
		}
		return result, err
	}
	if failure, _ := largeOnly(t, game, solver, Standard); failure == nil || failure.Kind != Inconsistent || failure.Got.Value != failure.Want.Value+2 {
		t.Error(failure)
	}
}

func TestSolverThatCannotShareItselfIsReported(t *testing.T) {
	game := predictwinner.Game()
	var inside atomic.Int64
	var lingering atomic.Bool
	options := Options{Effort: Quick, Progress: func(layer string) { lingering.Store(layer == "conduct") }}
	failure := mustFail(t, game, tampered(game, func(_ impl.Input, _ impl.Options, result impl.Result) (impl.Result, error) {
		defer inside.Add(-1)
		if inside.Add(1) > 1 {
			return result, errors.New("busy")
		}
		if lingering.Load() {
			time.Sleep(20 * time.Millisecond) // so that calls overlap on one core too
		}
		return result, nil
	}), options, Inconsistent)
	if !strings.Contains(failure.Error(), "among concurrent calls: busy") {
		t.Error(failure)
	}
}

func TestSolverWithoutCostGetsOnlyLeetCodesInputs(t *testing.T) {
	alwaysTrue := impl.Solver{Solve: func(context.Context, impl.Input, impl.Options) (impl.Result, error) {
		return impl.Result{Answer: "true"}, nil
	}}
	if err := Solver(stonegame.Game(), alwaysTrue); err != nil {
		t.Error(err)
	}
	if failure, ok := errors.AsType[*Failure](Solver(predictwinner.Game(), alwaysTrue)); !ok || !slices.Equal(failure.Input, impl.Input{0, 1, 0}) {
		t.Errorf("got %v", failure)
	}
}

func TestSolverThatRefusesEverythingDoesNotPass(t *testing.T) {
	game := predictwinner.Game()
	solver := best(game)
	solver.Cost = func(impl.Input) (impl.Cost, error) { return impl.Cost{}, errors.New("no") }
	if err := Solver(game, solver); err == nil {
		t.Error("it passed")
	}
}

func TestSeedFixesTheInputs(t *testing.T) {
	game := predictwinner.Game()
	sumOfInputs := func(seed int64) int64 {
		var sum atomic.Int64
		Run(t.Context(), game, tampered(game, func(in impl.Input, _ impl.Options, result impl.Result) (impl.Result, error) {
			sum.Add(in[0] + int64(len(in)))
			return result, nil
		}), Options{Effort: Quick, Seed: seed})
		return sum.Load()
	}
	if first, again, other := sumOfInputs(1), sumOfInputs(1), sumOfInputs(2); first != again || first == other {
		t.Errorf("seeds 1, 1 and 2 give %d, %d and %d", first, again, other)
	}
}

func TestWrongCaseIsNotBlamedOnTheSolver(t *testing.T) {
	game := caniwin.Game()
	mustFail(t, game, best(game), Options{Cases: []impl.Case{{Input: impl.Input{10, 11}, Answer: "true"}}}, WrongCase)
}

func TestCancellationIsAnErrorNotAFailure(t *testing.T) {
	game := predictwinner.Game()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	report, err := Run(ctx, game, tampered(game, func(impl.Input, impl.Options, impl.Result) (impl.Result, error) {
		cancel()
		return impl.Result{}, ctx.Err()
	}), quick)
	if !errors.Is(err, context.Canceled) || report.Failure != nil {
		t.Errorf("got %v, %v", report.Failure, err)
	}
}
