package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"example.com/solvebench/internal/problem/budget"
	"example.com/solvebench/internal/teach"
)

type explainFlags struct {
	file   string
	limits budget.Budget
	json   bool
}

func newExplainCommand() *cobra.Command {
	flags := explainFlags{limits: budget.Default()}
	cmd := &cobra.Command{
		Use:   "explain GAME [INPUT...]",
		Short: "Show the answer, what each first move leads to, and a line of best play",
		Example: `  solvebench explain predict-the-winner '[1,5,233,7]'
  solvebench explain can-i-win 10 40
  solvebench explain coin-change '[1,3,4]' 6`,
		Args:              argsBetween(1, -1),
		ValidArgsFunction: completeGame,
		RunE:              flags.run,
	}
	addFileFlag(cmd, &flags.file)
	addBudgetFlags(cmd, &flags.limits)
	addJSONFlag(cmd, &flags.json)
	return cmd
}

func (f *explainFlags) run(cmd *cobra.Command, args []string) error {
	game, err := findGame(cmd, args[0])
	if err != nil {
		return err
	}
	in, err := readInput(cmd, game, args[1:], f.file)
	if err != nil {
		return err
	}
	explanation, err := teach.Explain(cmd.Context(), game, in, f.limits)
	if err != nil {
		return err
	}
	if f.json {
		return printJSON(cmd, explanation)
	}
	_, err = fmt.Fprint(cmd.OutOrStdout(), explanation.Text())
	return err
}
