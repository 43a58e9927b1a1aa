package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/spf13/cobra"

	"example.com/solvebench/bench"
	"example.com/solvebench/impl"
	"example.com/solvebench/internal/bench/workload"
	"example.com/solvebench/internal/ladder/suite"
)

// workloadFlags choose what bench and ladder time. Each command words --impl and --counts for itself.
type workloadFlags struct {
	suite.Selection
	file, counts string
}

func (f *workloadFlags) add(cmd *cobra.Command) {
	f.Limits = workload.DefaultBudget()
	cmd.Flags().StringSliceVar(&f.Inputs, "input", nil, "time these inputs, such as m20-t158 or random-n5001")
	addFileFlag(cmd, &f.file)
	addBudgetFlags(cmd, &f.Limits)
}

// plan reads the input of --file, and finds the workloads of the games.
func (f *workloadFlags) plan(cmd *cobra.Command, games []impl.Game) (*suite.Plan, error) {
	f.Games, f.Inputs = games, withoutRepeats(f.Inputs)
	f.TimeGiven, f.MemoryGiven = cmd.Flags().Changed("time-limit"), cmd.Flags().Changed("memory-limit")
	if f.file != "" {
		if len(games) != 1 {
			return nil, errors.New("name the one game that --file belongs to")
		}
		in, err := readInputFile(cmd, games[0], f.file)
		if err != nil {
			return nil, err
		}
		f.Own = &bench.Workload{Game: games[0], ID: workload.FileID(f.file), Input: in}
	}
	plan, err := f.Plan()
	if unused, ok := errors.AsType[suite.UnusedSolverError](err); ok {
		_, unknown := selectSolvers(games, unused)
		err = cmp.Or(unknown, err)
	}
	return plan, err
}

// readCounts reads the file of --counts.
func readCounts(cmd *cobra.Command, path string) (suite.Counts, error) {
	recorded, err := parseFile(cmd, path, func(text []byte) (suite.Counts, []string, error) {
		recorded, err := suite.ParseCounts(text)
		return recorded, nil, err
	})
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%w; create it with 'make accept-counts' or --accept-counts", err)
	}
	return recorded, err
}

// printWrongSolvers prints the failures if err holds some, and returns the command's outcome.
func printWrongSolvers(out io.Writer, err error) error {
	failures, wrong := errors.AsType[suite.WrongSolversError](err)
	if !wrong {
		return err
	}
	for _, failure := range failures {
		fmt.Fprintf(out, "FAIL %s\n\n", failure)
	}
	return checkFailed(err.Error())
}
