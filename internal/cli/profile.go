package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/bench/workload"
	"example.com/solvebench/internal/ladder/profile"
	"example.com/solvebench/internal/problem/budget"
)

type profileFlags struct {
	impl, against, input, file, mode, dir string
	benchtime                             time.Duration
	threads                               int
	limits                                budget.Budget
	json                                  bool
}

func newProfileCommand() *cobra.Command {
	flags := profileFlags{benchtime: 2 * time.Second, threads: 1, limits: budget.Default()}
	cmd := &cobra.Command{
		Use:   "profile [GAME] --impl NAME",
		Short: "Show where a solver spends its time or memory",
		Long: `Check a solver, profile it on one input, and print its hottest functions and lines. The pprof file and
a flame graph that opens offline are saved. With --against, a second solver is profiled too, and the
two are compared for one call. With no GAME, it is the first that has the solver and the input.`,
		Example: `  solvebench profile can-i-win --impl map-memo --input m20-t158 --mode mem
  solvebench profile can-i-win --impl map-memo --against array-memo`,
		Args:              argsBetween(0, 1),
		ValidArgsFunction: completeGame,
		RunE:              func(cmd *cobra.Command, args []string) error { return flags.run(cmd, args) },
	}
	cmd.Flags().StringVar(&flags.impl, "impl", "", "the solver")
	cmd.Flags().StringVar(&flags.against, "against", "", "a second solver, to show the difference from")
	cmd.Flags().StringVar(&flags.input, "input", "", "the input's name (default: the solver's costliest workload)")
	addFileFlag(cmd, &flags.file)
	cmd.Flags().StringVar(&flags.mode, "mode", "cpu", "cpu, or mem for allocations")
	cmd.Flags().StringVarP(&flags.dir, "output", "o", ".", "the `folder` for the pprof file and the flame graph")
	cmd.Flags().Var((*positiveDuration)(&flags.benchtime), "benchtime", "how long to keep calling the solver")
	cmd.Flags().Var((*positiveInt)(&flags.threads), "threads", "threads that the solver may use")
	addBudgetFlags(cmd, &flags.limits)
	addJSONFlag(cmd, &flags.json)
	cmd.MarkFlagsMutuallyExclusive("input", "file")
	return cmd
}

func (f *profileFlags) run(cmd *cobra.Command, args []string) error {
	profile.IgnoreAllocations()
	options, err := f.parse(cmd, args)
	if err != nil {
		return err
	}
	report, err := profile.Run(cmd.Context(), options)
	if wrong, ok := errors.AsType[profile.WrongError](err); ok {
		return checkFailed(wrong.Error())
	} else if err != nil {
		return err
	}
	if report.Warning != "" {
		printNote(cmd, report.Warning)
	}
	if f.json {
		return printJSON(cmd, report)
	}
	_, err = fmt.Fprint(cmd.OutOrStdout(), report.Text())
	return err
}

func (f *profileFlags) parse(cmd *cobra.Command, args []string) (options profile.Options, err error) {
	options = profile.Options{InputName: f.input, InputFile: f.file, Dir: f.dir, Time: f.benchtime, Threads: f.threads, Limits: f.limits}
	if options.Mode, err = profile.ParseMode(f.mode); err != nil {
		return options, err
	}
	if options.Game, err = f.game(cmd, args); err != nil {
		return options, err
	}
	if f.impl == "" {
		return options, fmt.Errorf("name a solver with --impl: %s", strings.Join(solverNames(options.Game.Solvers), ", "))
	}
	if options.Solver, err = options.Game.FindSolver(f.impl); err != nil {
		return options, err
	}
	if f.against != "" {
		against, err := options.Game.FindSolver(f.against)
		if err != nil {
			return options, err
		}
		options.Against = &against
	}
	if f.file != "" {
		options.InputName = workload.FileID(f.file)
		options.Input, err = readInputFile(cmd, options.Game, f.file)
	}
	return options, err
}

// game returns the named game, or else the first that has the solvers and the input.
func (f *profileFlags) game(cmd *cobra.Command, args []string) (impl.Game, error) {
	if len(args) > 0 {
		return findGame(cmd, args[0])
	}
	if f.impl == "" {
		return impl.Game{}, errors.New("name a solver with --impl; see the list command")
	}
	selections, err := selectSolvers(allGames(cmd), []string{f.impl})
	if err != nil {
		return impl.Game{}, err
	}
	for _, selected := range selections {
		_, noSolver := selected.game.FindSolver(cmp.Or(f.against, f.impl))
		if _, noInput := selected.game.Workloads.Input(f.input); noSolver == nil && (f.input == "" || noInput == nil) {
			return selected.game, nil
		}
	}
	return selections[0].game, nil // which then says what it lacks
}
