package verification

import (
	"context"
	"fmt"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/problem/budget"
	"example.com/solvebench/internal/problem/oracle"
)

// Solution is one solver's result on one input, or why it gave none.
type Solution struct {
	Impl string `json:"impl"`
	ResultDocument
	States  int64   `json:"states,omitempty"`
	Seconds float64 `json:"seconds,omitempty"`
	LeftOut string  `json:"left_out,omitempty"`

	Result impl.Result `json:"-"`
	// Disagrees means that the result differs from the one that [SolveByAll] was given.
	Disagrees bool `json:"-"`
}

// Solve makes one timed call. The solver must take the input.
func Solve(ctx context.Context, game impl.Game, solver impl.Solver, in impl.Input, options impl.Options) (Solution, error) {
	start := time.Now()
	result, err := oracle.Call(ctx, solver, in, options)
	seconds := time.Since(start).Seconds()
	if err != nil {
		return Solution{}, fmt.Errorf("%s: %w", solver.Name, err)
	}
	return Solution{
		Impl: solver.Name, ResultDocument: *NewResultDocument(game, in, &result),
		States: result.States, Seconds: seconds, Result: result,
	}, nil
}

// SolveByAll returns a solution for each of the game's solvers, and holds each against best, whose
// solver is not called again.
func SolveByAll(ctx context.Context, game impl.Game, in impl.Input, options impl.Options, limits budget.Budget, best Solution) ([]Solution, error) {
	solutions := make([]Solution, len(game.Solvers))
	for i, solver := range game.Solvers {
		switch _, refusal := limits.Admit(solver, in); {
		case refusal != nil:
			solutions[i] = Solution{Impl: solver.Name, LeftOut: refusal.Error()}
		case solver.Name == best.Impl:
			solutions[i] = best
		default:
			solved, err := Solve(ctx, game, solver, in, options)
			if err != nil {
				return nil, err
			}
			solved.Disagrees = !oracle.Agree(game, in, solved.Result, best.Result)
			solutions[i] = solved
		}
	}
	return solutions, nil
}
