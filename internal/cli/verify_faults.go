package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/ladder/verification"
)

// runFaults checks the checker: here it is a pass that is the failure.
func (f *verifyFlags) runFaults(cmd *cobra.Command, games []impl.Game) error {
	var checks verification.Checks
	for _, game := range games {
		checks = append(checks, verification.OfFaults(game, f.options())...)
	}
	checks = slices.DeleteFunc(checks, func(check verification.Check) bool {
		return len(f.impls) > 0 && !slices.Contains(f.impls, check.Solver.Name)
	})
	for _, name := range f.impls {
		if !slices.ContainsFunc(checks, func(check verification.Check) bool { return check.Solver.Name == name }) {
			return fmt.Errorf("there is no planted fault %q; run without --impl to see them all", name)
		}
	}
	if len(checks) == 0 {
		return errors.New("there are no planted faults to check")
	}
	err := runChecks(cmd, checks)
	if err != nil {
		return err
	}
	survivors := checks.Passed()
	if f.json {
		document := newVerifyDocument(f.seed, checks, nil)
		document.OK = len(survivors) == 0
		err = printJSON(cmd, document)
	} else {
		fmt.Fprint(cmd.OutOrStdout(), checks.Scorecard())
		fmt.Fprintf(cmd.OutOrStdout(), "caught %d of %s\n", len(checks)-len(survivors), display.Counted(len(checks), "planted fault"))
	}
	if len(survivors) > 0 {
		return checkFailed("survived every layer: " + strings.Join(survivors, ", "))
	}
	return err
}
