// Package stonegame4 is Stone Game IV: its rules, its checks and its ladder of solvers.
package stonegame4

import (
	"embed"
	"math"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit"
)

//go:embed *.go
var sources embed.FS

// Game returns the game. Its input is (n).
func Game() impl.Game {
	return gamekit.HeapGame(impl.Game{
		Name:  "stone-game-iv",
		Title: "Stone Game IV",
		Summary: "Players take turns to remove a positive square number of n stones. Whoever cannot move " +
			"loses. Can the first player force a win?",
		Rules: gamekit.HeapRules(squaresUpTo, allMoves),
		LeetCode: impl.LeetCode{
			Number:  1510,
			Methods: []string{"winnerSquareGame"},
			Limits:  impl.Limits{MinSize: 1, MaxSize: 100_000},
		},
		Checks:    checks(),
		Workloads: gamekit.HeapWorkloads("n34", "n52", "n100000", "n1000000"),
		Solvers: gamekit.WithSources(sources, "impl/stonegame4",
			naive(),
			dp(),
			sieve(),
		),
		Faults: faults(),
	})
}

func squaresUpTo(stones int64) []int64 {
	squares := make([]int64, 0, int(math.Sqrt(float64(stones))))
	for root := int64(1); root <= stones/root; root++ {
		squares = append(squares, root*root)
	}
	return squares
}

// allMoves bounds the moves from all heaps up to n.
func allMoves(n float64) float64 { return math.Pow(n+1, 1.5) * 2 / 3 }

func checks() impl.Checks {
	return impl.Checks{
		Examples: []impl.Case{
			gamekit.Decided(true, 1),
			gamekit.Decided(false, 2),
			gamekit.Decided(true, 4),
			gamekit.Decided(false, 7),
		},
		// Few large heaps are lost, so random ones would hardly ever be. These two are.
		Hard: []impl.Input{{29_925}, {99_919}},
		Laws: []impl.Law{
			gamekit.AnswerLaw("a square is won", func(in impl.Input, _ int64) (impl.Input, bool) {
				root := int64(math.Sqrt(float64(in[0])))
				return impl.Input{root * root}, true
			}),
			{Name: "no two lost heaps are a square apart", Check: checkLostHeapsApart},
		},
		Recorded:   recordedCases,
		Exhaustive: impl.Limits{MinSize: 1, MaxSize: 2000},
		Deep:       impl.Limits{MinSize: 1, MaxSize: 10_000},
		Random:     impl.Limits{MinSize: 1, MaxSize: 1_000_000},
	}
}

func checkLostHeapsApart(in impl.Input, k int64, solve gamekit.Ask) error {
	if result, ok := solve(in); !ok || result.Answer == impl.Bool(true) {
		return nil
	}
	root := 1 + max(k, -k)%8
	above := gamekit.AnswerLaw("", func(impl.Input, int64) (impl.Input, bool) { return impl.Input{in[0] + root*root}, true })
	return above.Check(in, k, solve)
}
