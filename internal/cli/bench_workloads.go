package cli

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"example.com/solvebench/bench"
	"example.com/solvebench/impl"
	"example.com/solvebench/internal/bench/workload"
	"example.com/solvebench/internal/ladder/suite"
	"example.com/solvebench/internal/problem/budget"
)

var errAllLeftOut = errors.New("nothing was timed: every solver was left out; choose another with --impl, " +
	"or raise --time-limit or --memory-limit")

// workloadFlags choose what bench and ladder time. Each command words --impl for itself.
type workloadFlags struct {
	impls, inputs []string
	file          string
	limits        budget.Budget
}

func (f *workloadFlags) add(cmd *cobra.Command) {
	f.limits = workload.DefaultBudget()
	cmd.Flags().StringSliceVar(&f.inputs, "input", nil, "time these inputs, such as m20-t158 or random-n5001")
	addFileFlag(cmd, &f.file)
	addBudgetFlags(cmd, &f.limits)
}

// raiseLimitIfNamed lets a call take longer where the user asked for that very solver and input.
func (f *workloadFlags) raiseLimitIfNamed(cmd *cobra.Command) {
	named := len(f.impls) > 0 && (len(f.inputs) > 0 || f.file != "")
	if named && !cmd.Flags().Changed("time-limit") {
		f.limits.Time = budget.Default().Time
	}
}

func (f *workloadFlags) workloads(cmd *cobra.Command, games []impl.Game) ([]bench.Workload, error) {
	selection := suite.Selection{Games: games, Inputs: withoutRepeats(f.inputs), Solvers: f.impls}
	if f.file != "" {
		if len(games) != 1 {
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
