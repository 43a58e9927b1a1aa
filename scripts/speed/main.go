// Speed builds solvebench at a revision and in the working tree, runs the two binaries in turns, and
// prints how many times as fast the working tree is, with the gate's interval and verdict. Run it
// with `make speed`.
//
// Against the last release, which is the default, a row with a goal must reach it. Any other row must
// not get slower. The exit status is 1 if a row fails or the binaries give different answers, and 2
// if the rounds were too few to tell or the job could not be done.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/solvebench/internal/base/proc"
	"example.com/solvebench/internal/gotest/checkout"
)

const lastRelease = "d5aa5dd"

var errCheckFailed = errors.New("a check failed")

type options struct {
	base          string
	rounds        int            // 0 gives each workload its own
	only          *regexp.Regexp // nil if not given
	others, large bool
}

func main() {
	log.SetFlags(0)
	log.SetPrefix("speed: ")
	var o options
	flag.StringVar(&o.base, "base", lastRelease, "the `revision` to compare with")
	flag.IntVar(&o.rounds, "rounds", 0, "pairs of samples for each row; fewer than 3 give a ratio but no verdict (default 3 to 40, by the row's cost)")
	flag.Func("only", "time only the rows whose name matches this `regexp`, large ones too", func(text string) (err error) {
		o.only, err = regexp.Compile(text)
		return err
	})
	flag.BoolVar(&o.others, "others", false, "time the other default workloads of the tuned solvers, in place of the goals")
	flag.BoolVar(&o.large, "large", false, "add the goals that take minutes: solve can-i-win 55 300 (3 GiB), verify and report")
	flag.Parse()
	if o.rounds < 0 || flag.NArg() > 0 {
		log.Print("-rounds must be at least 1, and there are no arguments but flags; see -h")
		os.Exit(2)
	}
	ctx, stop := proc.NotifyContext(context.Background())
	err := run(ctx, o)
	interrupted := ctx.Err() != nil
	stop()
	switch {
	case interrupted:
		os.Exit(130)
	case errors.Is(err, errCheckFailed):
		log.Fatal(err)
	case err != nil:
		log.Print(err)
		os.Exit(2)
	}
}

// workloads returns those that the options select.
func (o options) workloads() (list []workload) {
	all := goals
	if o.others {
		all = otherWorkloads()
	} else if o.large || o.only != nil {
		all = slices.Concat(goals, largeGoals)
	}
	for _, w := range all {
		if o.only == nil || o.only.MatchString(w.name) {
			w.rounds = cmp.Or(o.rounds, w.rounds)
			list = append(list, w)
		}
	}
	return list
}

func run(ctx context.Context, o options) error {
	workloads := o.workloads()
	if len(workloads) == 0 {
		return fmt.Errorf("no row matches -only %s", o.only)
	}
	repository, err := checkout.Open(ctx, ".")
	if err != nil {
		return err
	}
	commit, err := repository.Resolve(ctx, o.base)
	if err != nil {
		return err
	}
	pair, err := repository.CheckOut(ctx, checkout.Revision{Commit: commit}, checkout.WorkingTree, checkout.Options{})
	if err != nil {
		return err
	}
	defer pair.Close()
	var binaries [2]binary
	for side, root := range []string{pair.Base.Root, repository.Root} {
		if binaries[side], err = build(ctx, root, filepath.Join(pair.Temp, fmt.Sprint("bin", side), "solvebench.exe")); err != nil {
			return err
		}
	}
	var rows []row
	for _, w := range workloads {
		if !strings.HasPrefix(commit, lastRelease) {
			w.must, w.aim = 0, 0
		}
		log.Print("timing ", w.name)
		var r row
		if r, err = measure(ctx, binaries, w); err != nil {
			break // the rows so far may have taken minutes, so they are still printed
		}
		rows = append(rows, r)
	}
	fmt.Print(format(rows, o.base))
	if !o.large && !o.others && o.only == nil {
		fmt.Println("Not timed: the goals that take minutes (-large), and the other workloads (-others).")
	}
	return errors.Join(err, conclude(rows))
}

func build(ctx context.Context, root, path string) (binary, error) {
	log.Print("building ", root)
	build := exec.Command("go", "build", "-C", root, "-buildvcs=false", "-o", path, "./cmd/solvebench")
	build.Stderr = os.Stderr
	if err := proc.Run(ctx, build); err != nil {
		return nil, fmt.Errorf("building %s: %w", root, err)
	}
	return binaryAt(path), nil
}
