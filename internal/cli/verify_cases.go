package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/proc"
	"example.com/solvebench/internal/ladder/verification"
	"example.com/solvebench/internal/problem/input"
)

func (f *verifyFlags) runCases(cmd *cobra.Command, selected selection) (err error) {
	options := f.options()
	if options.Cases, err = f.readCases(cmd, selected.game); err != nil {
		return err
	}
	if len(f.impls) > 0 || cmd.Flags().Changed("time-limit") || cmd.Flags().Changed("memory-limit") {
		options.MaxCost = f.limits.Cost()
	}
	checks := verification.Of(selected.game, selected.solvers, options)
	if err := runChecks(cmd, checks); err != nil {
		return err
	}
	for _, check := range checks {
		if check.Failure != nil && check.Failure.Replay == "" {
			check.Failure.Replay = f.replayCases(check)
		}
	}
	var unchecked []string
	for _, given := range checks.UncheckedCases() {
		unchecked = append(unchecked, given.Source+": "+input.Brief(selected.game, given.Input))
	}
	if f.json {
		err = printJSON(cmd, newVerifyDocument(f.seed, checks, unchecked))
	} else {
		printCases(cmd, len(options.Cases), checks, unchecked)
	}
	if len(unchecked) > 0 && len(checks.Failures()) == 0 {
		return fmt.Errorf("%s not checked: no selected solver takes the input within --time-limit and --memory-limit, "+
			"or nothing can judge its answer", display.Counted(len(unchecked), "case"))
	}
	return errors.Join(err, f.conclude(cmd, checks))
}

// readCases gives every case a Source that says where the user can find it.
func (f *verifyFlags) readCases(cmd *cobra.Command, game impl.Game) ([]impl.Case, error) {
	var cases []impl.Case
	for _, path := range f.caseFiles {
		entries, err := parseFile(cmd, path, func(text []byte) ([]input.CaseLine, []string, error) { return input.ParseCases(game, text) })
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			place := fmt.Sprintf("%s line %d", path, entry.Line)
			if entry.Source != "" {
				place += " (" + entry.Source + ")"
			}
			entry.Source = place
			cases = append(cases, entry.Case)
		}
	}
	for _, text := range f.inputs {
		in, err := parseInputArgument(cmd, game, text)
		if err != nil {
			return nil, err
		}
		cases = append(cases, impl.Case{Input: in, Source: "--input"})
	}
	return cases, nil
}

func (f *verifyFlags) replayCases(check verification.Check) string {
	command := fmt.Sprintf("%s verify %s --impl %s", proc.ProgramName(), check.Game.Name, check.Solver.Name)
	for _, path := range f.caseFiles {
		command += " --cases " + display.ShellWord(path)
	}
	for _, text := range f.inputs {
		command += " --input " + display.ShellWord(text)
	}
	return command
}

func printCases(cmd *cobra.Command, total int, checks verification.Checks, unchecked []string) {
	out := cmd.OutOrStdout()
	rows := display.NewTable("solver", "checked", "left out", "result").AlignRight(1, 2)
	for _, check := range checks {
		rows.Add(check.Solver.Name, display.Count(check.Cases()), display.Count(len(check.Unchecked)), check.Status())
	}
	fmt.Fprintf(out, "%s, %s\n%s\n", checks[0].Game.Name, display.Counted(total, "case"), rows.Text("  "))
	for _, text := range unchecked {
		fmt.Fprint(out, display.Hang("not checked: ", "  ", text))
	}
}
