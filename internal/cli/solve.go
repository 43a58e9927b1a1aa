package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/ladder/verification"
	"example.com/solvebench/internal/problem/budget"
	"example.com/solvebench/internal/problem/input"
	"example.com/solvebench/internal/problem/oracle"
)

type solveFlags struct {
	file, impl string
	threads    int
	limits     budget.Budget
	json       bool
}

func newSolveCommand() *cobra.Command {
	flags := solveFlags{limits: budget.Default()}
	cmd := &cobra.Command{
		Use:   "solve GAME [INPUT...]",
		Short: "Solve one input; the first line is the answer",
		Example: `  solvebench solve can-i-win 10 11
  solvebench solve predict-the-winner '[1,5,233,7]' --impl all
  solvebench solve predict-the-winner --file coins.csv`,
		Args:              argsBetween(1, -1),
		ValidArgsFunction: completeGame,
		RunE:              func(cmd *cobra.Command, args []string) error { return flags.run(cmd, args) },
	}
	addFileFlag(cmd, &flags.file)
	cmd.Flags().StringVar(&flags.impl, "impl", "", "the solver, or 'all' (default: the best that takes the input)")
	addThreadsFlag(cmd, &flags.threads)
	addBudgetFlags(cmd, &flags.limits)
	addJSONFlag(cmd, &flags.json)
	return cmd
}

// solution is one solver's result, or why it gave none.
type solution struct {
	Impl string `json:"impl"`
	verification.ResultDocument
	States  int64   `json:"states,omitempty"`
	Seconds float64 `json:"seconds,omitempty"`
	LeftOut string  `json:"left_out,omitempty"`

	result impl.Result
}

type solveDocument struct {
	Game string `json:"game"`
	solution
	Solvers []solution `json:"solvers,omitempty"`
}

func (f *solveFlags) run(cmd *cobra.Command, args []string) error {
	game, err := findGame(cmd, args[0])
	if err != nil {
		return err
	}
	var solver impl.Solver
	candidates := game.Solvers
	if f.impl != "" && f.impl != "all" {
		if solver, err = game.FindSolver(f.impl); err != nil {
			return err
		}
		candidates = []impl.Solver{solver}
	}
	in, err := readInput(cmd, game, args[1:], f.file, candidates...)
	if err != nil {
		return err
	}
	if solver.Solve == nil {
		solver, err = f.limits.Choose(game, in)
	} else {
		err = f.limits.Require(game, solver, in)
	}
	if err != nil {
		return err
	}
	document := solveDocument{Game: game.Name}
	if document.solution, err = f.solve(cmd.Context(), game, solver, in); err != nil {
		return err
	}
	if f.impl == "all" {
		return f.runAll(cmd, game, in, document)
	}
	if f.json {
		return printJSON(cmd, document)
	}
	out := cmd.OutOrStdout()
	fmt.Fprintln(out, game.AnswerOf(in, document.result))
	if document.Value != nil {
		fmt.Fprintln(out, "value:", *document.Value)
	}
	fmt.Fprintf(out, "solver: %s, %s, %s\n", solver.Name, display.Counted(document.States, "state"), display.Seconds(document.Seconds))
	return nil
}

func (f *solveFlags) solve(ctx context.Context, game impl.Game, solver impl.Solver, in impl.Input) (solution, error) {
	start := time.Now()
	result, err := oracle.Call(ctx, solver, in, impl.Options{Threads: f.threads})
	seconds := time.Since(start).Seconds()
	if err != nil {
		return solution{}, fmt.Errorf("%s: %w", solver.Name, err)
	}
	return solution{
		Impl: solver.Name, ResultDocument: *verification.NewResultDocument(game, in, &result),
		States: result.States, Seconds: seconds, result: result,
	}, nil
}

// runAll sets every other solver beside the best one, whose solution is in document.
func (f *solveFlags) runAll(cmd *cobra.Command, game impl.Game, in impl.Input, document solveDocument) (err error) {
	rows := display.NewTable("solver", "answer", "states", "time").AlignRight(2, 3)
	var disagreement error
	for _, solver := range game.Solvers {
		solved := document.solution
		if _, refusal := f.limits.Admit(solver, in); refusal != nil {
			document.Solvers = append(document.Solvers, solution{Impl: solver.Name, LeftOut: refusal.Error()})
			rows.Add(solver.Name, "left out: "+refusal.Error())
			continue
		}
		if solver.Name != document.Impl {
			if solved, err = f.solve(cmd.Context(), game, solver, in); err != nil {
				return err
			}
		}
		if !oracle.Agree(game, in, solved.result, document.result) {
			disagreement = checkFailed(fmt.Sprintf("%s and %s disagree", solver.Name, document.Impl))
		}
		document.Solvers = append(document.Solvers, solved)
		rows.Add(solver.Name, input.Outcome(game, in, solved.result), display.Count(solved.States), display.Seconds(solved.Seconds))
	}
	if f.json {
		err = printJSON(cmd, document)
	} else {
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s\n%s", game.AnswerOf(in, document.result), rows.Text(""))
	}
	if err != nil {
		return err
	}
	return disagreement
}
