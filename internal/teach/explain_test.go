package teach

import (
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/catalog"
	"example.com/solvebench/internal/problem/budget"
)

func TestTheLineEndsAsTheSolverSays(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, game := range catalog.Games() {
		limits := game.Checks.Random
		limits.MaxSize = 11
		for range 60 {
			in := game.Checks.Generate(r, limits)
			solver, _ := budget.Default().Choose(game, in)
			want, _ := solver.Solve(t.Context(), in, impl.Options{})
			e, err := Explain(t.Context(), game, in, budget.Default())
			if err != nil {
				t.Fatal(err)
			}
			if e.answer != game.AnswerOf(in, want) || !e.LineComplete || !lineBearsOut(e, want) {
				t.Fatalf("want %+v, got\n%s", want, e.Text())
			}
		}
	}
}

func lineBearsOut(e Explanation, want impl.Result) bool {
	if len(e.Line) == 0 {
		return len(e.FirstMoves) == 0
	}
	opensWell := slices.ContainsFunc(e.FirstMoves, func(m FirstMove) bool { return m.Best && m.Move == e.Line[0].Move })
	last := e.Line[len(e.Line)-1]
	if e.game.Solo {
		return opensWell && replay(e) == want.Answer
	}
	if e.game.Scored {
		return opensWell && *e.Value == want.Value && last.Scores[0]-last.Scores[1] == want.Value
	}
	return opensWell && (e.Winner == nobody || e.Winner == last.Player)
}

// replay makes the choices of a problem for one player by its rules, and returns where they lead.
func replay(e Explanation) impl.Answer {
	rules, gained := e.game.Rules, int64(0)
	at := rules.Start(e.input)
	for _, step := range e.Line {
		moves := rules.Moves(e.input, at)
		move := moves[slices.IndexFunc(moves, func(m impl.Move) bool { return m.Label == step.Move })]
		at, gained = move.Next, gained+move.Gain
	}
	return e.game.Answer(e.input, gained+rules.End(e.input, at))
}
