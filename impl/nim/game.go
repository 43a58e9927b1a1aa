// Package nim is Nim on one heap: its rules, its checks and its ladder of solvers.
package nim

import (
	"embed"
	"fmt"
	"math"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit"
)

//go:embed *.go
var sources embed.FS

// Game returns the game. Its input is (n).
func Game() impl.Game {
	return gamekit.HeapGame(impl.Game{
		Name:  "nim",
		Title: "Nim Game",
		Summary: "Players take turns to remove 1, 2 or 3 of n stones. Whoever removes the last one wins. " +
			"Can the first player force a win?",
		Rules: gamekit.HeapRules(
			func(stones int64) []int64 { return []int64{1, 2, 3}[:min(3, stones)] },
			func(n float64) float64 { return 3 * n }),
		LeetCode: impl.LeetCode{
			Number:  292,
			Methods: []string{"canWinNim"},
			Limits:  impl.Limits{MinSize: 1, MaxSize: math.MaxInt32},
		},
		Checks:    checks(),
		Workloads: gamekit.HeapWorkloads("n20", "n32", "n1000000", "n2147483647"),
		Solvers: gamekit.WithSources(sources, "impl/nim",
			naive(),
			dp(),
			modFour(),
		),
		Faults: faults(),
	})
}

func checks() impl.Checks {
	return impl.Checks{
		Examples: []impl.Case{
			gamekit.Decided(true, 1),
			gamekit.Decided(true, 2),
			gamekit.Decided(false, 4),
			gamekit.Decided(true, math.MaxInt32),
			gamekit.Decided(false, math.MaxInt32-3),
		},
		Laws:       []impl.Law{{Name: "a heap is won exactly when a move leaves a lost one", Check: checkOneMove}},
		References: []impl.Solver{doubling()},
		Exhaustive: impl.Limits{MinSize: 1, MaxSize: 1000},
		Deep:       impl.Limits{MinSize: 1, MaxSize: 5000},
		Random:     impl.Limits{MinSize: 1, MaxSize: math.MaxInt64},
	}
}

func checkOneMove(in impl.Input, _ int64, solve gamekit.Ask) error {
	n := in[0]
	leavesLoss := n <= 3
	for taken := int64(1); taken <= 3 && !leavesLoss; taken++ {
		reply, ok := solve(impl.Input{n - taken})
		if !ok {
			return nil
		}
		leavesLoss = reply.Answer == impl.Bool(false)
	}
	if result, ok := solve(in); ok && result.Answer != impl.Bool(leavesLoss) {
		return fmt.Errorf("its answers for the heaps below make %d %t, not %s", n, leavesLoss, result.Answer)
	}
	return nil
}
