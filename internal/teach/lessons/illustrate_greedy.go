package lessons

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/problem/budget"
	"example.com/solvebench/internal/problem/perfect"
)

// GreedyGame is a game in which the first player always takes the larger end, the left of equals,
// against best play.
type GreedyGame struct {
	Value int64 `json:"value"`
	// Mistake is the number of the first move that was not the best, and 0 if all were.
	Mistake int `json:"mistake,omitempty"`

	bestValue int64
	story     string // of the mistake
}

func playGreedily(ctx context.Context, game impl.Game, row impl.Input) (*GreedyGame, error) {
	const longest = 200
	if len(row) < 2 || len(row) > longest {
		return nil, nil
	}
	player, err := perfect.New(game, row, budget.Default())
	if err != nil {
		return nil, err
	}
	var played GreedyGame
	s := player.Start()
	for !player.Over(s) {
		options, err := player.Options(ctx, s)
		if err != nil {
			return nil, err
		}
		best := player.Best(s, options)
		chosen := best
		if s.Turn == perfect.First {
			chosen = slices.MaxFunc(options, func(a, b perfect.Option) int { return cmp.Compare(a.Gain, b.Gain) })
		}
		if chosen.Lead != best.Lead && played.Mistake == 0 {
			played.Mistake, played.bestValue = s.Moves+1, best.Lead
			played.story = fmt.Sprintf("on the %s it %s and leaves the opponent the %s, where best play %s",
				game.Rules.Show(row, s.At), game.Rules.Tell(chosen.Move), game.Rules.Show(row, chosen.Next), game.Rules.Tell(best.Move))
		}
		s = s.After(chosen.Move)
	}
	played.Value = s.Scores[perfect.First] - s.Scores[perfect.Second]
	return &played, nil
}

func (g GreedyGame) text() string {
	story := "That happens to be best here, but not on every row: try [1,5,233,7]."
	if g.Mistake > 0 {
		story = fmt.Sprintf("That goes wrong at move %d: %s. Against best play, always taking the larger end "+
			"finishes with a lead of %s in place of %s.", g.Mistake, g.story, display.Count(g.Value), display.Count(g.bestValue))
	}
	return "Why not take the larger end?\n" + display.Wrap(indent, story)
}
