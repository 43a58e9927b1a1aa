package cli

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"
	"golang.org/x/perf/benchunit"

	"example.com/solvebench/internal/base/files"
	"example.com/solvebench/internal/cli/progress"
	"example.com/solvebench/internal/regress/bisect"
	"example.com/solvebench/internal/regress/gate"
	"example.com/solvebench/internal/regress/revisions"
)

type bisectFlags struct {
	engineFlags
	good, bad, unit, output string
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
	flags.StringVar(&f.good, "good", "", "a `REV` at which the benchmark was fast")
	flags.StringVar(&f.bad, "bad", "HEAD", "a later `REV` at which it is slow")
	flags.StringVar(&f.unit, "unit", "", "follow this `UNIT`, such as allocs/op (default: time, or else whichever got worst)")
	flags.StringVarP(&f.output, "output", "o", "", "keep the step's samples and profiles in `DIR` (default: a temporary one, which the next run reuses)")
	return cmd
}

func (f *bisectFlags) run(cmd *cobra.Command, args []string) error {
	options, repository, err := f.prepare(cmd, args)
	if err != nil {
		return err
	}
	bar := progress.New(cmd.ErrOrStderr(), "bisect")
	engine, update := f.engine(bar)
	options.Progress = update
	result, err := bisect.Run(cmd.Context(), repository, engine, options)
	bar.Clear()
	if err != nil {
		return err
	}
	saved := f.save(cmd, repository, result)
	printWarnings(cmd, result.Warnings)
	if f.asJSON {
		return errors.Join(printJSON(cmd, result), saved)
	}
	io.WriteString(cmd.OutOrStdout(), result.Text())
	return saved
}

func (f *bisectFlags) prepare(cmd *cobra.Command, args []string) (options bisect.Options, repository revisions.Repository, err error) {
	if f.good == "" {
		return options, repository, errors.New("--good is needed: give a revision at which the benchmark was fast, such as --good HEAD~20")
	}
	packages, testFlags := splitAtDash(cmd, args)
	if err := f.complete(cmd, packages, testFlags); err != nil {
		return options, repository, err
	}
	if f.output != "" {
		err = files.CheckOutputs([]string{f.options.Settings.Path}, filepath.Join(f.output, gate.BaseFile), filepath.Join(f.output, gate.HeadFile))
	}
	if err == nil {
		repository, err = revisions.Open(cmd.Context(), "")
	}
	if err == nil {
		options.Good, err = repository.Resolve(cmd.Context(), f.good)
	}
	if err == nil {
		options.Bad, err = repository.Resolve(cmd.Context(), f.bad)
	}
	_, options.Unit = benchunit.Tidy(1, f.unit)
	return options, repository, err
}

func (f *bisectFlags) save(cmd *cobra.Command, repository revisions.Repository, result *bisect.Result) (err error) {
	dir := f.output
	if dir == "" {
		if dir, err = repository.OutputFolder("bisect"); err != nil {
			return err
		}
	}
	if err = result.Save(cmd.Context(), dir); err == nil {
		printNote(cmd, fmt.Sprintf("the step's samples and profiles are in %s", dir))
	}
	return err
}
