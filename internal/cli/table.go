package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"example.com/solvebench/internal/gamekit"
	"example.com/solvebench/internal/problem/budget"
	"example.com/solvebench/internal/teach"
)

type tableFlags struct {
	teach.TotalsOptions
	json bool
}

func newTableCommand() *cobra.Command {
	flags := tableFlags{TotalsOptions: teach.TotalsOptions{Limits: budget.Default()}}
	cmd := &cobra.Command{
		Use:   "table GAME M",
		Short: "Solve a game such as Can I Win for every total from 1 to 1+…+M",
		Long: `Solve a game such as Can I Win for every total from 1 to 1+…+M, and list the totals on which
the first player loses. The first player wins on all the others.`,
		Example:           "  solvebench table can-i-win 20\n  solvebench table can-i-win 30 --json",
		Args:              argsBetween(2, 2),
		ValidArgsFunction: completeTableGame,
		RunE:              flags.run,
	}
	addThreadsFlag(cmd, &flags.Threads)
	addBudgetFlags(cmd, &flags.Limits)
	addJSONFlag(cmd, &flags.json)
	return cmd
}

func (f *tableFlags) run(cmd *cobra.Command, args []string) error {
	games := allGames(cmd)
	game, err := gamekit.FindGame(games, args[0])
	if err != nil {
		return err
	}
	if err := teach.RequireTotals(game, games); err != nil {
		return err
	}
	bar := newProgress(cmd.ErrOrStderr(), "table")
	f.Progress = bar.Update
	table, err := teach.SolveTotals(cmd.Context(), game, args[1], f.TotalsOptions)
	bar.Clear()
	if err != nil {
		return err
	}
	if f.json {
		return printJSON(cmd, table)
	}
	_, err = fmt.Fprint(cmd.OutOrStdout(), table.Text())
	return err
}

func completeTableGame(cmd *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	return teach.GamesWithTotals(allGames(cmd)), cobra.ShellCompDirectiveNoFileComp
}
