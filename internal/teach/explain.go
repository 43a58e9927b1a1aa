package teach

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/problem/budget"
	"example.com/solvebench/internal/problem/input"
	"example.com/solvebench/internal/problem/oracle"
	"example.com/solvebench/internal/problem/perfect"
)

// Explanation is all that can be said of an input within the limits.
type Explanation struct {
	Game   string          `json:"game"`
	Answer json.RawMessage `json:"answer"`
	Result
	By string `json:"by"`
	// Summary marks an input too large to weigh its moves.
	Summary    bool        `json:"summary"`
	FirstMoves []FirstMove `json:"first_moves,omitempty"`
	Line       []Step      `json:"line,omitempty"`
	// LineComplete says that Line goes on to the end of the game.
	LineComplete bool `json:"line_complete"`
	// Illustrations are the game's own parts. In JSON, each is a further field.
	Illustrations []impl.Illustration `json:"-"`

	game   impl.Game
	input  impl.Input
	answer impl.Answer
	end    string // the position after Line
}

// Result is the end of a game under best play.
type Result struct {
	// Winner is "first", "second" or "none". It is "not first" where a solver has told no more,
	// and empty for a problem without an opponent.
	Winner string `json:"winner,omitempty"`
	// Value is the first player's score minus the second's, in a game with scores.
	Value *int64 `json:"value,omitempty"`
}

const (
	nobody   = "none"
	notFirst = "not first"
)

// FirstMove is one way to open, and where it leads.
type FirstMove struct {
	Move string `json:"move"`
	Result
	// Answer is the best that is still open after the move, in a problem for one player.
	Answer json.RawMessage `json:"answer,omitempty"`
	Best   bool            `json:"best"`

	tell, reply string
	answer      impl.Answer
}

// Step is one move of best play.
type Step struct {
	Player string    `json:"player"`
	Move   string    `json:"move"`
	Scores *[2]int64 `json:"scores,omitempty"` // after the move, the first player's first

	tell, from string
}

// Explain explains a valid input. It fails only if no solver can take it.
func Explain(ctx context.Context, game impl.Game, in impl.Input, limits budget.Budget) (Explanation, error) {
	e := Explanation{Game: game.Name, game: game, input: in}
	player, err := perfect.New(game, in, limits)
	if errors.Is(err, perfect.ErrTooLarge) {
		err = e.summarise(ctx, limits)
	} else if err == nil {
		err = e.analyse(ctx, player)
	}
	if err != nil {
		return Explanation{}, err
	}
	e.Answer = input.AnswerJSON(e.answer)
	if game.Lesson.Illustrate != nil {
		e.Illustrations, err = game.Lesson.Illustrate(ctx, in)
	}
	return e, err
}

// MarshalJSON writes the illustrations after the other fields.
func (e Explanation) MarshalJSON() ([]byte, error) {
	type fields Explanation // without this method
	object, err := json.Marshal(fields(e))
	if err != nil {
		return nil, err
	}
	for _, shown := range e.Illustrations {
		field, err := json.Marshal(map[string]any{shown.Name: shown.Data})
		if err != nil {
			return nil, err
		}
		object = slices.Concat(object[:len(object)-1], []byte(","), field[1:])
	}
	return object, nil
}

// summarise sets the answer alone, from the best solver that takes the input.
func (e *Explanation) summarise(ctx context.Context, limits budget.Budget) error {
	solver, err := limits.Choose(e.game, e.input)
	if err != nil {
		return err
	}
	result, err := oracle.Call(ctx, solver, e.input, impl.Options{})
	if err != nil {
		return fmt.Errorf("%s: %w", solver.Name, err)
	}
	e.Summary, e.By, e.answer = true, solver.Name, e.game.AnswerOf(e.input, result)
	switch {
	case e.game.Scored:
		e.Result = e.resultOf(result.Value)
	case e.game.Solo || e.game.Rules.Moves == nil: // the answer tells of no winner
	case e.answer == e.game.Answer(e.input, 1):
		e.Result = e.resultOf(1)
	default: // a loss and a draw share their answer
		e.Winner = notFirst
	}
	return nil
}

// resultOf returns the result of a game that the first player ends with the given lead.
func (e *Explanation) resultOf(lead int64) Result {
	if e.game.Solo {
		return Result{}
	}
	result := Result{Winner: nobody}
	for _, side := range []perfect.Side{perfect.First, perfect.Second} {
		if perfect.OutcomeFor(side, e.game, e.input, lead) == perfect.Win {
			result.Winner = side.String()
		}
	}
	if e.game.Scored {
		result.Value = &lead
	}
	return result
}

// analyse weighs every first move, and then plays a line.
func (e *Explanation) analyse(ctx context.Context, player *perfect.Player) error {
	start := player.Start()
	options, err := player.Options(ctx, start)
	if err != nil {
		return err
	}
	var lead int64
	if len(options) > 0 {
		lead = player.Best(start, options).Lead
	} else if lead, err = player.Lead(ctx, start); err != nil {
		return err
	}
	e.By, e.Result, e.answer = player.By, e.resultOf(lead), e.game.Answer(e.input, lead)
	for _, option := range options {
		move := FirstMove{Move: option.Label, Result: e.resultOf(option.Lead), Best: option.Lead == lead, tell: e.game.Rules.Tell(option.Move)}
		if e.game.Solo {
			move.answer = e.game.Answer(e.input, option.Lead)
			move.Answer, move.Best = input.AnswerJSON(move.answer), move.answer == e.answer
		} else if len(options) <= mostListed && affordableTurns(player) > len(options) {
			if move.reply, err = e.bestReply(ctx, player, start.After(option.Move)); err != nil {
				return err
			}
		}
		e.FirstMoves = append(e.FirstMoves, move)
	}
	return e.playLine(ctx, player)
}

func (e *Explanation) bestReply(ctx context.Context, player *perfect.Player, s perfect.State) (string, error) {
	options, err := player.Options(ctx, s)
	if err != nil || len(options) == 0 {
		return "", err
	}
	return e.game.Rules.Tell(player.Best(s, options).Move), nil
}

// affordableTurns returns how many turns can be weighed in a few seconds, up to the length of a whole line.
func affordableTurns(player *perfect.Player) int {
	const longestLine, patience = 40, 3 * time.Second
	return int(min(longestLine, float64(patience)/(player.TurnSteps+1)))
}

// playLine keeps a whole game, or only the opening of one that is too long.
func (e *Explanation) playLine(ctx context.Context, player *perfect.Player) error {
	const opening = 10
	line, end, err := player.Line(ctx, max(1, affordableTurns(player)))
	if err != nil {
		return err
	}
	if e.LineComplete = player.Over(end); !e.LineComplete {
		line = line[:min(len(line), opening)]
	}
	e.end = e.game.Rules.Show(e.input, end.At)
	for _, turn := range line {
		step := Step{
			Player: turn.Before.Turn.String(), Move: turn.Move.Label,
			tell: e.game.Rules.Tell(turn.Move), from: e.game.Rules.Show(e.input, turn.Before.At),
		}
		if e.game.Scored {
			step.Scores = new(turn.Before.After(turn.Move).Scores)
		}
		e.Line = append(e.Line, step)
	}
	return nil
}
