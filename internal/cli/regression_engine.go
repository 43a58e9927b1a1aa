package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/cli/progress"
	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/regress/gate"
	"example.com/solvebench/internal/regress/revisions"
)

// engineFlags are the flags of the commands that run the gate on many pairs of commits.
type engineFlags struct {
	settingsFlags
	options gate.Options
	asJSON  bool
}

func (f *engineFlags) addTo(cmd *cobra.Command) {
	f.settingsFlags.addTo(cmd)
	addJSONFlag(cmd, &f.asJSON)
	flags, options := cmd.Flags(), &f.options
	options.Timeout = gotest.DefaultTimeout
	flags.StringVar(&options.Bench, "bench", ".", "run the benchmarks that match `REGEXP`, as in go test")
	flags.StringArrayVar(&options.Skip, "skip", nil, "leave out the benchmarks that match `REGEXP`")
	flags.BoolVar(&options.TimeAll, "time-all", false, "also time the benchmarks whose code is the same in two commits")
	flags.Var((*optionalDuration)(&options.Budget), "budget", "the most time for each comparison of two commits (default: as in gate)")
	flags.Var((*optionalDuration)(&options.Benchtime), "benchtime", "the least length of a sample (default: as in gate)")
	flags.Var((*positiveDuration)(&options.Timeout), "timeout", "time after which one run of a benchmark counts as hung")
}

// splitAtDash separates the flags for go test from the other arguments.
func splitAtDash(cmd *cobra.Command, args []string) (before, after []string) {
	if at := cmd.ArgsLenAtDash(); at >= 0 {
		return args[:at], args[at:]
	}
	return args, nil
}

// complete checks the options, and reads the settings.
func (f *engineFlags) complete(cmd *cobra.Command, packages, testFlags []string) (err error) {
	options := &f.options
	options.Packages, options.Args, options.Base = packages, testFlags, "HEAD" // each comparison has its own base
	if err := options.Check(); err != nil {
		return err
	}
	if options.Settings, err = f.settings(cmd, packages); err == nil {
		options.Threshold, options.Floor = options.Settings.Threshold, options.Settings.Floor
	}
	return err
}

// selection is the flags that choose what is measured, as they could be typed again.
func (f *engineFlags) selection() string {
	words := []string{"--bench", f.options.Bench}
	for _, pattern := range f.options.Skip {
		words = append(words, "--skip", pattern)
	}
	if words = append(words, f.options.Packages...); len(f.options.Packages) == 0 {
		words = append(words, "./...")
	}
	if len(f.options.Args) > 0 {
		words = append(append(words, "--"), f.options.Args...)
	}
	for i, word := range words {
		words[i] = display.ShellWord(word)
	}
	return strings.Join(words, " ")
}

// engine returns the gate, and the callback for the progress of the whole. The gate's own progress
// keeps the display moving within each step.
func (f *engineFlags) engine(bar *progress.Display) (revisions.Engine, func(done, total int, doing string)) {
	var steps, allSteps int
	var step string
	options := f.options
	options.Progress = func(int, int, string) { bar.Update(steps, allSteps, step) }
	return revisions.Gate{Options: options}, func(done, total int, doing string) {
		steps, allSteps, step = done, total, display.Printable(doing)
		bar.Update(done, total, step)
	}
}
