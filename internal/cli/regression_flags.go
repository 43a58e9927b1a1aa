package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/regress/config"
	"example.com/solvebench/internal/regress/gate"
)

// settingsFlags are the flags of every command that reads the repository's settings.
type settingsFlags struct {
	threshold percentFlag
	floor     floorFlag
	file      string
}

func (f *settingsFlags) addTo(cmd *cobra.Command) {
	f.threshold = config.DefaultThreshold
	cmd.Flags().Var(&f.threshold, "threshold", "the smallest measured change that counts, in percent")
	cmd.Flags().StringVar(&f.file, "config", "", "read the settings from `FILE` (default: the module's "+config.FileName+")")
}

// settings reads the file, and lets --threshold and --floor replace its general values.
func (f *settingsFlags) settings(cmd *cobra.Command, packages []string) (settings *config.Settings, err error) {
	if f.file != "" {
		settings, err = config.Read(f.file)
	} else {
		settings, err = config.Find("", packages)
	}
	if err == nil && cmd.Flags().Changed("threshold") {
		settings.Threshold = float64(f.threshold)
	}
	if err == nil && cmd.Flags().Changed("floor") {
		settings.Floor = float64(f.floor)
	}
	return settings, err
}

// measuringFlags choose the benchmarks and their samples, in gate, bisect and history.
type measuringFlags struct {
	options gate.Options
	skip    []string
}

func (f *measuringFlags) addTo(cmd *cobra.Command) {
	flags, options := cmd.Flags(), &f.options
	options.Timeout = gotest.DefaultTimeout
	flags.StringVar(&options.Bench, "bench", ".", "run the benchmarks that match `REGEXP`, as in go test")
	flags.StringArrayVar(&f.skip, "skip", nil, "leave out the benchmarks that match `REGEXP`")
	flags.BoolVar(&options.TimeAll, "time-all", false, "also time the benchmarks whose code is the same on both sides")
	flags.Var((*optionalDuration)(&options.Budget), "budget", "time to spend on measuring two revisions (default 30s to 70s, and up to 4m while the verdict is open)")
	flags.Var((*optionalDuration)(&options.Benchtime), "benchtime", "the least length of a sample (default 20ms, and less in a large suite)")
	flags.Var((*positiveDuration)(&options.Timeout), "timeout", "time after which one run of a benchmark counts as hung")
}

// complete adds the arguments and the settings to the options, and checks them.
func (f *measuringFlags) complete(cmd *cobra.Command, settings *settingsFlags, packages, testFlags []string) error {
	var skipErr, settingsErr error
	f.options.Packages, f.options.Args = packages, testFlags
	f.options.Skip, skipErr = config.ParsePatterns("--skip", f.skip)
	f.options.Settings, settingsErr = settings.settings(cmd, packages)
	return cmp.Or(f.options.Check(), skipErr, settingsErr)
}

// splitAtDash separates the flags for go test from the other arguments.
func splitAtDash(cmd *cobra.Command, args []string) (before, after []string) {
	if at := cmd.ArgsLenAtDash(); at >= 0 {
		return args[:at], args[at:]
	}
	return args, nil
}

// engineFlags are the flags of the commands that run the gate on many pairs of commits.
type engineFlags struct {
	settingsFlags
	measuringFlags
	asJSON bool
}

func (f *engineFlags) addTo(cmd *cobra.Command) {
	f.settingsFlags.addTo(cmd)
	f.measuringFlags.addTo(cmd)
	addJSONFlag(cmd, &f.asJSON)
}

// engine returns the gate, and the callback for the progress of the whole. The gate's own progress
// keeps the display moving within each comparison.
func (f *engineFlags) engine(bar *progressDisplay) (gate.Engine, func(done, total int, doing string)) {
	var steps, allSteps int
	var step string
	options := f.options
	options.Progress = func(int, int, string) { bar.Update(steps, allSteps, step) }
	return gate.NewEngine(options), func(done, total int, doing string) {
		steps, allSteps, step = done, total, display.Printable(doing)
		bar.Update(done, total, step)
	}
}

// percentFlag takes 5 and 5% alike.
type percentFlag float64

func (p *percentFlag) Type() string { return "PCT" }

func (p *percentFlag) String() string { return fmt.Sprint(float64(*p)) }

func (p *percentFlag) Set(text string) error {
	value, err := config.ParsePercent(text)
	*p = percentFlag(value)
	return err
}

// floorFlag takes 2 and 2ns alike, and holds seconds.
type floorFlag float64

func (f *floorFlag) Type() string { return "TIME" }

func (f *floorFlag) String() string {
	if *f == 0 {
		return ""
	}
	return display.Seconds(float64(*f))
}

func (f *floorFlag) Set(text string) error {
	seconds, err := config.ParseFloor(text)
	*f = floorFlag(seconds)
	return err
}
