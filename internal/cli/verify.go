package cli

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync/atomic"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/cli/progress"
	"example.com/solvebench/internal/problem/budget"
	"example.com/solvebench/verify"
)

type verifyFlags struct {
	impls, caseFiles, inputs  []string
	seed                      int64
	quick, deep, faults, json bool
	limits                    budget.Budget
}

func newVerifyCommand() *cobra.Command {
	flags := verifyFlags{limits: budget.Default()}
	cmd := &cobra.Command{
		Use:   "verify [GAME...]",
		Short: "Check that solvers are right",
		Example: `  solvebench verify
  solvebench verify can-i-win --impl bit-sweep --deep
  solvebench verify predict-the-winner --cases cases.jsonl
  solvebench verify --faults`,
		ValidArgsFunction: completeGame,
		RunE:              func(cmd *cobra.Command, args []string) error { return flags.run(cmd, args) },
	}
	cmd.Flags().StringSliceVar(&flags.impls, "impl", nil, "check only these solvers")
	cmd.Flags().StringArrayVar(&flags.caseFiles, "cases", nil, "check only the cases in this `file` (JSON Lines or leetgo)")
	cmd.Flags().StringArrayVar(&flags.inputs, "input", nil, "check only this `input`; repeat it for a sequence of calls")
	cmd.Flags().Int64Var(&flags.seed, "seed", 0, "seed of the random inputs")
	cmd.Flags().BoolVar(&flags.quick, "quick", false, "check less, in a few seconds")
	cmd.Flags().BoolVar(&flags.deep, "deep", false, "check much more: all games take up to 20 minutes on two cores")
	cmd.Flags().BoolVar(&flags.faults, "faults", false, "check the planted faults, and show which layers catch each")
	addBudgetFlags(cmd, &flags.limits)
	addJSONFlag(cmd, &flags.json)
	cmd.MarkFlagsMutuallyExclusive("quick", "deep")
	cmd.MarkFlagsMutuallyExclusive("faults", "cases", "input")
	return cmd
}

// verification is the check of one solver.
type verification struct {
	game   impl.Game
	solver impl.Solver
	verify.Report
}

func (f *verifyFlags) run(cmd *cobra.Command, args []string) error {
	games, err := gamesNamed(args)
	if err != nil {
		return err
	}
	if f.faults {
		return f.runFaults(cmd, games)
	}
	selections, err := selectSolvers(games, f.impls)
	if err != nil {
		return err
	}
	if len(f.caseFiles)+len(f.inputs) > 0 {
		if len(args) != 1 {
			return errors.New("name the one game that the cases belong to, as in: solvebench verify can-i-win --cases FILE")
		}
		return f.runCases(cmd, selections[0])
	}
	if cmd.Flags().Changed("time-limit") || cmd.Flags().Changed("memory-limit") {
		return errors.New("--time-limit and --memory-limit apply to --cases and --input; use --deep to check more")
	}
	checks, err := verifyAll(cmd, selections, f.options())
	if err != nil {
		return err
	}
	if f.json {
		err = printJSON(cmd, newVerifyDocument(f.seed, checks, nil))
	} else {
		printCoverage(cmd.OutOrStdout(), checks)
	}
	return errors.Join(err, f.conclude(cmd, checks))
}

func (f *verifyFlags) options() verify.Options {
	options := verify.Options{Seed: f.seed}
	if f.quick {
		options.Effort = verify.Quick
	} else if f.deep {
		options.Effort = verify.Deep
	}
	return options
}

// verifyAll checks solvers side by side, and returns them in order.
func verifyAll(cmd *cobra.Command, selections []selection, options verify.Options) ([]verification, error) {
	var checks []verification
	for _, selected := range selections {
		for _, solver := range selected.solvers {
			checks = append(checks, verification{game: selected.game, solver: solver})
		}
	}
	bar := progress.New(cmd.ErrOrStderr(), "verify")
	defer bar.Clear()
	var finished atomic.Int64
	group, ctx := errgroup.WithContext(cmd.Context())
	group.SetLimit(min(runtime.GOMAXPROCS(0), 8))
	for i := range checks {
		group.Go(func() error {
			defer finished.Add(1)
			return checks[i].run(ctx, options, func(doing string) { bar.Update(int(finished.Load()), len(checks), doing) })
		})
	}
	return checks, group.Wait()
}

func (v *verification) run(ctx context.Context, options verify.Options, show func(string)) (err error) {
	options.Progress = func(layer string) { show(v.game.Name + " " + v.solver.Name + ", " + layer) }
	v.Report, err = verify.Run(ctx, v.game, v.solver, options)
	return err
}

// failuresOf returns one failure for each wrong solver, whoever's check found it.
func failuresOf(checks []verification) []*verify.Failure {
	var failures []*verify.Failure
	seen := map[string]bool{}
	add := func(game impl.Game, failure *verify.Failure) {
		if failure == nil {
			return
		}
		key := game.Name + " " + failure.Solver
		if failure.Kind == verify.WrongCase {
			key = failure.Witness
		}
		if !seen[key] {
			seen[key], failures = true, append(failures, failure)
		}
	}
	for _, check := range checks {
		add(check.game, check.Failure)
	}
	for _, check := range checks {
		add(check.game, check.PeerFailure)
	}
	return failures
}

// conclude prints the failures and the last line, and returns the command's outcome.
func (f *verifyFlags) conclude(cmd *cobra.Command, checks []verification) error {
	failures, cases := failuresOf(checks), 0
	for _, check := range checks {
		cases += check.Cases()
	}
	if !f.json {
		for _, failure := range failures {
			fmt.Fprintf(cmd.OutOrStdout(), "FAIL %v\n\n", failure)
		}
	}
	if len(failures) > 0 {
		return checkFailed(display.Counted(len(failures), "failure"))
	}
	if i := slices.IndexFunc(checks, func(v verification) bool { return v.Cases() == 0 }); i >= 0 && len(f.caseFiles)+len(f.inputs) == 0 {
		return fmt.Errorf("nothing was checked of %s %s: it refused every input", checks[i].game.Name, checks[i].solver.Name)
	}
	if !f.json {
		fmt.Fprintf(cmd.OutOrStdout(), "ok: %s passed %s\n", display.Counted(len(checks), "solver"), display.Counted(cases, "check"))
	}
	return nil
}
