// Errorrates measures how often `solvebench gate` is wrong. It edits a small sample module and
// four public ones in known ways, on a quiet machine and beside a busy neighbour. On the sample it
// also tries the usual recipe of `-count 10` twice and benchstat. Run it with `make gate-error-rates`.
//
// The public modules are downloaded at pinned versions. Each trial is appended to a log, so a run can
// be stopped and resumed.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"example.com/solvebench/internal/base/proc"
)

const (
	quiet = "quiet"
	busy  = "busy"
)

var conditions = []string{quiet, busy}

type options struct {
	log, condition, solvebench string
	only                       *regexp.Regexp
	harmless, slowdowns        int
	rowsByColumn               int
	recipe, addNeighbour       bool
	slice, recipeBenchtime     time.Duration
}

func main() {
	o := options{only: regexp.MustCompile("")}
	flag.StringVar(&o.log, "log", "results/local/gate-error-rates-4.jsonl", "append trials to this `file`, and resume from it")
	flag.StringVar(&o.condition, "condition", "both", "quiet, busy, both, or none to only print the log")
	flag.Func("only", "try only where \"module: change\" matches this `regexp`", func(text string) (err error) {
		o.only, err = regexp.Compile(text)
		return err
	})
	flag.StringVar(&o.solvebench, "solvebench", "bin/solvebench", "measure this `binary`")
	flag.IntVar(&o.harmless, "harmless", 50, "runs of harmless edits for each module and condition")
	flag.IntVar(&o.slowdowns, "slowdowns", 10, "runs of each real slowdown for each module and condition")
	flag.IntVar(&o.rowsByColumn, "rows", 0, "the size of the sample's worse memory order (default: find one that is 15% slower)")
	flag.DurationVar(&o.slice, "for", 0, "start no trial after this time (default: run them all)")
	flag.BoolVar(&o.recipe, "recipe", true, "also try the usual recipe on the sample")
	flag.DurationVar(&o.recipeBenchtime, "recipe-benchtime", 20*time.Millisecond, "-benchtime of the usual recipe")
	flag.BoolVar(&o.addNeighbour, "add-neighbour", true, "start a busy neighbour; false for a machine that is busy already")
	neighbour := flag.Bool("neighbour", false, "be the busy neighbour until stdin closes")
	flag.Parse()
	if *neighbour {
		beBusy()
		return
	}
	ctx, stop := proc.NotifyContext(context.Background())
	defer stop()
	if err := run(ctx, o); err != nil {
		fmt.Fprintln(os.Stderr, "errorrates:", err)
		os.Exit(2)
	}
}

func run(ctx context.Context, o options) (err error) {
	if !slices.Contains([]string{quiet, busy, "both", "none"}, o.condition) {
		return errors.New("-condition must be quiet, busy, both or none")
	}
	if o.solvebench, err = filepath.Abs(o.solvebench); err != nil {
		return err
	}
	start := time.Now()
	inTime := func() bool { return o.slice == 0 || time.Since(start) < o.slice }
	for _, condition := range conditions {
		for _, s := range subjects {
			if (o.condition == condition || o.condition == "both") && inTime() {
				if err := runTrials(ctx, &o, s, condition, inTime); err != nil {
					return fmt.Errorf("%s: %w", s.name, err)
				}
			}
		}
	}
	trials, err := readLog(o.log)
	fmt.Print(summarise(trials))
	return err
}

// runTrials keeps in o the size of the memory order, once it has found it.
func runTrials(ctx context.Context, o *options, s subject, condition string, inTime func() bool) error {
	done, err := readLog(o.log)
	if err != nil {
		return err
	}
	todo := slices.DeleteFunc(s.remaining(*o, done, condition), func(c change) bool { return !o.only.MatchString(s.name + ": " + c.kind) })
	if len(todo) == 0 {
		return nil
	}
	lab, err := newLab(ctx, *o, s)
	if err != nil {
		return err
	}
	defer lab.close()
	if o.rowsByColumn == 0 && slices.ContainsFunc(todo, func(c change) bool { return c.kind == memoryOrderName }) {
		if err := lab.calibrate(ctx); err != nil {
			return err
		}
		o.rowsByColumn = lab.rowsByColumn
	}
	if condition == busy && o.addNeighbour {
		stop, err := startNeighbour()
		if err != nil {
			return err
		}
		defer stop()
	}
	for i := 0; i < len(todo) && inTime(); i++ {
		t, err := lab.try(ctx, todo[i], condition)
		if err != nil {
			return fmt.Errorf("%s: %w", t.Kind, err)
		}
		fmt.Fprintf(os.Stderr, "%s, %s, %s: alarm %v in %.1f s, %d of %d timed rows undecided; trial %d of %d\n",
			s.name, condition, t.Kind, t.Gate, t.Seconds, t.Undecided, t.Timed, i+1, len(todo))
		if err := appendLog(ctx, o.log, t); err != nil {
			return err
		}
	}
	return nil
}
