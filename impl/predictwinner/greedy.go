package predictwinner

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/gamekit"
)

// greedyGame is a game in which the first player always takes the larger end, the left of equals,
// against best play.
type greedyGame struct {
	Value int64 `json:"value"`
	// Mistake is the number of the first move that was not the best, and 0 if all were.
	Mistake int `json:"mistake,omitempty"`

	bestValue int64
	story     string // of the mistake
}

func playGreedily(row impl.Input, leads intervalTable) greedyGame {
	rules := rules()
	worth := func(move impl.Move) int64 { return move.Gain - leads.at(move.Next) }
	at := rules.Start(row)
	played := greedyGame{bestValue: leads.at(at)}
	for turn := range row {
		moves := rules.Moves(row, at)
		best := slices.MaxFunc(moves, func(a, b impl.Move) int { return cmp.Compare(worth(a), worth(b)) })
		if turn%2 == 1 {
			played.Value, at = played.Value-best.Gain, best.Next
			continue
		}
		chosen := slices.MaxFunc(moves, func(a, b impl.Move) int { return cmp.Compare(a.Gain, b.Gain) })
		if worth(chosen) != worth(best) && played.Mistake == 0 {
			played.Mistake = turn + 1
			played.story = fmt.Sprintf("on the %s it %s and leaves the opponent the %s, where best play %s",
				rules.Show(row, at), rules.Tell(chosen), rules.Show(row, chosen.Next), rules.Tell(best))
		}
		played.Value, at = played.Value+chosen.Gain, chosen.Next
	}
	return played
}

func (g greedyGame) text() string {
	story := "That happens to be best here, but not on every row: try [1,5,233,7]."
	if g.Mistake > 0 {
		story = fmt.Sprintf("That goes wrong at move %d: %s. Against best play, always taking the larger end "+
			"finishes with a lead of %s in place of %s.", g.Mistake, g.story, display.Count(g.Value), display.Count(g.bestValue))
	}
	return "Why not take the larger end?\n" + display.Wrap(gamekit.Indent, story)
}
