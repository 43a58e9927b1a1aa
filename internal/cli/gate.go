package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"example.com/solvebench/internal/base/files"
	"example.com/solvebench/internal/cli/progress"
	"example.com/solvebench/internal/regress/gate"
)

type gateFlags struct {
	verdictFlags
	options gate.Options
	accept  []string
	output  string
	summary string
}

func newGateCommand() *cobra.Command {
	f := gateFlags{options: gate.Options{Timeout: gate.DefaultTimeout}}
	cmd := &cobra.Command{
		Use:   "gate --base REV [PACKAGES...] [-- TEST FLAGS]",
		Short: "Fail if the working tree's benchmarks are worse than those of a git revision",
		Long: `Build the working tree and its merge base with REV, and compare their benchmarks. Those that run
the same code on both sides are not timed. The others are judged by their allocations, by counted
work, and by timing the two sides in turns. It serves any Go module, and changes nothing in the
repository. PACKAGES default to ./..., and flags after -- go to go test.

Exit status: 1 on a regression, 2 if nothing could be compared or a benchmark fails, otherwise 0.`,
		Example: `  solvebench gate --base HEAD                  # uncommitted edits
  solvebench gate --base origin/main --bench Parse ./parser
  solvebench gate --base origin/main --skip Large --shard 1/4 -- -short`,
		RunE: f.run,
	}
	f.addTo(cmd)
	flags, options := cmd.Flags(), &f.options
	flags.StringVar(&options.Base, "base", "", "compare with the merge base of the head and `REV`")
	flags.StringVar(&options.Head, "head", "", "judge the commit `REV` in place of the working tree")
	flags.StringVar(&options.Bench, "bench", ".", "run the benchmarks that match `REGEXP`, as in go test")
	flags.StringArrayVar(&options.Skip, "skip", nil, "leave out the benchmarks that match `REGEXP`")
	flags.Var(&options.Shard, "shard", "judge only the Ith of N parts of the benchmarks")
	flags.StringArrayVar(&f.accept, "accept", nil, "waive a slowdown in the benchmarks that match `REGEXP`")
	flags.BoolVar(&options.TimeAll, "time-all", false, "also time the benchmarks whose code is the same on both sides")
	flags.Var((*optionalDuration)(&options.Budget), "budget", "time to spend besides building (default 3s to 9s a timed benchmark, from 20s to 110s a hundred)")
	flags.Var((*optionalDuration)(&options.Benchtime), "benchtime", "the least length of a sample (default 10ms to 40ms, as the budget allows)")
	flags.Var((*positiveDuration)(&options.Timeout), "timeout", "time after which one run of a benchmark counts as hung")
	flags.StringVarP(&f.output, "output", "o", "", "keep the samples, the full report and the profiles in `DIR` (default: a temporary one)")
	flags.StringVar(&f.summary, "summary", "", "also append the report to `FILE`, as Markdown")
	return cmd
}

func (f *gateFlags) run(cmd *cobra.Command, args []string) error {
	if err := f.completeOptions(cmd, args); err != nil {
		return err
	}
	if err := files.CheckOutputs([]string{f.options.Settings.Path}, append(gate.Outputs(f.output), f.summary)...); err != nil {
		return err
	}
	bar := progress.New(cmd.ErrOrStderr(), "gate")
	f.options.Progress = bar.Update
	result, err := gate.Run(cmd.Context(), f.options)
	bar.Clear()
	if cmd.Context().Err() != nil {
		return cmp.Or(err, cmd.Context().Err())
	}
	if err != nil {
		return errors.Join(err, appendSummary(cmd, f.summary, gate.NoVerdictMarkdown(err)))
	}
	// The verdict is printed even if a file cannot be written.
	saved := errors.Join(f.save(cmd, result), appendSummary(cmd, f.summary, f.render(result.Report, "markdown")))
	return errors.Join(f.conclude(cmd, result.Report), saved)
}

func (f *gateFlags) completeOptions(cmd *cobra.Command, args []string) (err error) {
	options := &f.options
	options.Packages, options.Args = splitAtDash(cmd, args)
	options.Accept, err = gate.ParsePatterns("--accept", f.accept)
	if err := cmp.Or(options.Check(), err); err != nil {
		return err
	}
	if options.Settings, err = f.settings(cmd, options.Packages); err == nil {
		options.Threshold = options.Settings.Threshold
	}
	return err
}

func (f *gateFlags) save(cmd *cobra.Command, result *gate.Result) error {
	dir, err := result.Save(cmd.Context(), f.output)
	if err == nil {
		printNote(cmd, fmt.Sprintf("samples for benchstat: %s %s", filepath.Join(dir, gate.BaseFile), filepath.Join(dir, gate.HeadFile)))
	}
	return err
}

// appendSummary appends, as a job summary may hold the text of earlier commands.
func appendSummary(cmd *cobra.Command, path, markdown string) error {
	if path == "" {
		return nil
	}
	return files.Append(cmd.Context(), path, []byte("\n"+markdown))
}
