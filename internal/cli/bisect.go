package cli

import (
	"errors"
	"io"

	"github.com/spf13/cobra"

	"example.com/solvebench/internal/base/files"
	"example.com/solvebench/internal/gotest/checkout"
	"example.com/solvebench/internal/regress/bisect"
	"example.com/solvebench/internal/regress/gate"
)

type bisectFlags struct {
	engineFlags
	search bisect.Options
	output string
}

func newBisectCommand() *cobra.Command {
	var f bisectFlags
	cmd := &cobra.Command{
		Use:   "bisect --good REV [--bad REV] [PACKAGES...] [-- TEST FLAGS]",
		Short: "Find the commit that made a benchmark slower",
		Long: `Confirm that a benchmark is worse at the bad commit than at the good one, and search the commits
between them for the first slow one. Print it with the size of the step and the functions behind it.
If the loss is spread over several commits, or skipped ones hide it, print the range. It serves any
Go module, and changes nothing in the repository. PACKAGES default to ./...

Exit status: 0 with a commit or a range, 2 if the ends do not differ or cannot be measured.`,
		Example: `  solvebench bisect --good v1.4.0 --bench '^BenchmarkParse$' ./parser
  solvebench bisect --good HEAD~50 --bench Encode --unit allocs/op`,
		RunE: f.run,
	}
	f.addTo(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.search.Good, "good", "", "a `REV` at which the benchmark was fast")
	flags.StringVar(&f.search.Bad, "bad", "HEAD", "a later `REV` at which it is slow")
	flags.StringVar(&f.search.Unit, "unit", "", "follow this `UNIT`, such as allocs/op (default: time, or else whichever got worst)")
	flags.StringVarP(&f.output, "output", "o", "", "keep the step's samples and profiles in `DIR` (default: a temporary one, which the next run reuses)")
	return cmd
}

func (f *bisectFlags) run(cmd *cobra.Command, args []string) error {
	packages, testFlags := splitAtDash(cmd, args)
	if err := f.complete(cmd, &f.settingsFlags, packages, testFlags); err != nil {
		return err
	}
	if f.search.Good == "" {
		return errors.New("--good is needed: give a revision at which the benchmark was fast, such as --good HEAD~20")
	}
	if err := files.CheckOutputs([]string{f.options.Settings.Path}, gate.Outputs(f.output)...); err != nil {
		return err
	}
	repository, err := checkout.Open(cmd.Context(), "")
	if err != nil {
		return err
	}
	bar := newProgress(cmd.ErrOrStderr(), "bisect")
	engine, update := f.engine(bar)
	f.search.Progress = update
	result, err := bisect.Run(cmd.Context(), repository, engine, f.search)
	bar.Clear()
	if err != nil {
		return err
	}
	saved := f.save(cmd, result)
	printWarnings(cmd, result.Warnings)
	if f.asJSON {
		return errors.Join(printJSON(cmd, result), saved)
	}
	io.WriteString(cmd.OutOrStdout(), result.Text())
	return saved
}

func (f *bisectFlags) save(cmd *cobra.Command, result *bisect.Result) error {
	dir, err := outputFolder(cmd.Context(), cmd, f.output)
	if err != nil {
		return err
	}
	if err = result.Evidence.SaveSamples(cmd.Context(), dir); err == nil {
		printNote(cmd, "the step's samples and profiles are in "+dir)
	}
	return err
}
