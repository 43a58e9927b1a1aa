package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/files"
	"example.com/solvebench/internal/cli/progress"
	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/gate"
)

type gateFlags struct {
	verdictFlags
	options gate.Options
	accept  []string
	output  string
	summary string
	replay  string
}

func newGateCommand() *cobra.Command {
	f := gateFlags{options: gate.Options{Timeout: gotest.DefaultTimeout}}
	cmd := &cobra.Command{
		Use:   "gate --base REV [PACKAGES...] [-- TEST FLAGS]",
		Short: "Fail if the working tree's benchmarks are worse than those of a git revision",
		Long: `Copy the working tree and its merge base with REV, and run the same benchmarks against both. A
package that is proved to be the same is not run. The others are judged by timing the two sides in
turns, by their allocations and by counted work. It serves any Go module, and changes nothing in the
repository. PACKAGES default to ./..., and flags after -- go to go test.

Exit status: 0 if every benchmark has a bound on its loss, 1 on a regression, and 2 if a doubling
was not ruled out or a benchmark could not be compared.`,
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
	flags.Var((*optionalDuration)(&options.Budget), "budget", "time to spend on measuring (default 30s to 70s, and up to 4m while the verdict is open)")
	flags.Var((*optionalDuration)(&options.TimeLimit), "time-limit", "stop after this time in all, with a partial report")
	flags.BoolVar(&options.AllocsOnly, "allocs-only", false, "judge only allocations and allocated bytes, with no timing")
	flags.StringVar(&f.replay, "replay", "", "run nothing, and judge the evidence that an earlier run kept in `DIR`")
	flags.Var((*optionalDuration)(&options.Benchtime), "benchtime", "the least length of a sample (default 20ms, and less in a large suite)")
	flags.Var((*positiveDuration)(&options.Timeout), "timeout", "time after which one run of a benchmark counts as hung")
	flags.StringVarP(&f.output, "output", "o", "", "keep the evidence, the full report and the profiles in `DIR` (default: a temporary one)")
	flags.StringVar(&f.summary, "summary", "", "also append the report to `FILE`, as Markdown")
	return cmd
}

func (f *gateFlags) run(cmd *cobra.Command, args []string) error {
	if f.replay != "" {
		return f.replayRecord(cmd, args)
	}
	if err := f.completeOptions(cmd, args); err != nil {
		return err
	}
	if err := files.CheckOutputs([]string{f.options.Settings.Path}, append(gate.Outputs(f.output), f.summary)...); err != nil {
		return err
	}
	bar := progress.New(cmd.ErrOrStderr(), "gate")
	f.options.Progress = bar.Update
	f.options.Regressed = func(row compare.Row) {
		bar.Clear()
		printNote(cmd, display.Printable(fmt.Sprintf("confirmed so far: %s %s %s", row.Benchmark, row.Unit, row.Delta)))
	}
	result, err := gate.Run(cmd.Context(), f.options)
	bar.Clear()
	if result == nil && cmd.Context().Err() != nil {
		return cmd.Context().Err()
	} else if result == nil {
		return errors.Join(err, appendSummary(cmd, f.summary, gate.NoVerdictMarkdown(err)))
	}
	// The report is printed even if a file cannot be written, and is saved even after Ctrl-C.
	ctx := context.WithoutCancel(cmd.Context())
	saved := f.save(ctx, cmd, result)
	if f.summary != "" {
		saved = errors.Join(saved, files.Append(ctx, f.summary, []byte("\n"+f.render(result.Report, "markdown"))))
	}
	concluded := errors.Join(f.conclude(cmd, result.Report), saved)
	return cmp.Or(err, concluded)
}

// replayRecord gives the verdicts on the evidence that an earlier run saved.
func (f *gateFlags) replayRecord(cmd *cobra.Command, args []string) (err error) {
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if !slices.Contains([]string{"replay", "strict", "all", "format", "json"}, flag.Name) {
			err = fmt.Errorf("--replay judges a run with the settings that it had, so it takes no --%s", flag.Name)
		}
	})
	if len(args) > 0 {
		err = errors.New("--replay runs nothing, so it takes no packages")
	}
	if err != nil {
		return err
	}
	record, err := gate.ReadRecord(f.replay)
	if err != nil {
		return err
	}
	return f.conclude(cmd, record.Judge())
}

func (f *gateFlags) completeOptions(cmd *cobra.Command, args []string) (err error) {
	options := &f.options
	options.Packages, options.Args = splitAtDash(cmd, args)
	options.Accept, err = gate.ParsePatterns("--accept", f.accept)
	if err := cmp.Or(options.Check(), err); err != nil {
		return err
	}
	if options.Settings, err = f.settings(cmd, options.Packages); err == nil {
		options.Threshold, options.Floor = options.Settings.Threshold, options.Settings.Floor
	}
	return err
}

func (f *gateFlags) save(ctx context.Context, cmd *cobra.Command, result *gate.Result) error {
	dir, err := result.Save(ctx, f.output)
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
