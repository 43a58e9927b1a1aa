package perfect

import (
	"context"
	"fmt"
	"math"
	"slices"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/problem/minimax"
)

// Turn is a move and the state in which it is made.
type Turn struct {
	Before State
	Move   impl.Move
}

// Line returns the first turns, up to most, of a game in which both sides play their best, and
// the state after them.
func (p *Player) Line(ctx context.Context, most int) ([]Turn, State, error) {
	var line []Turn
	s := p.Start()
	for len(line) < most && !p.Over(s) {
		options, err := p.Options(ctx, s)
		if err != nil {
			return nil, s, err
		}
		move := p.Best(s, options).Move
		line, s = append(line, Turn{s, move}), s.After(move)
	}
	return line, s, nil
}

// Narrate tells a whole game of best play, with a clause for each move and one for the outcome.
// It trusts no solver, so it returns nil for an input that is too large for the minimax.
func Narrate(ctx context.Context, game impl.Game, in impl.Input) []string {
	const ends = 15 // the moves that are kept at each end of a long game
	player, err := withMinimax(game, in, minimax.MaxMoves)
	if err != nil {
		return nil
	}
	line, end, err := player.Line(ctx, math.MaxInt)
	if err != nil {
		return nil
	}
	var clauses []string
	for _, turn := range line {
		clause := game.Rules.Tell(turn.Move)
		if !game.Solo {
			clause = turn.Before.Turn.String() + " " + clause
		}
		clauses = append(clauses, clause)
	}
	if len(clauses) > 3*ends {
		gap := fmt.Sprintf("… %d more moves …", len(clauses)-2*ends)
		clauses = slices.Replace(clauses, ends, len(clauses)-ends, gap)
	}
	return append(clauses, player.ending(end))
}

func (p *Player) ending(end State) string {
	switch value := p.Game.Rules.End(p.Input, end.At); {
	case p.Game.Solo:
		return "the answer is " + string(p.Game.Answer(p.Input, end.Scores[First]+value))
	case p.Game.Scored:
		return fmt.Sprintf("the score is %d to %d", end.Scores[First], end.Scores[Second])
	case value == 0:
		return "nobody wins"
	case value > 0:
		return end.Turn.String() + " wins"
	}
	return end.Turn.Other().String() + " wins"
}
