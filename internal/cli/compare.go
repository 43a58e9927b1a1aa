package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/base/files"
	"example.com/solvebench/internal/regress/compare"
)

func newCompareCommand() *cobra.Command {
	var flags verdictFlags
	cmd := &cobra.Command{
		Use:   "compare OLD NEW",
		Short: "Give verdicts on two files of Go benchmark results",
		Long: `Give each benchmark and unit in two result files a verdict: regressed, improved, unchanged or
inconclusive. The files hold the output of 'go test -bench', with or without -json, or a CI
log that contains it. One of them may be -, for stdin.

Exit status: 1 on a regression, 2 if the files do not rule out a doubling, otherwise 0.`,
		Example: `  go test -run '^$' -bench . -benchmem -count 10 > old.txt    # and new.txt after the edit
  solvebench compare old.txt new.txt
  go test -run '^$' -bench . -benchmem -count 10 | solvebench compare old.txt -`,
		Args: argsBetween(2, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			if args[0] == "-" && args[1] == "-" {
				return errors.New("only one of OLD and NEW can be -, which is stdin")
			}
			settings, err := flags.settings(cmd, nil)
			if err != nil {
				return err
			}
			var sides [2]*benchfile.File
			for i, path := range args {
				if sides[i], err = readResults(cmd, path); err != nil {
					return err
				}
			}
			report, err := compare.Files(settings, sides[0], sides[1])
			if err != nil {
				return err
			}
			return flags.conclude(cmd, report)
		},
	}
	flags.addTo(cmd)
	return cmd
}

func readResults(cmd *cobra.Command, path string) (*benchfile.File, error) {
	return files.UntilInterrupted(cmd.Context(), func() (*benchfile.File, error) {
		if path == "-" {
			return benchfile.ReadFrom(cmd.InOrStdin(), "stdin")
		}
		return benchfile.Read(path)
	})
}
