package verify_test

import (
	"context"
	"testing"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/catalog"
	"example.com/solvebench/internal/problem/budget"
	"example.com/solvebench/verify"
)

// wrongWhere is a solver of unknown cost that is right except where it is told not to be.
func wrongWhere(game impl.Game, wrong func(in impl.Input, value int64) bool) impl.Solver {
	return impl.Solver{Solve: func(ctx context.Context, in impl.Input, options impl.Options) (impl.Result, error) {
		best, err := budget.Default().Choose(game, in)
		if err != nil {
			return impl.Result{}, err
		}
		result, err := best.Solve(ctx, in, options)
		if wrong(in, result.Value) {
			return impl.Result{Answer: "nonsense"}, err
		}
		return impl.Result{Answer: game.AnswerOf(in, result)}, err
	}}
}

func TestASpentTimeBudgetStillReachesTheLargestSize(t *testing.T) {
	for _, game := range catalog.Games() {
		work := game.Rules.Work
		game.Rules.Work = func(in impl.Input) float64 { return 100 * work(in) } // a long line of best play takes seconds
		solver := wrongWhere(game, func(in impl.Input, _ int64) bool { return game.Size(in) == game.LeetCode.Limits.MaxSize })
		if report, err := verify.Run(t.Context(), game, solver, verify.Options{TimeBudget: 1}); err != nil || report.Failure == nil {
			t.Errorf("%s: passed, with error %v", game.Name, err)
		}
	}
}

func TestATimeBudgetGoesOnCloseGames(t *testing.T) {
	game, _ := catalog.Find("predict-the-winner")
	game.Checks.Exhaustive.MaxSize = 1
	solver := wrongWhere(game, func(in impl.Input, value int64) bool {
		distinct := map[int64]bool{}
		for _, x := range in {
			distinct[x>>16] = true
		}
		return value == 0 && len(distinct) > 8 // a tie that large random numbers never give
	})
	if report, err := verify.Run(t.Context(), game, solver, verify.Options{TimeBudget: time.Hour}); err != nil || report.Failure == nil {
		t.Errorf("passed, with error %v", err)
	}
}
