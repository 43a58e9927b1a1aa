package cli

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"example.com/solvebench/impl/catalog"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/files"
	"example.com/solvebench/internal/cli/progress"
	"example.com/solvebench/internal/teach/report"
	"example.com/solvebench/internal/teach/report/page"
	"example.com/solvebench/internal/teach/report/runfile"
)

type reportFlags struct {
	from, output, charts string
	quick, json          bool
}

func reportCommands() []*cobra.Command {
	var flags reportFlags
	cmd := &cobra.Command{
		Use:   "report [GAME...]",
		Short: "Write one offline HTML page of ladders, charts and illustrations",
		Long: `Write one offline HTML page of ladders, charts and illustrations.

A run of all games takes about two minutes. It is saved beside the page, report.html as
report.run.json, and --from draws it again within seconds.`,
		Example: `  solvebench report
  solvebench report can-i-win --quick -o lesson.html
  solvebench report --from report.run.json --charts slides
  solvebench report --from bench.txt`,
		ValidArgsFunction: completeGame,
		RunE:              func(cmd *cobra.Command, args []string) error { return flags.run(cmd, withoutRepeats(args)) },
	}
	cmd.Flags().StringVar(&flags.from, "from", "", "measure nothing, but draw this `file`: a saved run or Go benchmark results")
	cmd.Flags().StringVarP(&flags.output, "output", "o", "report.html", "write the page to this `file`")
	cmd.Flags().StringVar(&flags.charts, "charts", "", "also write each chart as SVG into this `folder`")
	cmd.Flags().BoolVar(&flags.quick, "quick", false, "use small sizes, few samples and fewer checks")
	addJSONFlag(cmd, &flags.json)
	cmd.MarkFlagsMutuallyExclusive("from", "quick")
	return []*cobra.Command{cmd}
}

type reportDocument struct {
	Page     string   `json:"page"`
	SavedRun string   `json:"saved_run,omitempty"`
	Charts   []string `json:"charts,omitempty"`
	Failures []string `json:"failures"`
}

func (f *reportFlags) run(cmd *cobra.Command, games []string) (err error) {
	if err := f.checkPaths(cmd); err != nil {
		return err
	}
	document := reportDocument{Page: f.output}
	var run *runfile.Run
	if f.from != "" {
		run, err = f.open(cmd, games)
	} else {
		document.SavedRun = savedRunPath(f.output)
		run, err = f.measure(cmd, games, document.SavedRun)
	}
	if err != nil {
		return err
	}
	drawn, err := page.Render(cmd.Context(), run, catalog.Games())
	if err != nil {
		return err
	}
	if err := files.Write(f.output, drawn.HTML); err != nil {
		return err
	}
	if document.Charts, err = f.writeCharts(drawn); err != nil {
		return err
	}
	document.Failures = run.Failures()
	return f.conclude(cmd, document)
}

// checkPaths fails before a long run rather than after it.
func (f *reportFlags) checkPaths(cmd *cobra.Command) error {
	if cmd.Flags().Changed("from") && f.from == "" {
		return errors.New("--from needs the name of a file")
	}
	if f.output == "" || f.output == "-" {
		return errors.New("-o needs the name of a file")
	}
	source, _ := os.Stat(f.from)
	if target, _ := os.Stat(f.output); os.SameFile(source, target) {
		return fmt.Errorf("the page would overwrite %s, which it is drawn from; give -o another name", f.from)
	}
	if f.charts != "" {
		if err := files.CheckWritable(filepath.Join(f.charts, "chart.svg")); err != nil {
			return err
		}
	}
	return files.CheckWritable(f.output)
}

// savedRunPath is empty where the page goes to a device or a pipe, which has no place beside it.
func savedRunPath(pagePath string) string {
	if info, err := os.Stat(pagePath); err == nil && !info.Mode().IsRegular() {
		return ""
	}
	return runfile.PathBeside(pagePath)
}

func (f *reportFlags) open(cmd *cobra.Command, games []string) (*runfile.Run, error) {
	run, err := untilInterrupted(cmd.Context(), func() (*runfile.Run, error) { return runfile.Open(f.from, catalog.Games()) })
	if err != nil {
		return nil, err
	}
	if err := run.Keep(games); err != nil {
		return nil, fmt.Errorf("%s: %w", f.from, err)
	}
	if run.Imported != nil {
		printNote(cmd, "a benchmark file holds no verification and no peak memory, so the page shows none")
		for _, note := range run.Imported.Notes {
			printNote(cmd, display.Printable(note))
		}
	}
	return run, nil
}

// measure saves the run at once, so that it outlasts any trouble with the page.
func (f *reportFlags) measure(cmd *cobra.Command, names []string, savePath string) (*runfile.Run, error) {
	games, err := gamesNamed(names)
	if err == nil && savePath != "" {
		err = files.CheckWritable(savePath)
	}
	if err != nil {
		return nil, err
	}
	bar := progress.New(cmd.ErrOrStderr(), "report")
	defer bar.Clear()
	run, err := report.Measure(cmd.Context(), games, report.Options{Quick: f.quick, Progress: bar.Update})
	if err != nil {
		return nil, err
	}
	run.Tool = buildVersion()
	if savePath == "" {
		return run, nil
	}
	encoded, err := run.Encode()
	if err != nil {
		return nil, err
	}
	return run, files.Write(savePath, encoded)
}

func (f *reportFlags) writeCharts(drawn page.Page) (paths []string, err error) {
	if f.charts == "" {
		return nil, nil
	}
	for _, name := range slices.Sorted(maps.Keys(drawn.Charts)) {
		path := filepath.Join(f.charts, name+".svg")
		if err := files.Write(path, []byte(drawn.Charts[name])); err != nil {
			return nil, err
		}
		paths = append(paths, path)
	}
	return paths, nil
}

func (f *reportFlags) conclude(cmd *cobra.Command, document reportDocument) error {
	if f.json {
		if err := printJSON(cmd, document); err != nil {
			return err
		}
	} else {
		out := cmd.OutOrStdout()
		for _, failure := range document.Failures {
			fmt.Fprint(out, display.Hang("FAIL ", "  ", display.Printable(failure)))
		}
		fmt.Fprintln(out, "page:", document.Page)
		if document.SavedRun != "" {
			fmt.Fprintln(out, "saved run:", document.SavedRun)
		}
		if f.charts != "" {
			fmt.Fprintf(out, "charts: %d in %s\n", len(document.Charts), f.charts)
		}
	}
	if len(document.Failures) > 0 {
		return checkFailed(display.Counted(len(document.Failures), "check") + " failed; the page says which")
	}
	return nil
}
