package cli

import (
	"errors"
	"fmt"
	"io"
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
		printScorecard(cmd.OutOrStdout(), checks)
		fmt.Fprintf(cmd.OutOrStdout(), "caught %d of %s\n", len(checks)-len(survivors), display.Counted(len(checks), "planted fault"))
	}
	if len(survivors) > 0 {
		return checkFailed("survived every layer: " + strings.Join(survivors, ", "))
	}
	return err
}

func printScorecard(out io.Writer, checks verification.Checks) {
	const widestInput = 12 // a wider one would not fit in 100 columns, and gets a line of its own
	above, below := layerHeaders(checks)
	above, below = append([]string{""}, above...), append([]string{"fault"}, below...)
	rows := display.NewTable(append(above, "")...).AlignRight(1, 2, 3, 4, 5, 6, 7)
	rows.Add(append(below, "shrunk input")...)
	for _, ofGame := range checks.ByGame() {
		rows.Add(ofGame[0].Game.Name)
		for _, check := range ofGame {
			cells := slices.Repeat([]string{"-"}, len(below))
			cells[0] = "  " + check.Solver.Name
			for i, layer := range commonLayers(check) {
				if layer.Failure != nil {
					cells[1+i] = display.Count(layer.Cases)
				}
			}
			input := "SURVIVED"
			if failure := check.ShortestFailure(); failure != nil {
				input = verification.Counterexample(check.Game, failure).Calls()
			}
			if len(input) > widestInput {
				rows.Add(append(cells, "")...)
				rows.Add("", input)
			} else {
				rows.Add(append(cells, input)...)
			}
		}
	}
	fmt.Fprintf(out, "Each layer runs alone. A number is how many cases it took to catch the fault; - is a miss.\n\n%s\n", rows.Text(""))
}
