package cli

import (
	"cmp"
	"errors"
	"io"

	"github.com/spf13/cobra"

	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/files"
	"example.com/solvebench/internal/gotest/checkout"
	"example.com/solvebench/internal/regress/config"
	"example.com/solvebench/internal/regress/gate"
	"example.com/solvebench/internal/regress/history"
)

type historyFlags struct {
	engineFlags
	history history.Options
	last    int
	accept  []string
	summary string
}

func newHistoryCommand() *cobra.Command {
	f := historyFlags{last: 20}
	cmd := &cobra.Command{
		Use:   "history [RANGE] [PACKAGES...] [-- TEST FLAGS]",
		Short: "Measure each commit, find steps and creep, and draw them",
		Long: `Keep a folder of benchmark results, with an entry for each commit on the first-parent line. Measure
the commits of RANGE that the folder lacks, and draw them all in index.html. RANGE is FROM..TO, as
in git. Without one, it is every commit since the folder's oldest. It serves any Go module, and can
be interrupted and run again. PACKAGES default to ./...

Exit status: 1 on a step or a creep past the threshold that has not been accepted, 2 if the last
commit cannot be compared or a doubling was not ruled out, otherwise 0.`,
		Example: `  solvebench history v1.4.0..HEAD --bench Parse
  solvebench history -o bench-history          # add the commits since the last run`,
		RunE: f.run,
	}
	f.addTo(cmd)
	flags := cmd.Flags()
	flags.StringVarP(&f.history.Dir, "output", "o", "bench-history", "keep the history in `DIR`")
	flags.Var((*positiveInt)(&f.last), "last", "without a range, start a new history with the last `N` commits")
	flags.Var((*percentFlag)(&f.history.Precision), "precision", "time each change to within this many percent (default: until its verdict is clear)")
	flags.StringArrayVar(&f.accept, "accept", nil, "accept, for good, the slowdowns so far in the benchmarks that match `REGEXP`")
	flags.BoolVar(&f.history.Retry, "retry", false, "measure again the commits that are stored as skipped, or left a change unsettled")
	flags.StringVar(&f.summary, "summary", "", "also append the report to `FILE`, as Markdown")
	return cmd
}

func (f *historyFlags) run(cmd *cobra.Command, args []string) error {
	if err := f.prepare(cmd, args); err != nil {
		return err
	}
	bar := newProgress(cmd.ErrOrStderr(), "history")
	engine, update := f.engine(bar)
	f.history.Progress = update
	result, err := history.Run(cmd.Context(), engine, f.history)
	bar.Clear()
	if cmd.Context().Err() != nil {
		return cmp.Or(err, cmd.Context().Err())
	}
	if err != nil {
		return errors.Join(err, appendSummary(cmd, f.summary, gate.NoVerdictMarkdown(err)))
	}
	unwritten := appendSummary(cmd, f.summary, result.Markdown())
	if f.asJSON {
		unwritten = errors.Join(unwritten, printJSON(cmd, result))
	} else {
		io.WriteString(cmd.OutOrStdout(), result.Text())
	}
	printNotes(cmd, result.Notes)
	printWarnings(cmd, result.Warnings)
	if result.Failures() > 0 {
		return errors.Join(checkFailed(display.Counted(result.Failures(), "slowdown")), unwritten)
	}
	return errors.Join(result.Incomplete(), unwritten)
}

func (f *historyFlags) prepare(cmd *cobra.Command, args []string) (err error) {
	ctx, options := cmd.Context(), &f.history
	if options.Dir == "" || options.Dir == "-" {
		return errors.New("-o needs the name of a folder")
	}
	if options.Accept, err = config.FlagWaivers(f.accept); err != nil {
		return err
	}
	repository, err := checkout.Open(ctx, "")
	if err != nil {
		return err
	}
	commits := ""
	packages, testFlags := splitAtDash(cmd, args)
	if len(packages) > 0 && history.IsRange(ctx, repository, packages[0]) {
		commits, packages = packages[0], packages[1:]
	}
	if err := f.complete(cmd, &f.settingsFlags, packages, testFlags); err != nil {
		return err
	}
	options.Settings, options.Selection, options.TestFlags = f.options.Settings, f.options.Selection(), testFlags
	if options.Span, err = history.ResolveSpan(ctx, repository, commits, f.last); err != nil {
		return err
	}
	options.Span.Extend = cmd.Flags().Changed("last")
	return files.CheckOutputs([]string{options.Settings.Path}, history.PagePath(options.Dir), f.summary)
}
