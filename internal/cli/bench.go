package cli

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"example.com/solvebench/bench"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/files"
	"example.com/solvebench/internal/cli/progress"
	"example.com/solvebench/internal/ladder/suite"
)

type benchFlags struct {
	workloadFlags
	output    string
	ladders   string
	count     int
	benchtime time.Duration
	threads   []int
	counts    countsFlags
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
	cmd.Flags().StringSliceVar(&flags.impls, "impl", nil, "time only these solvers")
	flags.workloadFlags.add(cmd)
	cmd.Flags().Var((*positiveInt)(&flags.count), "count", "samples of each solver")
	cmd.Flags().Var((*positiveDuration)(&flags.benchtime), "benchtime", "length of a sample")
	cmd.Flags().Var(&positiveInts{list: &flags.threads}, "threads", "time each of these numbers of threads, and check that their results agree")
	cmd.Flags().StringVarP(&flags.output, "output", "o", "", "write the Go benchmark format to this `file`")
	cmd.Flags().StringVar(&flags.ladders, "ladders", "", "write the ladders to this `file` in place of stderr")
	flags.counts.add(cmd)
	addJSONFlag(cmd, &flags.json)
	return cmd
}

func (f *benchFlags) run(cmd *cobra.Command, args []string) error {
	if err := f.counts.load(cmd); err != nil {
		return err
	}
	if err := f.checkOutputs(); err != nil {
		return err
	}
	games, err := findGames(cmd, args)
	if err != nil {
		return err
	}
	workloads, err := f.workloads(cmd, games)
	if err != nil {
		return err
	}
	results, err := f.measure(cmd, workloads)
	if err != nil {
		return err
	}
	if suite.AllLeftOut(results) {
		return errAllLeftOut
	}
	failures, document := suite.Failures(results), suite.NewDocument(results)
	if len(failures) == 0 {
		document.Counts = f.counts.compare(cmd, results)
	}
	err = f.write(cmd, results, document)
	for _, failure := range failures {
		fmt.Fprintf(cmd.ErrOrStderr(), "FAIL %s\n\n", failure)
	}
	switch {
	case err != nil:
		return err
	case len(failures) > 0:
		return checkFailed(display.Counted(len(failures), "failure") + "; a wrong solver is not timed")
	}
	return f.counts.conclude(cmd, document.Counts, len(args)+len(f.impls)+len(f.inputs) == 0)
}

func (f *benchFlags) checkOutputs() error {
	if f.counts.accept {
		return files.CheckOutputs([]string{f.file}, f.counts.path)
	}
	writes := []string{f.output, f.ladders}
	if f.json || f.output == "" {
		writes = append(writes, "-")
	}
	return files.CheckOutputs([]string{f.file, f.counts.path}, writes...)
}

func (f *benchFlags) measure(cmd *cobra.Command, workloads []bench.Workload) (bench.Results, error) {
	// Counts are recorded under the usual limit, or the next full run would miss a recorded solver.
	if !f.counts.accept {
		f.raiseLimitIfNamed(cmd)
	}
	bar := progress.New(cmd.ErrOrStderr(), "bench")
	defer bar.Clear()
	return bench.Run(cmd.Context(), workloads, bench.Options{
		Count: f.count, Time: f.benchtime, Threads: withoutRepeats(f.threads), MaxCost: f.limits.Cost(),
		Untimed:  f.counts.accept,
		Progress: bar.Update,
		Finished: func(ladder bench.Ladder) {
			if !f.counts.accept && f.ladders == "" {
				bar.Clear()
				fmt.Fprintln(cmd.ErrOrStderr(), suite.LadderText(ladder))
			}
		},
	})
}

// write saves the files before it prints, so that a closed pipe loses nothing.
func (f *benchFlags) write(cmd *cobra.Command, results bench.Results, document suite.Document) (err error) {
	if f.counts.accept {
		return nil
	}
	if f.output != "" {
		err = files.Save(cmd.Context(), f.output, results.GoFormat())
	}
	if f.ladders != "" {
		err = errors.Join(err, files.Save(cmd.Context(), f.ladders, []byte(suite.LaddersText(results))))
	}
	if f.json {
		return errors.Join(err, printJSON(cmd, document))
	}
	if f.output == "" {
		_, printErr := cmd.OutOrStdout().Write(results.GoFormat())
		return errors.Join(err, printErr)
	}
	return err
}
