// Package coinchange is Coin Change: its rules, its checks and its ladder of solvers. Its bounds are
// in terms of the amount, for a fixed number of coins. It imports only what any module can.
package coinchange

import (
	"embed"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/kit"
)

//go:embed *.go
var sources embed.FS

const (
	impossible = -1 // the answer when no coins add up to the amount
	mostCoins  = 12 // on LeetCode
)

// Game returns the problem. Its input is the coins followed by the amount, and its size is the amount.
func Game() impl.Game {
	return impl.Game{
		Name:  "coin-change",
		Title: "Coin Change",
		Summary: "You have as many coins of each given value as you like. What is the fewest coins that add up " +
			"to the amount? The answer is -1 if no coins do.",
		SizeName: "amount",
		Params:   []string{"coins", "amount"},
		Row:      true,
		Solo:     true,
		Answer:   answer,
		Validate: validate,
		Rules:    rules(),
		LeetCode: impl.LeetCode{
			Number:  322,
			Methods: []string{"coinChange"},
			Limits:  impl.Limits{MinSize: 0, MaxSize: 10_000, MinValue: 1, MaxValue: math.MaxInt32},
			Keeps:   func(in impl.Input) bool { return len(in)-1 <= mostCoins },
			Promise: "1 to 12 coins",
		},
		Checks:    checks(),
		Workloads: workloads(),
		Solvers: kit.WithSources(sources, "impl/coinchange",
			naive(),
			memo(),
			table(),
			bitSearch(),
			trimmedSearch(),
		),
		Faults: faults(),
		Lesson: lesson(),
	}
}

func split(in impl.Input) (coins []int64, amount int64) {
	last := len(in) - 1
	return in[:last:last], in[last]
}

func join(coins []int64, amount int64) impl.Input {
	return slices.Concat(coins, []int64{amount})
}

// solveWith adapts a function of the two arguments.
func solveWith(fewest func(coins []int64, amount int64, count *kit.Meter) int64) kit.SolveFunc {
	return kit.Number(func(in impl.Input, count *kit.Meter) int64 {
		coins, amount := split(in)
		return fewest(coins, amount, count)
	})
}

func validate(in impl.Input) error {
	if len(in) < 2 {
		return errors.New("want at least one coin and then the amount, as in [1,2,5] 11")
	}
	coins, amount := split(in)
	if i := slices.IndexFunc(coins, func(coin int64) bool { return coin < 1 }); i >= 0 {
		return fmt.Errorf("coin %d is worth %d, but must be worth at least 1", i+1, coins[i])
	}
	if amount < 0 {
		return fmt.Errorf("the amount is %d, but must be at least 0", amount)
	}
	return nil
}

// deadEnd is the value of being left with an amount that no coin fits. It is far below the cost of
// any payment that the minimax could reach.
const deadEnd = math.MinInt64 / 2

// In a position, A is left to pay. Each coin gains -1, so the best value has the fewest coins.
func rules() impl.Rules {
	return impl.Rules{
		Start: func(in impl.Input) impl.Position { return impl.Position{A: in[len(in)-1]} },
		Moves: func(in impl.Input, at impl.Position) []impl.Move {
			coins, _ := split(in)
			moves := make([]impl.Move, 0, len(coins))
			for _, coin := range coins {
				if coin <= at.A {
					moves = append(moves, impl.Move{Label: strconv.FormatInt(coin, 10), Gain: -1, Next: impl.Position{A: at.A - coin}})
				}
			}
			return moves
		},
		End: func(_ impl.Input, at impl.Position) int64 {
			if at.A > 0 {
				return deadEnd
			}
			return 0
		},
		Work: cells,
		Show: func(_ impl.Input, at impl.Position) string { return fmt.Sprintf("%d left to pay", at.A) },
		Tell: func(move impl.Move) string { return "pays " + move.Label },
	}
}

func answer(_ impl.Input, value int64) impl.Answer {
	if value <= deadEnd {
		value = -impossible
	}
	return impl.Answer(strconv.FormatInt(-value, 10))
}

// cells counts the pairs of an amount and a coin.
func cells(in impl.Input) float64 {
	coins, amount := split(in)
	return (float64(amount) + 1) * float64(len(coins))
}
