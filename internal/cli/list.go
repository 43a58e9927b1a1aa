package cli

import (
	"github.com/spf13/cobra"

	"example.com/solvebench/internal/problem/budget"
	"example.com/solvebench/internal/problem/listing"
)

func newListCommand() *cobra.Command {
	limits, asJSON := budget.Default(), false
	cmd := &cobra.Command{
		Use:               "list [GAME]",
		Short:             "List games, solvers, bounds, limits and workloads",
		Args:              argsBetween(0, 1),
		ValidArgsFunction: completeGame,
		RunE: func(cmd *cobra.Command, args []string) error {
			games, err := findGames(cmd, args)
			if err != nil {
				return err
			}
			listed := listing.Of(games, limits)
			if asJSON {
				return printJSON(cmd, listed)
			}
			listed.Print(cmd.OutOrStdout(), len(args) > 0)
			return nil
		},
	}
	addBudgetFlags(cmd, &limits)
	addJSONFlag(cmd, &asJSON)
	return cmd
}
