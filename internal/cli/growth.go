package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"example.com/solvebench/internal/base/fit"
	"example.com/solvebench/internal/cli/progress"
	"example.com/solvebench/internal/measure/growth"
)

type growthFlags struct {
	impls   []string
	options growth.Options
	json    bool
}

func newGrowthCommand() *cobra.Command {
	flags := growthFlags{options: growth.Options{Limits: growth.DefaultLimits()}}
	cmd := &cobra.Command{
		Use:   "growth [GAME]",
		Short: "Measure how states and memory grow, and hold them against the bounds",
		Long: `Measure how each solver's states and memory grow, and hold them against its declared bounds.

A bound is tight if count ÷ bound levels off, loose (it holds) if that keeps falling, and broken
if it keeps rising. A state is one position evaluated, which may take many steps of time.
Name a game to have the largest size within a second timed, and a solver to see every size.`,
		Example: `  solvebench growth predict-the-winner
  solvebench growth can-i-win --impl bitmask --claim 'n*2^n'`,
		Args:              argsBetween(0, 1),
		ValidArgsFunction: completeGame,
		RunE:              func(cmd *cobra.Command, args []string) error { return flags.run(cmd, args) },
	}
	cmd.Flags().StringSliceVar(&flags.impls, "impl", nil, "only these solvers, with a row for every size")
	cmd.Flags().StringVar(&flags.options.Claim, "claim", "", "test this upper bound on states, such as n, n^2, 2^n, n*2^n or n!")
	addBudgetFlags(cmd, &flags.options.Limits)
	cmd.Flag("time-limit").Usage = "stop at the size where one call is estimated to take longer"
	cmd.Flag("memory-limit").Usage = "stop at the size where one call is estimated to need more"
	addJSONFlag(cmd, &flags.json)
	return cmd
}

func (f *growthFlags) run(cmd *cobra.Command, args []string) error {
	if _, err := fit.ParseBound(f.options.Claim); err != nil && cmd.Flag("claim").Changed {
		return fmt.Errorf("--claim: %w", err)
	}
	games, err := findGames(cmd, args)
	if err != nil {
		return err
	}
	selections, err := selectSolvers(games, f.impls)
	if err != nil {
		return err
	}
	f.options.TimeReach = len(args) > 0
	results := growth.Results{Claim: f.options.Claim}
	bar := progress.New(cmd.ErrOrStderr(), "growth")
	for i, selected := range selections {
		f.options.Progress = func(done, total int, doing string) {
			const scale = 1000
			bar.Update(scale*i+scale*done/total, scale*len(selections), doing)
		}
		surveyed, err := growth.RunGame(cmd.Context(), selected.game, selected.solvers, f.options)
		bar.Clear()
		if err != nil {
			return err
		}
		results.Games = append(results.Games, surveyed)
		if !f.json {
			fmt.Fprintln(cmd.OutOrStdout(), growth.Text(selected.game, surveyed.Solvers, len(f.impls) > 0))
		}
	}
	tally := results.Tally()
	if f.json {
		return errors.Join(printJSON(cmd, results), growthFailure(tally))
	}
	fmt.Fprintln(cmd.OutOrStdout(), tally)
	return growthFailure(tally)
}

func growthFailure(tally growth.Tally) error {
	switch {
	case len(tally.Broken) > 0:
		return checkFailed("broken: " + strings.Join(tally.Broken, ", "))
	case tally.Inconclusive():
		return fmt.Errorf("these sizes cannot decide: %s; a higher --time-limit may add more", strings.Join(tally.Undecided, ", "))
	}
	return nil
}
