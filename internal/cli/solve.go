package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/ladder/verification"
	"example.com/solvebench/internal/problem/budget"
	"example.com/solvebench/internal/problem/input"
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

type solveDocument struct {
	Game string `json:"game"`
	verification.Solution
	Solvers []verification.Solution `json:"solvers,omitempty"`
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
	options := impl.Options{Threads: f.threads}
	best, err := verification.Solve(cmd.Context(), game, solver, in, options)
	if err != nil {
		return err
	}
	document := solveDocument{Game: game.Name, Solution: best}
	if f.impl == "all" {
		if document.Solvers, err = verification.SolveByAll(cmd.Context(), game, in, options, f.limits, best); err != nil {
			return err
		}
	}
	if f.json {
		err = printJSON(cmd, document)
	} else {
		printSolutions(cmd.OutOrStdout(), game, in, document)
	}
	for _, solved := range document.Solvers {
		if solved.Disagrees && err == nil {
			return checkFailed(fmt.Sprintf("%s and %s disagree", solved.Impl, best.Impl))
		}
	}
	return err
}

func printSolutions(out io.Writer, game impl.Game, in impl.Input, document solveDocument) {
	fmt.Fprintln(out, game.AnswerOf(in, document.Result))
	if document.Solvers == nil {
		if document.Value != nil {
			fmt.Fprintln(out, "value:", *document.Value)
		}
		fmt.Fprintf(out, "solver: %s, %s, %s\n", document.Impl, display.Counted(document.States, "state"), display.Seconds(document.Seconds))
		return
	}
	rows := display.NewTable("solver", "answer", "states", "time").AlignRight(2, 3)
	for _, solved := range document.Solvers {
		if solved.LeftOut != "" {
			rows.Add(solved.Impl, "left out: "+solved.LeftOut)
		} else {
			rows.Add(solved.Impl, input.Outcome(game, in, solved.Result), display.Count(solved.States), display.Seconds(solved.Seconds))
		}
	}
	fmt.Fprint(out, rows.Text(""))
}
