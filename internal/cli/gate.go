package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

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
	var f gateFlags
	cmd := &cobra.Command{
		Use:   "gate --base REV [PACKAGES...]",
		Short: "Fail if the working tree's benchmarks are worse than those of a git revision",
		Long: `Build the working tree and its merge base with REV, and compare their benchmarks by counted work,
allocations and paired timing. It serves any Go module, and changes nothing in the repository.
PACKAGES default to ./...

Exit status: 1 on a regression, 2 if nothing could be compared or a benchmark fails, otherwise 0.`,
		Example: `  solvebench gate --base HEAD                  # uncommitted edits
  solvebench gate --base origin/main --bench Parse ./parser`,
		RunE: f.run,
	}
	f.addTo(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.options.Base, "base", "", "compare with the merge base of HEAD and `REV`")
	flags.StringVar(&f.options.Bench, "bench", ".", "run the benchmarks that match `REGEXP`, as in go test")
	flags.StringArrayVar(&f.accept, "accept", nil, "waive a slowdown in the benchmarks that match `REGEXP`")
	flags.DurationVar(&f.options.Budget, "budget", 0, "time to spend after building (default 3s a benchmark, 20s to 4m)")
	flags.DurationVar(&f.options.Benchtime, "benchtime", time.Millisecond, "the least time for one measurement")
	flags.DurationVar(&f.options.Timeout, "timeout", time.Minute, "time after which a benchmark counts as hung")
	flags.StringVarP(&f.output, "output", "o", "", "keep base.txt and head.txt in `DIR` (default: a temporary one)")
	flags.StringVar(&f.summary, "summary", "", "also append the report to `FILE`, as Markdown")
	return cmd
}

func (f *gateFlags) run(cmd *cobra.Command, packages []string) error {
	if err := cmp.Or(f.completeOptions(packages), f.checkOutputs()); err != nil {
		return err
	}
	bar := progress.New(cmd.ErrOrStderr(), "gate")
	f.options.Progress = bar.Update
	result, err := gate.Run(cmd.Context(), f.options)
	bar.Clear()
	if cmd.Context().Err() != nil {
		return err
	}
	if err != nil {
		return errors.Join(err, f.appendSummary(gate.NoVerdictMarkdown(err)))
	}
	// The verdict is printed even if a file cannot be written.
	saved := errors.Join(f.keepSamples(cmd, result), f.appendSummary(result.Report.Markdown()))
	return errors.Join(f.conclude(cmd, result.Report), saved)
}

func (f *gateFlags) completeOptions(packages []string) (err error) {
	f.options.Packages, f.options.Threshold = packages, float64(f.threshold)
	f.options.Accept, err = gate.ParseAccepted(f.accept)
	return cmp.Or(f.options.Check(), err)
}

func (f *gateFlags) checkOutputs() (err error) {
	if f.output != "" {
		err = files.CheckWritable(filepath.Join(f.output, gate.BaseFile))
	}
	if f.summary != "" && err == nil {
		err = files.CheckWritable(f.summary)
	}
	return err
}

func (f *gateFlags) keepSamples(cmd *cobra.Command, result *gate.Result) error {
	base, head, err := result.Save(f.output)
	if err == nil {
		printNote(cmd, fmt.Sprintf("samples for benchstat: %s %s", base, head))
	}
	return err
}

// appendSummary appends, as a job summary may hold the text of earlier commands.
func (f *gateFlags) appendSummary(markdown string) error {
	if f.summary == "" {
		return nil
	}
	file, err := os.OpenFile(f.summary, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString("\n" + markdown)
	return errors.Join(err, file.Close())
}
