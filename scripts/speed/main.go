// Speed builds solvebench at a revision and in the working tree, times the tuned solvers with the
// two binaries in turns, and prints the ratios. Run it with `make speed`.
//
// Against the first release, which is the default, each row is also held to its goal. The exit
// status is 1 if one is missed or the binaries give different answers, and 2 if the job could not
// be done.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"

	"example.com/solvebench/internal/base/proc"
	"example.com/solvebench/internal/gotest/checkout"
)

const firstRelease = "d730bb7"

var errCheckFailed = errors.New("a check failed")

type options struct {
	base          string
	rounds        int
	only          *regexp.Regexp
	others, large bool
}

func main() {
	log.SetFlags(0)
	log.SetPrefix("speed: ")
	o := options{only: regexp.MustCompile("")}
	flag.StringVar(&o.base, "base", firstRelease, "the `revision` to compare with")
	flag.IntVar(&o.rounds, "rounds", 7, "samples of each binary; work that takes seconds gets at most 3")
	flag.Func("only", "time only the rows whose work matches this `regexp`", func(text string) (err error) {
		o.only, err = regexp.Compile(text)
		return err
	})
	flag.BoolVar(&o.others, "others", false, "time the other default workloads of the tuned solvers, in place of the goals")
	flag.BoolVar(&o.large, "large", false, "add the hardest M for a total of 300, which needs 3 GiB")
	flag.Parse()
	if o.rounds < 1 || flag.NArg() > 0 {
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

func run(ctx context.Context, o options) error {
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
	for i, root := range []string{pair.Base.Root, repository.Root} {
		if binaries[i], err = build(ctx, root, filepath.Join(pair.Temp, fmt.Sprintf("solvebench%d.exe", i))); err != nil {
			return err
		}
	}
	release, _ := repository.Resolve(ctx, firstRelease) // a shallow clone has none
	rows, err := measureAll(ctx, binaries, o)
	if err != nil {
		return err
	}
	table, missed := format(rows, o.base, commit == release && !o.others)
	fmt.Print(table)
	if missed > 0 {
		return fmt.Errorf("%w: %d of the goals are missed", errCheckFailed, missed)
	}
	return nil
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
