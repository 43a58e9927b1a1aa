// Errorrates measures how often `solvebench gate` is wrong, beside the usual recipe of `-count 10`
// twice and benchstat. It edits a copy of internal/regress/gate/testdata/sample in known ways, on a quiet
// machine and beside a busy neighbour. Run it from the root of the repository.
//
// Each trial is appended to a log, so a run can be stopped and resumed.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"
)

const (
	quiet = "quiet"
	busy  = "busy"
)

var conditions = []string{quiet, busy}

type options struct {
	log, condition, solvebench string
	harmless, slowdowns        int
	slice, recipeBenchtime     time.Duration
}

func main() {
	var o options
	flag.StringVar(&o.log, "log", "results/local/gate-error-rates.jsonl", "append trials to this `file`, and resume from it")
	flag.StringVar(&o.condition, "condition", "both", "quiet, busy, both, or none to only print the log")
	flag.StringVar(&o.solvebench, "solvebench", "", "the `binary` to measure (default: build it)")
	flag.IntVar(&o.harmless, "harmless", 50, "runs of harmless edits in each condition")
	flag.IntVar(&o.slowdowns, "slowdowns", 10, "runs of each real slowdown in each condition")
	flag.DurationVar(&o.slice, "for", 0, "start no trial after this time (default: run them all)")
	flag.DurationVar(&o.recipeBenchtime, "recipe-benchtime", 20*time.Millisecond, "-benchtime of the usual recipe")
	neighbour := flag.Bool("neighbour", false, "be the busy neighbour until stdin closes")
	flag.Parse()
	if *neighbour {
		beBusy()
		return
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if err := run(ctx, o); err != nil {
		fmt.Fprintln(os.Stderr, "errorrates:", err)
		os.Exit(2)
	}
}

func run(ctx context.Context, o options) error {
	if !slices.Contains([]string{quiet, busy, "both", "none"}, o.condition) {
		return errors.New("-condition must be quiet, busy, both or none")
	}
	start := time.Now()
	inTime := func() bool { return o.slice == 0 || time.Since(start) < o.slice }
	for _, condition := range conditions {
		if o.condition == condition || o.condition == "both" {
			if err := runTrials(ctx, o, condition, inTime); err != nil {
				return err
			}
		}
	}
	trials, err := readLog(o.log)
	fmt.Print(summarise(trials))
	return err
}

func runTrials(ctx context.Context, o options, condition string, inTime func() bool) error {
	done, err := readLog(o.log)
	if err != nil {
		return err
	}
	todo := remaining(schedule(o.harmless, o.slowdowns), done, condition)
	if len(todo) == 0 || !inTime() {
		return nil
	}
	lab, err := newLab(ctx, o)
	if err != nil {
		return err
	}
	defer lab.close()
	if condition == busy {
		stop, err := startNeighbour()
		if err != nil {
			return err
		}
		defer stop()
	}
	for i := 0; i < len(todo) && inTime(); i++ {
		t, err := lab.try(ctx, todo[i], condition)
		if err != nil {
			return fmt.Errorf("%s: %w", todo[i].name, err)
		}
		fmt.Fprintf(os.Stderr, "%s, %s: gate alarm %v in %.1f s; %d to go\n",
			condition, t.Change, t.Gate, t.Seconds, len(todo)-i-1)
		if err := appendLog(o.log, t); err != nil {
			return err
		}
	}
	return nil
}
