// Baseline is `make baseline` and `make compare`, the loop of someone who edits a solver.
//
//	go run ./scripts/baseline save [FLAGS]      keeps the benchmarks' binary and its results
//	go run ./scripts/baseline compare [FLAGS]   verifies the solvers, and times both binaries in turns
//
// Two runs that are minutes apart differ by the machine's drift as well as by the edit. So the
// comparison does not use the saved results, but runs the saved binary again, with the gate's engine.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	"example.com/solvebench/bench"
	"example.com/solvebench/impl/catalog"
	"example.com/solvebench/internal/bench/workload"
	"example.com/solvebench/internal/cli/progress"
	"example.com/solvebench/internal/ladder/suite"
	"example.com/solvebench/internal/problem/budget"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	if err := run(ctx, os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
}

// job is what the variables of make select.
type job struct {
	store
	selection         suite.Selection
	workloads         []bench.Workload
	limits            budget.Budget
	count             int
	benchtime, budget time.Duration
}

func run(ctx context.Context, args []string) error {
	commands := map[string]func(*job, context.Context) error{"save": (*job).save, "compare": (*job).compare}
	if len(args) == 0 || commands[args[0]] == nil {
		return errors.New("usage: baseline save|compare [FLAGS]")
	}
	j, err := parseJob(args[1:])
	if err != nil {
		return err
	}
	return commands[args[0]](j, ctx)
}

func parseJob(args []string) (*job, error) {
	j := &job{limits: workload.DefaultBudget()}
	flags := flag.NewFlagSet("baseline", flag.ExitOnError)
	flags.StringVar(&j.dir, "dir", "results/local", "the `folder` of the baseline")
	games, solvers, inputs := flags.String("game", "", "games"), flags.String("impl", "", "solvers"), flags.String("input", "", "inputs")
	flags.IntVar(&j.count, "count", 0, "samples of each solver in the saved results")
	flags.Func("benchtime", "the length of a sample", durationInto(&j.benchtime))
	flags.Func("budget", "the time that the comparison may take", durationInto(&j.budget))
	flags.Parse(args)

	j.selection = suite.Selection{Inputs: workload.SplitList(*inputs), Solvers: workload.SplitList(*solvers)}
	for _, name := range workload.SplitList(*games) {
		game, err := catalog.Find(name)
		if err != nil {
			return nil, err
		}
		j.selection.Games = append(j.selection.Games, game)
	}
	if len(j.selection.Inputs) > 0 && len(j.selection.Solvers) > 0 {
		j.limits = budget.Default() // as in the bench command
	}
	workloads, unused, err := j.selection.Workloads()
	if len(unused) > 0 {
		return nil, fmt.Errorf("%s has no solver %q for these inputs; choose its game with GAME=, and see 'solvebench list'",
			strings.Join(workload.SplitList(*games), " or "), unused[0])
	}
	j.workloads = workloads
	return j, err
}

// durationInto takes a bare number as seconds, as solvebench's own flags do.
func durationInto(d *time.Duration) func(string) error {
	return func(text string) (err error) {
		if *d, err = time.ParseDuration(text); err != nil {
			*d, err = time.ParseDuration(text + "s")
		}
		if err != nil || *d <= 0 {
			return errors.New("want a time above zero, such as 200ms or 30s")
		}
		return nil
	}
}

func (j *job) time(ctx context.Context) (bench.Results, error) {
	return j.run(ctx, bench.Options{Count: j.count, Time: j.benchtime})
}

// run runs the selected benchmarks in this process, and fails if a solver is wrong.
func (j *job) run(ctx context.Context, options bench.Options) (bench.Results, error) {
	bar := progress.New(os.Stderr, "bench")
	defer bar.Clear()
	options.MaxCost, options.Progress = j.limits.Cost(), bar.Update
	results, err := bench.Run(ctx, slices.Clone(j.workloads), options)
	switch failures := suite.Failures(results); {
	case err != nil:
		return results, err
	case len(failures) > 0:
		return results, errors.New("WRONG " + strings.Join(failures, "\n\nWRONG "))
	case suite.AllLeftOut(results):
		return results, errNothingTimed
	}
	return results, nil
}

var errNothingTimed = errors.New("nothing was timed: every solver is too costly for these inputs")
