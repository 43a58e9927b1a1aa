package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.com/solvebench/bench"
	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/files"
	"example.com/solvebench/internal/cli/progress"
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
	failures, ran := reviewRungs(results)
	for _, failure := range failures {
		fmt.Fprintf(cmd.ErrOrStderr(), "FAIL %s\n\n", failure)
	}
	if !ran && len(failures) == 0 {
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
				fmt.Fprintln(cmd.ErrOrStderr(), formatLadder(ladder))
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
		return printJSON(cmd, newBenchDocument(results))
	}
	return err
}

// reviewRungs returns each different failure, and whether any solver ran.
func reviewRungs(results bench.Results) (failures []string, ran bool) {
	for _, ladder := range results.Ladders {
		for _, rung := range ladder.Rungs {
			if rung.Failure != nil {
				failures = append(failures, rung.Failure.Error())
			}
			ran = ran || rung.Failure == nil && rung.LeftOut == ""
		}
	}
	return withoutRepeats(failures), ran
}

func (f *benchFlags) workloads(cmd *cobra.Command, names []string) ([]bench.Workload, error) {
	games, err := gamesNamed(names)
	if err != nil {
		return nil, err
	}
	var candidates []bench.Workload
	if f.file != "" {
		if len(names) != 1 {
			return nil, errors.New("name the one game that --file belongs to")
		}
		in, err := readInputFile(cmd, games[0], f.file)
		if err != nil {
			return nil, err
		}
		candidates = append(candidates, bench.Workload{Game: games[0], ID: fileID(f.file), Input: in})
	}
	for _, game := range games {
		if len(f.inputs) == 0 && f.file == "" {
			for _, id := range workload.DefaultIDs(game) {
				candidates = append(candidates, bench.Workload{Game: game, ID: id})
			}
		}
	}
	for _, id := range withoutRepeats(f.inputs) {
		named, err := workloadsNamed(games, strings.TrimSpace(id))
		if err != nil {
			return nil, err
		}
		candidates = append(candidates, named...)
	}
	return f.withSolvers(games, candidates)
}

// workloadsNamed finds an input in every game that has one of that name.
func workloadsNamed(games []impl.Game, id string) ([]bench.Workload, error) {
	var (
		named    []bench.Workload
		problems []string
	)
	for _, game := range games {
		if _, err := workload.Named(game, id)[0].Input(); err != nil {
			problems = append(problems, err.Error())
		} else {
			named = append(named, bench.Workload{Game: game, ID: id})
		}
	}
	if len(named) == 0 {
		return nil, errors.New(strings.Join(withoutRepeats(problems), "\n  "))
	}
	return named, nil
}

// withSolvers narrows workloads to --impl, which may also name yardsticks and planted faults.
func (f *benchFlags) withSolvers(games []impl.Game, workloads []bench.Workload) ([]bench.Workload, error) {
	unknown := slices.Clone(f.impls)
	for i, w := range workloads {
		workloads[i].Only = f.impls
		known := slices.Clone(w.Game.Faults)
		if slices.ContainsFunc(known, func(fault impl.Solver) bool { return slices.Contains(f.impls, fault.Name) }) {
			workloads[i].Solvers = slices.Concat(w.Game.Solvers, w.Game.Faults)
		}
		for _, named := range workload.Named(w.Game, w.ID) {
			known = append(known, named.Solvers...)
		}
		unknown = slices.DeleteFunc(unknown, func(name string) bool { return slices.Contains(solverNames(known), name) })
	}
	if len(unknown) == 0 {
		return workloads, nil
	}
	_, err := selectSolvers(games, unknown)
	return nil, cmp.Or(err, fmt.Errorf("%s takes none of the named inputs", unknown[0]))
}

var unsafeInName = regexp.MustCompile(`[^A-Za-z0-9._]+`)

// fileID names a user's input in a way that the benchmark format and file systems allow.
func fileID(path string) string {
	if path == "-" {
		return "stdin"
	}
	return fmt.Sprintf("file-%.40s", unsafeInName.ReplaceAllString(filepath.Base(path), "_"))
}
