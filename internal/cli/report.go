package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/files"
	"example.com/solvebench/internal/teach/report"
	"example.com/solvebench/internal/teach/report/page"
)

type reportFlags struct {
	page.Paths
	quick, json bool
}

func newReportCommand() *cobra.Command {
	var flags reportFlags
	cmd := &cobra.Command{
		Use:   "report [GAME...]",
		Short: "Write one offline HTML page of ladders, charts and illustrations",
		Long: `Write one offline HTML page of ladders, charts and illustrations.

A run of all games takes a few minutes. It is saved beside the page, report.html as
report.run.json, and --from draws it again within seconds.`,
		Example: `  solvebench report
  solvebench report can-i-win --quick -o lesson.html
  solvebench report --from report.run.json --charts slides
  solvebench report --from bench.txt`,
		ValidArgsFunction: completeGame,
		RunE:              flags.run,
	}
	cmd.Flags().StringVar(&flags.From, "from", "", "measure nothing, but draw this `file`: a saved run or Go benchmark results")
	cmd.Flags().StringVarP(&flags.Page, "output", "o", "report.html", "write the page to this `file`, or to stdout if it is -")
	cmd.Flags().StringVar(&flags.Charts, "charts", "", "also write each chart as SVG into this `folder`")
	cmd.Flags().BoolVar(&flags.quick, "quick", false, "use small sizes, few samples and fewer checks")
	addJSONFlag(cmd, &flags.json)
	cmd.MarkFlagsMutuallyExclusive("from", "quick")
	return cmd
}

func (f *reportFlags) run(cmd *cobra.Command, names []string) error {
	if cmd.Flags().Changed("from") && f.From == "" {
		return errors.New("--from needs the name of a file")
	}
	if f.Page == "" {
		return errors.New("-o needs the name of a file")
	}
	var others []string
	if f.json {
		others = append(others, "-")
	}
	if err := f.Check(others...); err != nil {
		return err
	}
	obtain := f.measure
	if f.From != "" {
		obtain = f.open
	}
	run, err := obtain(cmd, withoutRepeats(names))
	if err != nil {
		return err
	}
	published, err := page.Publish(cmd.Context(), run, allGames(cmd), f.Paths)
	if err != nil {
		return err
	}
	return f.conclude(cmd, published)
}

func (f *reportFlags) open(cmd *cobra.Command, games []string) (*report.Run, error) {
	run, err := files.UntilInterrupted(cmd.Context(), func() (*report.Run, error) { return report.Open(f.From, allGames(cmd)) })
	if err != nil {
		return nil, err
	}
	if err := run.Keep(games); err != nil {
		return nil, fmt.Errorf("%s: %w", f.From, err)
	}
	if run.Imported != nil {
		printNote(cmd, "a benchmark file holds no verification and no peak memory, so the page shows none")
		for _, note := range run.Imported.Notes {
			printNote(cmd, display.Printable(note))
		}
	}
	return run, nil
}

func (f *reportFlags) measure(cmd *cobra.Command, names []string) (*report.Run, error) {
	games, err := findGames(cmd, names)
	if err != nil {
		return nil, err
	}
	bar := newProgress(cmd.ErrOrStderr(), "report")
	defer bar.Clear()
	warn := func(failures []string) {
		bar.Clear()
		for _, failure := range failures {
			printNote(cmd, display.Printable(failure))
		}
	}
	return report.Measure(cmd.Context(), games, report.Options{Quick: f.quick, Tool: buildVersion(), Progress: bar.Update, Verified: warn})
}

func (f *reportFlags) conclude(cmd *cobra.Command, document page.Published) error {
	if f.json {
		if err := printJSON(cmd, document); err != nil {
			return err
		}
	} else {
		out := cmd.OutOrStdout()
		if files.IsStream(f.Page) { // it may be stdout, which must hold only the page
			out = cmd.ErrOrStderr()
		}
		for _, failure := range document.Failures {
			fmt.Fprint(out, display.Hang("FAIL ", "  ", display.Printable(failure)))
		}
		fmt.Fprintln(out, "page:", display.Printable(document.Page))
		if document.SavedRun != "" {
			fmt.Fprintln(out, "saved run:", display.Printable(document.SavedRun))
		}
		if f.Charts != "" {
			fmt.Fprintf(out, "charts: %d in %s\n", len(document.Charts), display.Printable(f.Charts))
		}
	}
	if len(document.Failures) > 0 {
		return checkFailed(display.Counted(len(document.Failures), "check") + " failed; the page says which")
	}
	return nil
}
