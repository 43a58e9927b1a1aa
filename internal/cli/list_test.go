package cli

import (
	"strings"
	"testing"

	"example.com/solvebench/impl/predictwinner"
)

func TestListLeavesOutWhatAGameDoesNotState(t *testing.T) {
	game := predictwinner.Game()
	game.Title, game.Summary, game.LeetCode.Number, game.Workloads.Default = game.Name, "", 0, nil
	game.Solvers[0].States = ""
	var out strings.Builder
	printListedGame(&out, game, make([]int64, len(game.Solvers)), false)
	for _, want := range []string{"predict-the-winner\n  The problem has n from 1 to 20", "O(2^n)  -  ", "Workloads: any <shape>"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("no %q in the listing:\n%s", want, &out)
		}
	}
}
