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
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/config"
	"example.com/solvebench/internal/regress/gate"
)

type gateFlags struct {
	verdictFlags
	measuringFlags
	accept  []string
	output  string
	summary string
	replay  string
}

func newGateCommand() *cobra.Command {
	var f gateFlags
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
	f.verdictFlags.addTo(cmd)
	f.measuringFlags.addTo(cmd)
	flags, options := cmd.Flags(), &f.options
	flags.StringVar(&options.Base, "base", "", "compare with the merge base of the head and `REV`")
	flags.StringVar(&options.Head, "head", "", "judge the commit `REV` in place of the working tree")
	flags.Var(&options.Shard, "shard", "judge only the Ith of N parts of the benchmarks")
	flags.StringArrayVar(&f.accept, "accept", nil, "waive a slowdown in the benchmarks that match `REGEXP`")
	flags.Var((*optionalDuration)(&options.TimeLimit), "time-limit", "stop after this time in all, with a partial report")
	flags.BoolVar(&options.AllocsOnly, "allocs-only", false, "judge only allocations and allocated bytes, with no timing")
	flags.StringVar(&f.replay, "replay", "", "run nothing, and judge the evidence that an earlier run kept in `DIR`")
	flags.StringVarP(&f.output, "output", "o", "", "keep the evidence, the full report and the profiles in `DIR` (default: a temporary one)")
	flags.StringVar(&f.summary, "summary", "", "also append the report to `FILE`, as Markdown")
	return cmd
}

func (f *gateFlags) run(cmd *cobra.Command, args []string) error {
	if f.replay != "" {
		return f.replayRecord(cmd, args)
	}
	var err error
	packages, testFlags := splitAtDash(cmd, args)
	f.options.Accept, err = config.FlagWaivers(f.accept)
	if err := cmp.Or(f.complete(cmd, &f.settingsFlags, packages, testFlags), err); err != nil {
		return err
	}
	if err := files.CheckOutputs([]string{f.options.Settings.Path}, append(gate.Outputs(f.output), f.summary)...); err != nil {
		return err
	}
	bar := newProgress(cmd.ErrOrStderr(), "gate")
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

func (f *gateFlags) save(ctx context.Context, cmd *cobra.Command, result *gate.Result) error {
	dir, err := outputFolder(ctx, cmd, f.output)
	if err != nil {
		return err
	}
	if err = result.Save(ctx, dir); err == nil {
		printNote(cmd, fmt.Sprintf("samples for benchstat: %s %s", filepath.Join(dir, gate.BaseFile), filepath.Join(dir, gate.HeadFile)))
	}
	return err
}
