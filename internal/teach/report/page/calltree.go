package page

import (
	"context"
	"slices"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/problem/budget"
	"example.com/solvebench/internal/problem/minimax"
	"example.com/solvebench/internal/problem/oracle"
)

// The most that fits a phone's width and a projector's height.
const (
	mostLeaves = 9
	mostDepth  = 7
)

// callTree is the calls of a plain search by a game's rules, in the order in which they are made.
type callTree struct {
	game     impl.Game
	input    impl.Input
	withEnds bool // whether a finished game takes a call of its own
	calls    []call
	leaves   int
}

type call struct {
	at     impl.Position
	caller int // -1 for the first call
	first  int // the first call on the same position, which is this one unless it is a repeat
}

// searchTree returns nil if the tree is too large to draw.
func searchTree(game impl.Game, in impl.Input, withEnds bool) *callTree {
	const mostMoves = 10_000 // listing the moves of a huge input could itself take all memory
	if game.Rules.Work(in) > mostMoves {
		return nil
	}
	tree := &callTree{game: game, input: in, withEnds: withEnds}
	if _, fits := tree.search(game.Rules.Start(in), -1, 1); !fits || len(tree.calls) == 0 {
		return nil
	}
	return tree
}

func (t *callTree) search(at impl.Position, caller, depth int) (value int64, fits bool) {
	moves := t.game.Rules.Moves(t.input, at)
	if len(moves) == 0 {
		value = t.game.Rules.End(t.input, at)
		if !t.withEnds {
			return value, true
		}
	}
	if depth > mostDepth {
		return 0, false
	}
	self := len(t.calls)
	t.calls = append(t.calls, call{at: at, caller: caller})
	t.calls[self].first = slices.IndexFunc(t.calls, func(c call) bool { return c.at == at })
	for i, move := range moves {
		reply, fits := t.search(move.Next, self, depth+1)
		if !fits {
			return 0, false
		}
		if worth := minimax.Worth(t.game, move, reply); i == 0 || worth > value {
			value = worth
		}
		if minimax.Unbeatable(t.game, value) {
			break
		}
	}
	if self == len(t.calls)-1 {
		t.leaves++
	}
	return value, t.leaves <= mostLeaves
}

func (t *callTree) repeats() int {
	repeats := 0
	for i, c := range t.calls {
		if c.first != i {
			repeats++
		}
	}
	return repeats
}

// bestTree returns the drawable tree with the most repeats, or nil. Only a tree with exactly as many
// calls as the game's simplest solver counts is taken, if there is one.
func bestTree(ctx context.Context, game impl.Game, inputs []impl.Input) (*callTree, error) {
	var best *callTree
	var bestMatches bool
	for _, in := range inputs {
		for _, withEnds := range []bool{false, true} {
			tree := searchTree(game, in, withEnds)
			if tree == nil {
				continue
			}
			matches := statesOf(ctx, game.Solvers[0], in) == len(tree.calls)
			if (matches || !withEnds) && (best == nil || matches && !bestMatches || matches == bestMatches && tree.repeats() > best.repeats()) {
				best, bestMatches = tree, matches
			}
		}
	}
	return best, ctx.Err()
}

// statesOf returns the states of one call, or 0 if the solver refuses the input or fails.
func statesOf(ctx context.Context, solver impl.Solver, in impl.Input) int {
	const patience = 2 * time.Second
	if !budget.Of(patience).Allows(solver, in) {
		return 0
	}
	result, _ := oracle.CallWithin(ctx, patience, solver, slices.Clone(in), impl.Options{})
	return int(result.States)
}

// smallInputs are the candidates for a game that states no input for its tree.
func smallInputs(game impl.Game) []impl.Input {
	const largest = 20
	var inputs []impl.Input
	for _, example := range game.Checks.Examples {
		inputs = append(inputs, example.Input)
	}
	for size := int64(1); size <= largest; size++ {
		if choice, ok := budget.HardAt(game, size); ok {
			inputs = append(inputs, choice.Input)
		}
	}
	return inputs
}
