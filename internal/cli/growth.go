package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/fit"
	"example.com/solvebench/internal/cli/progress"
	"example.com/solvebench/internal/measure/growth"
)

type growthFlags struct {
	impls   []string
	bench   string
	options growth.Options
	json    bool
}

func newGrowthCommand() *cobra.Command {
	flags := growthFlags{options: growth.Options{Limits: growth.DefaultLimits()}}
	cmd := &cobra.Command{
		Use:   "growth [GAME | --bench REGEXP [PACKAGES...] [-- TEST FLAGS]]",
		Short: "Measure how work and memory grow with the size, and test a claimed bound",
		Long: `Measure how work and memory grow with the size of the input, and test a bound such as n^2.

With no --bench, it runs each solver and tests the bounds that the solver declares. Work is counted
in states, the positions that the solver evaluates. Name a game to have the largest size that fits
in a second timed too, and a solver to see every size.

With --bench, it runs the benchmarks of any Go module whose names hold a size, such as
BenchmarkSort/n=1000, and counts their steps with coverage counters. Where the counters cannot be
used, it says so and uses the time. --time-limit is then 10s, for one operation with its setup.

A bound is tight if count ÷ bound levels off, loose if that keeps falling, and broken if it keeps
rising. A broken bound gives exit status 1. One that holds is not thereby proved.`,
		Example: `  solvebench growth predict-the-winner
  solvebench growth can-i-win --impl bitmask --claim 'n*2^n'
  solvebench growth --bench Sort --claim 'n log n' ./...`,
		Args: func(cmd *cobra.Command, args []string) error {
			if cmd.Flags().Changed("bench") {
				return nil
			}
			return argsBetween(0, 1)(cmd, args)
		},
		ValidArgsFunction: completeGame,
		RunE:              func(cmd *cobra.Command, args []string) error { return flags.run(cmd, args) },
	}
	cmd.Flags().StringSliceVar(&flags.impls, "impl", nil, "only these solvers, with a row for every size")
	cmd.Flags().StringVar(&flags.bench, "bench", "", "measure the Go benchmarks that match this `regexp`, in place of solvers")
	cmd.Flags().StringVar(&flags.options.Claim, "claim", "", "test this upper bound on the work, such as n, 'n log n', n^2, 2^n or n!")
	addBudgetFlags(cmd, &flags.options.Limits)
	cmd.Flag("time-limit").Usage = "stop at the size where one call would take longer"
	cmd.Flag("memory-limit").Usage = "stop at the size where one call of a solver is estimated to need more"
	addJSONFlag(cmd, &flags.json)
	return cmd
}

func (f *growthFlags) run(cmd *cobra.Command, args []string) error {
	var claim *fit.Bound
	if cmd.Flag("claim").Changed {
		bound, err := fit.ParseBound(f.options.Claim)
		if err != nil {
			return fmt.Errorf("--claim: %w", err)
		}
		claim = &bound
	}
	if cmd.Flag("bench").Changed {
		return f.runBenchmarks(cmd, args, claim)
	}
	return f.runSolvers(cmd, args)
}

func (f *growthFlags) runSolvers(cmd *cobra.Command, args []string) error {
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
		f.options.Progress = func(done, total int, doing string) { bar.Update(i*total+done, len(selections)*total, doing) }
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
	failure := f.failureOf(tally, "a higher --time-limit may add more")
	if f.json {
		return errors.Join(printJSON(cmd, results), failure)
	}
	printTally(cmd, tally)
	return failure
}

func printTally(cmd *cobra.Command, tally fit.Tally) {
	if tally.Holding() > 0 {
		fmt.Fprint(cmd.OutOrStdout(), display.Wrap("", fit.NoProof))
	}
	if len(tally) > 0 {
		fmt.Fprintln(cmd.OutOrStdout(), tally)
	}
}

// failureOf lets a run pass only if it has shown something: a claim wherever it was made, or else
// at least one declared bound.
func (f *growthFlags) failureOf(tally fit.Tally, advice string) error {
	broken, undecided := tally[fit.Broken], tally[fit.Undecided]
	switch {
	case len(broken) > 0:
		return checkFailed("broken: " + strings.Join(broken, ", "))
	case len(undecided) > 0 && (f.options.Claim != "" || tally.Holding() == 0):
		return fmt.Errorf("these sizes cannot decide: %s; %s", strings.Join(undecided, ", "), advice)
	}
	return nil
}
