package cli

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.com/solvebench/internal/base/bigo"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/growth"
	"example.com/solvebench/internal/growth/solvers"
	"example.com/solvebench/internal/problem/budget"
)

type growthFlags struct {
	impls  []string
	bench  string
	claim  string
	limits budget.Budget
	json   bool
}

func newGrowthCommand() *cobra.Command {
	flags := growthFlags{limits: budget.Of(time.Second)}
	cmd := &cobra.Command{
		Use:   "growth [GAME | --bench REGEXP [PACKAGES...] [-- TEST FLAGS]]",
		Short: "Measure how work and memory grow with the size, and test a claimed bound",
		Long: `Measure how work and memory grow with the size of the input, and test a bound such as n^2.

With no --bench, it runs each solver and tests the bounds that the solver declares. Work is counted
in states, the positions that the solver evaluates. Name a game to have the largest size that fits
in a second timed too, and a solver to see every size.

With --bench, it runs the benchmarks of any Go module whose names hold a size, such as
BenchmarkSort/n=1000. It counts their steps, in dependencies and the standard library too, and checks
the steps against the time and the bytes. --time-limit is then 10s, for one operation with its setup.

A broken bound gives exit status 1, and a --claim that is undecided gives 2. One that holds is not
thereby proved: it holds up to the largest size that was measured.`,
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
	cmd.Flags().StringVar(&flags.claim, "claim", "", "test this upper bound on the work, such as n, 'n log n', n^2, n*m or 2^n")
	addBudgetFlags(cmd, &flags.limits)
	cmd.Flag("time-limit").Usage = "stop at the size where one call would take longer"
	cmd.Flag("memory-limit").Usage = "stop at the size where one call of a solver is estimated to need more"
	addJSONFlag(cmd, &flags.json)
	return cmd
}

func (f *growthFlags) run(cmd *cobra.Command, args []string) error {
	var claim *bigo.Formula
	if cmd.Flag("claim").Changed {
		formula, err := bigo.ParseFormula(f.claim)
		if err != nil {
			return fmt.Errorf("--claim: %w", err)
		}
		claim = &formula
	}
	if cmd.Flag("bench").Changed {
		return f.runBenchmarks(cmd, args, claim)
	}
	return f.runSolvers(cmd, args)
}

type growthDocument struct {
	Claim string               `json:"claim,omitempty"`
	Games []solvers.GameSurvey `json:"games"`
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
	document, tally, bar := growthDocument{Claim: f.claim}, growth.Tally{}, newProgress(cmd.ErrOrStderr(), "growth")
	defer bar.Clear()
	for g, selected := range selections {
		options := solvers.Options{Limits: f.limits, TimeReach: len(args) > 0}
		if f.claim != "" {
			if options.Claim, err = solvers.ParseClaim(selected.game, f.claim); err != nil {
				return fmt.Errorf("--claim: %w", err)
			}
		}
		options.Progress = func(done, total int, doing string) { bar.Update(g*total+done, len(selections)*total, doing) }
		surveyed, err := solvers.RunGame(cmd.Context(), selected.game, selected.solvers, options, tally)
		if err != nil {
			return err
		}
		bar.Clear()
		if document.Games = append(document.Games, surveyed); !f.json {
			fmt.Fprintln(cmd.OutOrStdout(), solvers.Text(selected.game, surveyed.Solvers, len(f.impls) > 0))
		}
	}
	failure := f.failureOf(tally, "a higher --time-limit may add more")
	if f.json {
		return errors.Join(printJSON(cmd, document), failure)
	}
	printTally(cmd, tally)
	return failure
}

func printTally(cmd *cobra.Command, tally growth.Tally) {
	if tally.Holding() > 0 {
		fmt.Fprint(cmd.OutOrStdout(), display.Wrap("", growth.NoProof))
	}
	if len(tally) > 0 {
		fmt.Fprintln(cmd.OutOrStdout(), tally)
	}
}

// failureOf returns nil only if the run has shown something: that the claim holds wherever it was
// tested, or without a claim, that at least one declared bound does.
func (f *growthFlags) failureOf(tally growth.Tally, advice string) error {
	broken, undecided := tally[growth.Broken], tally[growth.Undecided]
	switch {
	case len(broken) > 0:
		return checkFailed("broken: " + strings.Join(broken, ", "))
	case len(undecided) > 0 && (f.claim != "" || tally.Holding() == 0):
		return fmt.Errorf("these sizes cannot decide: %s; %s", strings.Join(undecided, ", "), advice)
	}
	return nil
}
