// Package minimax plays a game perfectly from its rules alone. It shares no code with the
// solvers, which is what makes it a fair judge of them.
package minimax

import (
	"context"
	"errors"

	"example.com/solvebench/impl"
)

// ErrTooLarge means that an input is past the budget of the minimax.
var ErrTooLarge = errors.New("too large for the reference minimax")

const (
	// Name is what results call the minimax.
	Name = "the reference minimax"
	// MaxMoves is the most that the minimax is ever asked to examine. It is enough for all of
	// LeetCode's inputs.
	MaxMoves = 2.5e7
	// StepsPerMove is the cost of examining one move, in the steps of [impl.Cost].
	StepsPerMove = 100
	// maxDepth keeps the recursion well within Go's stack.
	maxDepth = 500_000
)

// Minimax is a memoised negamax over the positions of one input.
type Minimax struct {
	game  impl.Game
	input impl.Input
	memo  memo
	// anyWinIsBest saves a copy of the game at every move.
	anyWinIsBest bool
}

// New returns the minimax for a valid input, unless it might examine more than maxMoves moves.
func New(game impl.Game, in impl.Input, maxMoves float64) (*Minimax, error) {
	if game.Rules.Work(in) > maxMoves {
		return nil, ErrTooLarge
	}
	return &Minimax{game: game, input: in, anyWinIsBest: Unbeatable(game, 1)}, nil
}

// Result solves the input as a solver would.
func (m *Minimax) Result(ctx context.Context) (impl.Result, error) {
	value, err := m.Value(ctx, m.game.Rules.Start(m.input))
	if m.game.Scored {
		return impl.Result{Value: value}, err
	}
	return impl.Result{Answer: m.game.Answer(m.input, value)}, err
}

// Value is the worth of a position to the player to move: the lead still to be gained, or in a
// game without scores 1, 0 or -1 for a win, a draw or a loss. For one player, it is the most
// that can still be gained.
func (m *Minimax) Value(ctx context.Context, at impl.Position) (int64, error) {
	return m.value(ctx, at, 0)
}

func (m *Minimax) value(ctx context.Context, at impl.Position, depth int) (int64, error) {
	if value, known := m.memo.get(at); known {
		return value, nil
	}
	moves := m.game.Rules.Moves(m.input, at)
	if len(moves) == 0 {
		return m.game.Rules.End(m.input, at), nil
	}
	value, err := m.best(ctx, moves, depth)
	if err == nil {
		m.memo.add(at, value)
	}
	return value, err
}

// Worth returns the value of a move to its maker, given the value of the position that it leads to.
func Worth(game impl.Game, move impl.Move, next int64) int64 { return worth(game.Solo, move, next) }

func worth(solo bool, move impl.Move, next int64) int64 {
	if solo {
		return move.Gain + next
	}
	return move.Gain - next
}

// Unbeatable reports whether a value is a win in a game that is only won or lost, so that no other
// move needs to be tried.
func Unbeatable(game impl.Game, value int64) bool { return !game.Scored && !game.Solo && value > 0 }

// best returns the worth of the best of some moves.
func (m *Minimax) best(ctx context.Context, moves []impl.Move, depth int) (value int64, err error) {
	if depth > maxDepth {
		return 0, ErrTooLarge
	}
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	for i, move := range moves {
		reply, err := m.value(ctx, move.Next, depth+1)
		if err != nil {
			return 0, err
		}
		if gained := worth(m.game.Solo, move, reply); i == 0 || gained > value {
			value = gained
		}
		if value > 0 && m.anyWinIsBest {
			break
		}
	}
	return value, nil
}
