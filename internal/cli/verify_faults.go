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
	"example.com/solvebench/internal/problem/input"
)

// runFaults checks the checker: here it is a pass that is the failure.
func (f *verifyFlags) runFaults(cmd *cobra.Command, games []impl.Game) error {
	var selections []selection
	for _, game := range games {
		faults := slices.DeleteFunc(game.Faults, func(fault impl.Solver) bool {
			return len(f.impls) > 0 && !slices.Contains(f.impls, fault.Name)
		})
		selections = append(selections, selection{game, faults})
	}
	options := f.options()
	options.EveryLayer = true
	checks, err := verifyAll(cmd, selections, options)
	if err != nil {
		return err
	}
	for _, name := range f.impls {
		if !slices.ContainsFunc(checks, func(check verification) bool { return check.solver.Name == name }) {
			return fmt.Errorf("there is no planted fault %q; run without --impl to see them all", name)
		}
	}
	if len(checks) == 0 {
		return errors.New("there are no planted faults to check")
	}
	var survivors []string
	for _, check := range checks {
		if check.Failure == nil {
			survivors = append(survivors, check.game.Name+" "+check.solver.Name)
		}
	}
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

func printScorecard(out io.Writer, checks []verification) {
	// Two header lines keep the layers narrow enough to leave room for the input.
	above, below := []string{""}, []string{"fault"}
	for _, name := range layerNames(checks) {
		words := append([]string{""}, strings.Fields(name)...)
		above, below = append(above, words[len(words)-2]), append(below, words[len(words)-1])
	}
	rows := display.NewTable(append(above, "")...).AlignRight(1, 2, 3, 4, 5, 6)
	rows.Add(append(below, "shrunk input")...)
	for _, ofGame := range byGame(checks) {
		rows.Add(ofGame[0].game.Name)
		for _, check := range ofGame {
			cells := slices.Repeat([]string{"-"}, len(below))
			cells[0] = "  " + check.solver.Name
			for i, layer := range check.Layers {
				if layer.Failure != nil {
					cells[1+i] = display.Count(layer.Cases)
				}
			}
			input := shrunkInput(check)
			if len(input) > 19 {
				rows.Add(append(cells, "")...)
				rows.Add("", input)
			} else {
				rows.Add(append(cells, input)...)
			}
		}
	}
	fmt.Fprintf(out, "Each layer runs alone. A number is how many cases it took to catch the fault; - is a miss.\n\n%s\n", rows.Text(""))
}

// shrunkInput is the shortest that any layer found.
func shrunkInput(check verification) string {
	shortest := ""
	for _, layer := range check.Layers {
		if layer.Failure == nil {
			continue
		}
		var calls []string
		for _, in := range append(slices.Clone(layer.Failure.Before), layer.Failure.Input) {
			calls = append(calls, input.Brief(check.game, in))
		}
		if text := strings.Join(calls, ", then "); shortest == "" || len(text) < len(shortest) {
			shortest = text
		}
	}
	if shortest == "" {
		return "SURVIVED"
	}
	return shortest
}
