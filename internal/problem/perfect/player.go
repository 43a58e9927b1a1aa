// Package perfect plays any game perfectly: by the reference minimax, or on larger inputs by
// asking the game's best solver about each position.
package perfect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/problem/budget"
	"example.com/solvebench/internal/problem/minimax"
	"example.com/solvebench/internal/problem/oracle"
)

// ErrTooLarge means that the moves of an input cannot be weighed within the limits.
var ErrTooLarge = errors.New("too large to weigh every move")

// Player knows the worth of every position of one input.
type Player struct {
	Game  impl.Game
	Input impl.Input
	By    string // who weighs the moves
	// TurnSteps estimates what each turn costs. It is 0 for the minimax, which pays only once.
	TurnSteps float64

	minimax *minimax.Minimax
	solver  impl.Solver
}

// New returns the player for a valid input, or [ErrTooLarge]. A game has many turns, so each may
// take a tenth of the time limit.
func New(game impl.Game, in impl.Input, limits budget.Budget) (*Player, error) {
	const (
		unnoticed    = 1e7 // steps
		typicalTurns = 20
		deepest      = 400_000 // a game can last as many moves as its size, and the minimax recurses
	)
	limits.Time /= 10
	bySolver, solvable := withSolver(game, in, limits)
	byMinimax, err := withMinimax(game, in, min(minimax.MaxMoves, float64(limits.Time)/minimax.StepsPerMove))
	if err == nil && game.Size(in) <= deepest {
		if steps := minimax.StepsPerMove * game.Rules.Work(in); !solvable || steps <= max(unnoticed, typicalTurns*bySolver.TurnSteps) {
			return byMinimax, nil
		}
	}
	if !solvable {
		return nil, ErrTooLarge
	}
	return bySolver, nil
}

func withMinimax(game impl.Game, in impl.Input, maxMoves float64) (*Player, error) {
	reference, err := minimax.New(game, in, maxMoves)
	return &Player{Game: game, Input: in, By: minimax.Name, minimax: reference}, err
}

func withSolver(game impl.Game, in impl.Input, limits budget.Budget) (*Player, bool) {
	solver, err := limits.Choose(game, in)
	// The answer to a problem for one player need not give away its value.
	if game.Rules.Rest == nil || game.Solo || err != nil {
		return nil, false
	}
	cost, _ := limits.Admit(solver, in)
	steps := cost.Steps * float64(len(game.Rules.Moves(in, game.Rules.Start(in))))
	return &Player{Game: game, Input: in, By: solver.Name, TurnSteps: steps, solver: solver}, steps <= float64(limits.Time)
}

// Option is a move and where best play leads after it.
type Option struct {
	impl.Move
	// Lead is the first player's at the end, or in a game without scores 1, 0 or -1.
	Lead int64
}

// Options weighs every legal move, in the order of the rules. There are none once the game is over.
func (p *Player) Options(ctx context.Context, s State) ([]Option, error) {
	var options []Option
	for _, move := range p.Game.Rules.Moves(p.Input, s.At) {
		lead, err := p.Lead(ctx, s.After(move))
		if err != nil {
			return nil, err
		}
		options = append(options, Option{move, lead})
	}
	return options, nil
}

// Best returns the best of some options for the player to move: of equals, one that ends the
// game, and else the first.
func (p *Player) Best(s State, options []Option) Option {
	best := slices.MaxFunc(options, func(a, b Option) int { return cmp.Compare(s.Turn.Signed(a.Lead), s.Turn.Signed(b.Lead)) })
	for _, option := range options {
		if option.Lead == best.Lead && p.Over(s.After(option.Move)) {
			return option
		}
	}
	return best
}

// Start is the state before the first move.
func (p *Player) Start() State { return State{At: p.Game.Rules.Start(p.Input), solo: p.Game.Solo} }

// Over reports whether no move is left.
func (p *Player) Over(s State) bool { return len(p.Game.Rules.Moves(p.Input, s.At)) == 0 }

// Lead is the first player's lead at the end, if both play their best from a state on.
func (p *Player) Lead(ctx context.Context, s State) (int64, error) {
	value, err := p.value(ctx, s)
	return s.Scores[First] - s.Scores[Second] + s.Turn.Signed(value), err
}

func (p *Player) value(ctx context.Context, s State) (int64, error) {
	switch {
	case p.minimax != nil:
		return p.minimax.Value(ctx, s.At)
	case ctx.Err() != nil:
		return 0, ctx.Err()
	case p.Over(s):
		return p.Game.Rules.End(p.Input, s.At), nil
	}
	rest := p.Game.Rules.Rest(p.Input, s.At)
	result, err := oracle.Call(ctx, p.solver, rest, impl.Options{})
	if err != nil {
		return 0, fmt.Errorf("%s: %w", p.solver.Name, err)
	}
	if p.Game.Scored {
		return result.Value, nil
	}
	if result.Answer == p.Game.Answer(rest, 1) {
		return 1, nil
	}
	return -1, nil
}
