package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"example.com/solvebench/bench"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/files"
	"example.com/solvebench/internal/cli/progress"
	"example.com/solvebench/internal/measure/suite"
	"example.com/solvebench/internal/measure/workload"
	"example.com/solvebench/internal/problem/budget"
)

type benchFlags struct {
	impls, inputs []string
	file, output  string
	count         int
	benchtime     time.Duration
	threads       []int
	limits        budget.Budget
	counts        countsFlags
	json          bool
}

func newBenchCommand() *cobra.Command {
	flags := benchFlags{count: 6, benchtime: 100 * time.Millisecond, limits: workload.DefaultBudget()}
	cmd := &cobra.Command{
		Use:   "bench [GAME...]",
		Short: "Time solvers, in the Go benchmark format",
		Long: `Time solvers. The results go to stdout in the Go benchmark format, for benchstat or compare,
and a ladder for each workload goes to stderr. A wrong solver is reported, not timed.

A solver is left out of a workload past --time-limit, which is 1m if both the solvers and the
inputs are named.`,
		Example: `  solvebench bench can-i-win --input m20-t158 --impl array-memo,bit-sweep
  solvebench bench predict-the-winner --file coins.csv -o new.txt`,
		ValidArgsFunction: completeGame,
		RunE:              func(cmd *cobra.Command, args []string) error { return flags.run(cmd, args) },
	}
	cmd.Flags().StringSliceVar(&flags.impls, "impl", nil, "time only these solvers")
	cmd.Flags().StringSliceVar(&flags.inputs, "input", nil, "time these inputs, such as m20-t158 or random-n5001")
	addFileFlag(cmd, &flags.file)
	cmd.Flags().Var((*positiveInt)(&flags.count), "count", "samples of each solver")
	cmd.Flags().Var((*positiveDuration)(&flags.benchtime), "benchtime", "length of a sample")
	cmd.Flags().IntSliceVar(&flags.threads, "threads", []int{1}, "thread counts to time")
	cmd.Flags().StringVarP(&flags.output, "output", "o", "", "write the Go benchmark format to this `file`")
	flags.counts.add(cmd)
	addBudgetFlags(cmd, &flags.limits)
	addJSONFlag(cmd, &flags.json)
	return cmd
}

func (f *benchFlags) run(cmd *cobra.Command, args []string) error {
	if slices.ContainsFunc(f.threads, func(n int) bool { return n < 1 || n > maxCount }) {
		return fmt.Errorf("--threads takes numbers from 1 to %d", maxCount)
	}
	workloads, err := f.workloads(cmd, args)
	if err != nil {
		return err
	}
	if err := f.counts.load(cmd); err != nil {
		return err
	}
	if f.output != "" {
		if err := files.CheckWritable(f.output); err != nil {
			return err
		}
	}
	results, err := f.measure(cmd, workloads)
	if err != nil {
		return err
	}
	failures := suite.Failures(results)
	for _, failure := range failures {
		fmt.Fprintf(cmd.ErrOrStderr(), "FAIL %s\n\n", failure)
	}
	if suite.AllLeftOut(results) {
		return errors.New("nothing was timed: every solver was left out; choose another with --impl, " +
			"or raise --time-limit or --memory-limit")
	}
	if err := f.write(cmd, results); err != nil {
		return err
	}
	if len(failures) > 0 {
		return checkFailed(display.Counted(len(failures), "failure") + "; a wrong solver is not timed")
	}
	return f.counts.apply(cmd, results, len(args)+len(f.impls)+len(f.inputs) == 0)
}

func (f *benchFlags) measure(cmd *cobra.Command, workloads []bench.Workload) (bench.Results, error) {
	// Counts are recorded under the usual limit, or the next full run would miss a recorded solver.
	named := len(f.impls) > 0 && (len(f.inputs) > 0 || f.file != "")
	if named && !f.counts.accept && !cmd.Flags().Changed("time-limit") {
		f.limits.Time = budget.Default().Time
	}
	bar := progress.New(cmd.ErrOrStderr(), "bench")
	defer bar.Clear()
	return bench.Run(cmd.Context(), workloads, bench.Options{
		Count: f.count, Time: f.benchtime, Threads: withoutRepeats(f.threads), MaxCost: f.limits.Cost(),
		Untimed:  f.counts.accept,
		Progress: bar.Update,
		Finished: func(ladder bench.Ladder) {
			if !f.counts.accept {
				bar.Clear()
				fmt.Fprintln(cmd.ErrOrStderr(), suite.LadderText(ladder))
			}
		},
	})
}

func (f *benchFlags) write(cmd *cobra.Command, results bench.Results) (err error) {
	switch {
	case f.counts.accept:
		return nil
	case f.output != "":
		err = files.Write(f.output, results.GoFormat())
	case !f.json:
		_, err = cmd.OutOrStdout().Write(results.GoFormat())
	}
	if err == nil && f.json {
		return printJSON(cmd, suite.NewDocument(results))
	}
	return err
}

func (f *benchFlags) workloads(cmd *cobra.Command, names []string) ([]bench.Workload, error) {
	games, err := findGames(cmd, names)
	if err != nil {
		return nil, err
	}
	selection := suite.Selection{Games: games, Inputs: withoutRepeats(f.inputs), Solvers: f.impls}
	if f.file != "" {
		if len(names) != 1 {
			return nil, errors.New("name the one game that --file belongs to")
		}
		in, err := readInputFile(cmd, games[0], f.file)
		if err != nil {
			return nil, err
		}
		selection.Own = &bench.Workload{Game: games[0], ID: workload.FileID(f.file), Input: in}
	}
	workloads, unused, err := selection.Workloads()
	if len(unused) > 0 {
		_, err = selectSolvers(games, unused)
		err = cmp.Or(err, fmt.Errorf("%s takes none of the named inputs", unused[0]))
	}
	return workloads, err
}
