package cli

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/spf13/cobra"

	"example.com/solvebench/bench"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/files"
	"example.com/solvebench/internal/ladder/suite"
)

// countsFlags hold a run's states against a file of recorded counts, or record them in it.
type countsFlags struct {
	path     string
	accept   bool
	recorded suite.Counts
	measured suite.Counts
}

func (f *countsFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.path, "counts", "", "fail if a solver evaluates more states than this `file` records")
	cmd.Flags().BoolVar(&f.accept, "accept-counts", false, "record the states in the --counts file, and time nothing")
}

func (f *countsFlags) load(cmd *cobra.Command) (err error) {
	switch {
	case f.accept && (f.path == "" || cmd.Flags().Changed("output") || cmd.Flags().Changed("json") || cmd.Flags().Changed("ladders")):
		return errors.New("--accept-counts needs --counts FILE, and takes neither -o nor --json nor --ladders")
	case f.accept && files.IsStream(f.path):
		return errors.New("--accept-counts reads the --counts file and writes it again, so it must be a plain file")
	case f.path == "":
		return nil
	}
	f.recorded, err = parseFile(cmd, f.path, func(text []byte) (suite.Counts, []string, error) {
		recorded, err := suite.ParseCounts(text)
		return recorded, nil, err
	})
	if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if f.accept {
		f.recorded = suite.Counts{}
		return nil
	}
	return fmt.Errorf("%w; create it with 'make accept-counts' or --accept-counts", err)
}

// usualLimits is false under limits of the user's, where it is no news that a solver is left out.
func usualLimits(cmd *cobra.Command) bool {
	return !cmd.Flags().Changed("time-limit") && !cmd.Flags().Changed("memory-limit")
}

// compare returns nil if there is no file of counts.
func (f *countsFlags) compare(cmd *cobra.Command, results bench.Results) *suite.CountChanges {
	if f.path == "" {
		return nil
	}
	f.measured = suite.CountsOf(results, usualLimits(cmd))
	return new(f.recorded.Compare(f.measured))
}

// conclude drops the counts of benchmarks that no longer exist only if the run was complete.
func (f *countsFlags) conclude(cmd *cobra.Command, changes *suite.CountChanges, complete bool) error {
	if changes == nil {
		return nil
	}
	if f.accept {
		if complete && usualLimits(cmd) {
			clear(f.recorded)
		}
		f.recorded.Accept(f.measured)
		if err := files.Save(cmd.Context(), f.path, f.recorded.Marshal()); err != nil {
			return err
		}
	}
	name := display.Printable(f.path)
	list := func(title string, lines []string) {
		if len(lines) > 0 {
			printNote(cmd, fmt.Sprintf("%s, against %s:", title, name))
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
		printNote(cmd, fmt.Sprintf("%s now records %s", name, display.Counted(len(f.recorded), "count")))
	case len(changes.Higher) > 0:
		return checkFailed(fmt.Sprintf("more states than recorded in %s; if that is intended, run 'make accept-counts'",
			display.Counted(len(changes.Higher), "benchmark")))
	case len(changes.New)+len(changes.Lower) > 0:
		printNote(cmd, "run 'make accept-counts' to record them")
	}
	return nil
}
