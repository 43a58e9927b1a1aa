package cli

import (
	"github.com/spf13/cobra"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/regress/compare"
)

func newCompareCommand() *cobra.Command {
	var flags verdictFlags
	cmd := &cobra.Command{
		Use:   "compare OLD NEW",
		Short: "Give verdicts on two files of Go benchmark results",
		Long: `Give each benchmark and unit in two result files a verdict: regressed, improved, unchanged or
inconclusive. The files hold the output of 'go test -bench', with or without -json.

Exit status: 1 on a regression, 2 if the files cannot show one, otherwise 0.`,
		Example: `  go test -run '^$' -bench . -benchmem -count 10 > old.txt    # and new.txt after the edit
  solvebench compare old.txt new.txt`,
		Args: argsBetween(2, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			before, err := benchfile.Read(args[0])
			if err != nil {
				return err
			}
			after, err := benchfile.Read(args[1])
			if err != nil {
				return err
			}
			report, err := compare.Files(before, after, float64(flags.threshold))
			if err != nil {
				return err
			}
			return flags.conclude(cmd, report)
		},
	}
	flags.addTo(cmd)
	return cmd
}
