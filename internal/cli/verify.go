package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/ladder/verification"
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
	cmd.Flags().BoolVar(&flags.deep, "deep", false, "check much more, which takes minutes for each game")
	cmd.Flags().BoolVar(&flags.faults, "faults", false, "check the planted faults, and show which layers catch each")
	addBudgetFlags(cmd, &flags.limits)
	addJSONFlag(cmd, &flags.json)
	cmd.MarkFlagsMutuallyExclusive("quick", "deep")
	cmd.MarkFlagsMutuallyExclusive("faults", "cases", "input")
	return cmd
}

func (f *verifyFlags) run(cmd *cobra.Command, args []string) error {
	games, err := findGames(cmd, args)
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
	var checks verification.Checks
	for _, selected := range selections {
		checks = append(checks, verification.Of(selected.game, selected.solvers, f.options())...)
	}
	if err := runChecks(cmd, checks); err != nil {
		return err
	}
	if f.json {
		err = printJSON(cmd, newVerifyDocument(f.seed, checks, nil))
	} else {
		fmt.Fprint(cmd.OutOrStdout(), checks.CoverageText())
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

func runChecks(cmd *cobra.Command, checks verification.Checks) error {
	bar := newProgress(cmd.ErrOrStderr(), "verify")
	defer bar.Clear()
	return checks.Run(cmd.Context(), bar.Update)
}

// conclude prints the failures and the last line, and returns the command's outcome.
func (f *verifyFlags) conclude(cmd *cobra.Command, checks verification.Checks) error {
	failures := checks.Failures()
	if !f.json {
		for _, failure := range failures {
			fmt.Fprintf(cmd.OutOrStdout(), "FAIL %v\n\n", failure)
		}
	}
	if len(failures) > 0 {
		return checkFailed(display.Counted(len(failures), "failure"))
	}
	if err := checks.RequireJudged(); err != nil {
		return err
	}
	if !f.json {
		fmt.Fprintf(cmd.OutOrStdout(), "ok: %s passed %s\n", display.Counted(len(checks), "solver"), display.Counted(checks.Cases(), "check"))
	}
	return nil
}

type verifyDocument struct {
	OK         bool                    `json:"ok"`
	Seed       int64                   `json:"seed"`
	Solvers    []verification.Document `json:"solvers"`
	NotChecked []string                `json:"not_checked,omitempty"`
}

func newVerifyDocument(seed int64, checks verification.Checks, unchecked []string) verifyDocument {
	document := verifyDocument{OK: len(checks.Failures())+len(unchecked) == 0 && checks.RequireJudged() == nil, Seed: seed, NotChecked: unchecked}
	for _, check := range checks {
		document.Solvers = append(document.Solvers, check.Document())
	}
	return document
}
