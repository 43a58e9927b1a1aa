package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"github.com/spf13/cobra"

	"example.com/solvebench/bench"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/files"
	"example.com/solvebench/internal/ladder/suite"
)

type benchFlags struct {
	workloadFlags
	output    string
	ladders   string
	count     int
	benchtime time.Duration
	threads   []int
	accept    bool
	json      bool
}

func newBenchCommand() *cobra.Command {
	flags := benchFlags{count: 6, benchtime: 100 * time.Millisecond, threads: []int{1}}
	cmd := &cobra.Command{
		Use:   "bench [GAME...]",
		Short: "Time solvers, in the Go benchmark format",
		Long: `Check solvers and time them. The results go to stdout in the Go benchmark format, which
benchstat and compare read. A ladder for each workload, which shows what each solver gains over
the one before it, goes to stderr. A wrong solver is reported and is not timed.

A solver is left out of a workload if one call is estimated to take longer than --time-limit.
When you name both the solvers and the inputs, that limit is 1m.`,
		Example: `  solvebench bench can-i-win --input m20-t158 --impl array-memo,bit-sweep
  solvebench bench predict-the-winner --file coins.csv -o new.txt`,
		ValidArgsFunction: completeGame,
		RunE:              func(cmd *cobra.Command, args []string) error { return flags.run(cmd, args) },
	}
	cmd.Flags().StringSliceVar(&flags.Solvers, "impl", nil, "time only these solvers")
	flags.workloadFlags.add(cmd)
	cmd.Flags().Var((*positiveInt)(&flags.count), "count", "samples of each solver")
	cmd.Flags().Var((*positiveDuration)(&flags.benchtime), "benchtime", "length of a sample")
	cmd.Flags().Var(&positiveInts{list: &flags.threads}, "threads", "time each of these numbers of threads, and check that their results agree")
	cmd.Flags().StringVarP(&flags.output, "output", "o", "", "write the Go benchmark format to this `file`")
	cmd.Flags().StringVar(&flags.ladders, "ladders", "", "write the ladders to this `file` in place of stderr")
	cmd.Flags().StringVar(&flags.counts, "counts", "", "fail if a solver evaluates more states than this `file` records")
	cmd.Flags().BoolVar(&flags.accept, "accept-counts", false, "record the states in the --counts file, and time nothing")
	addJSONFlag(cmd, &flags.json)
	return cmd
}

func (f *benchFlags) run(cmd *cobra.Command, args []string) error {
	games, err := findGames(cmd, args)
	if err != nil {
		return err
	}
	plan, err := f.plan(cmd, games)
	if err != nil {
		return err
	}
	if f.accept {
		return f.acceptCounts(cmd, plan, len(args)+len(f.Solvers)+len(f.Inputs) == 0)
	}
	if f.counts != "" {
		plan.Recorded, err = readCounts(cmd, f.counts)
	}
	writes := []string{f.output, f.ladders}
	if f.json || f.output == "" {
		writes = append(writes, "-")
	}
	if err := cmp.Or(err, files.CheckOutputs([]string{f.file, f.counts}, writes...)); err != nil {
		return err
	}
	plan.RaiseLimitIfNamed()
	measured, err := f.measure(cmd, plan)
	if err != nil {
		return err
	}
	err = f.write(cmd, measured)
	return cmp.Or(err, f.conclude(cmd, measured))
}

// acceptCounts records the states. It keeps the usual limit of a call, or the next full run would
// miss a recorded solver.
func (f *benchFlags) acceptCounts(cmd *cobra.Command, plan *suite.Plan, complete bool) (err error) {
	if f.counts == "" || f.output != "" || f.json || f.ladders != "" {
		return errors.New("--accept-counts needs --counts FILE, and takes neither -o nor --json nor --ladders")
	} else if files.IsStream(f.counts) {
		return errors.New("--accept-counts reads the --counts file and writes it again, so it must be a plain file")
	}
	if plan.Recorded, err = readCounts(cmd, f.counts); errors.Is(err, fs.ErrNotExist) {
		plan.Recorded, err = suite.Counts{}, nil
	}
	if err := cmp.Or(err, files.CheckOutputs([]string{f.file}, f.counts)); err != nil {
		return err
	}
	measured, err := f.measure(cmd, plan)
	if err != nil {
		return err
	}
	if err := f.conclude(cmd, measured); err != nil {
		return err
	}
	plan.Accept(measured, complete)
	if err := files.Save(cmd.Context(), f.counts, plan.Recorded.Marshal()); err != nil {
		return err
	}
	printNote(cmd, fmt.Sprintf("%s now records %s", display.Printable(f.counts), display.Counted(len(plan.Recorded), "count")))
	return nil
}

func (f *benchFlags) measure(cmd *cobra.Command, plan *suite.Plan) (suite.Measurement, error) {
	bar := newProgress(cmd.ErrOrStderr(), "bench")
	defer bar.Clear()
	return plan.Measure(cmd.Context(), bench.Options{
		Count: f.count, Time: f.benchtime, Threads: withoutRepeats(f.threads), Untimed: f.accept, Progress: bar.Update,
		Finished: func(ladder bench.Ladder) {
			if !f.accept && f.ladders == "" {
				bar.Clear()
				fmt.Fprintln(cmd.ErrOrStderr(), suite.LadderText(ladder))
			}
		},
	})
}

// write saves the files before it prints, so that a closed pipe loses nothing.
func (f *benchFlags) write(cmd *cobra.Command, measured suite.Measurement) (err error) {
	if f.output != "" {
		err = files.Save(cmd.Context(), f.output, measured.GoFormat())
	}
	if f.ladders != "" {
		err = errors.Join(err, files.Save(cmd.Context(), f.ladders, []byte(suite.LaddersText(measured.Results))))
	}
	if f.json {
		return errors.Join(err, printJSON(cmd, measured))
	}
	if f.output == "" {
		_, printErr := cmd.OutOrStdout().Write(measured.GoFormat())
		return errors.Join(err, printErr)
	}
	return err
}

// conclude prints the failures or the changes of the counts, and returns the command's outcome.
func (f *benchFlags) conclude(cmd *cobra.Command, measured suite.Measurement) error {
	changes := measured.Counts
	if measured.Failures != nil {
		return printWrongSolvers(cmd.ErrOrStderr(), suite.WrongSolversError(measured.Failures))
	} else if changes == nil {
		return nil
	}
	list := func(title string, lines []string) {
		if len(lines) > 0 {
			printNote(cmd, fmt.Sprintf("%s, against %s:", title, display.Printable(f.counts)))
		}
		for _, line := range lines {
			fmt.Fprint(cmd.ErrOrStderr(), display.Hang("  ", "    ", line))
		}
	}
	list("new benchmarks", changes.New)
	list("fewer states", changes.Lower)
	list("more states", changes.Higher)
	switch {
	case f.accept:
	case len(changes.Higher) > 0:
		return checkFailed(fmt.Sprintf("more states than recorded in %s; if that is intended, run 'make accept-counts'",
			display.Counted(len(changes.Higher), "benchmark")))
	case len(changes.New)+len(changes.Lower) > 0:
		printNote(cmd, "run 'make accept-counts' to record them")
	}
	return nil
}
