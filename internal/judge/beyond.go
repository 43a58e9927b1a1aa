package judge

import (
	"math"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/problem/budget"
)

// widened returns the game as if LeetCode had promised less. The new limits stop short of what
// would fail every solution: far more work, or sums that overflow the signature's int.
func widened(game impl.Game) impl.Game {
	const moreWork, leastWork = 2.5, 1e6
	promised, random := game.LeetCode.Limits, game.Checks.Random
	work := leastWork
	if hardest, ok := budget.HardInput(game, promised.MaxSize); ok {
		work = max(work, moreWork*game.Rules.Work(hardest))
	}
	reach := budget.UpTo(impl.Cost{Steps: work}).ReachOf(game, budget.MinimaxMoves(game), min(random.MaxSize, math.MaxInt32))
	game.LeetCode.Limits = impl.Limits{
		MinSize: random.MinSize, MaxSize: max(reach, promised.MaxSize),
		MinValue: max(random.MinValue, -2*promised.MaxValue), MaxValue: min(random.MaxValue, 2*promised.MaxValue),
	}
	game.LeetCode.Keeps = func(in impl.Input) bool {
		var sum int64
		for _, x := range in {
			sum += max(x, -x)
		}
		return sum <= math.MaxInt32
	}
	return game
}
