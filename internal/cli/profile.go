package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/catalog"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/files"
	"example.com/solvebench/internal/measure/profile"
	"example.com/solvebench/internal/measure/workload"
	"example.com/solvebench/internal/problem/budget"
)

type profileFlags struct {
	impl, input, file, mode, dir string
	benchtime                    time.Duration
	threads                      int
	limits                       budget.Budget
	json                         bool
}

func newProfileCommand() *cobra.Command {
	flags := profileFlags{benchtime: 2 * time.Second, threads: 1, limits: budget.Default()}
	cmd := &cobra.Command{
		Use:               "profile GAME --impl NAME",
		Short:             "Profile one solver, and print its hottest functions",
		Example:           "  solvebench profile can-i-win --impl map-memo --input m20-t158 --mode mem",
		Args:              argsBetween(1, 1),
		ValidArgsFunction: completeGame,
		RunE:              func(cmd *cobra.Command, args []string) error { return flags.run(cmd, args[0]) },
	}
	cmd.Flags().StringVar(&flags.impl, "impl", "", "the solver")
	cmd.Flags().StringVar(&flags.input, "input", "", "the input's name (default: the solver's costliest workload)")
	addFileFlag(cmd, &flags.file)
	cmd.Flags().StringVar(&flags.mode, "mode", "cpu", "cpu, or mem for allocations")
	cmd.Flags().StringVarP(&flags.dir, "output", "o", ".", "the `folder` for the pprof file")
	cmd.Flags().Var((*positiveDuration)(&flags.benchtime), "benchtime", "how long to keep calling the solver")
	cmd.Flags().Var((*positiveInt)(&flags.threads), "threads", "threads that the solver may use")
	addBudgetFlags(cmd, &flags.limits)
	addJSONFlag(cmd, &flags.json)
	cmd.MarkFlagsMutuallyExclusive("input", "file")
	return cmd
}

type profileDocument struct {
	Game      string             `json:"game"`
	Impl      string             `json:"impl"`
	Input     string             `json:"input"`
	Mode      profile.Mode       `json:"mode"`
	File      string             `json:"file"`
	Calls     int                `json:"calls"`
	Total     int64              `json:"total"`
	Functions []profile.Function `json:"functions"`
}

func (f *profileFlags) run(cmd *cobra.Command, name string) error {
	profile.IgnoreAllocations()
	mode := profile.Mode(f.mode)
	if mode != profile.CPU && mode != profile.Memory {
		return fmt.Errorf("--mode is %q, but must be cpu or mem", f.mode)
	}
	w, solver, err := f.choose(cmd, name)
	if err != nil {
		return err
	}
	path := filepath.Join(f.dir, fmt.Sprintf("%s_%s_%s.%s.pprof", w.Game.Name, solver.Name, w.ID, mode))
	if err := files.CheckWritable(path); err != nil {
		return err
	}
	ctx := cmd.Context()
	if err := workload.Screen(ctx, w.Game, solver); err != nil {
		return checkFailed(err.Error())
	}
	checked, err := w.Check(ctx, solver, impl.Options{Threads: f.threads}, f.limits)
	if err != nil {
		return checkFailed(err.Error())
	}
	calls, err := checked.Calibrate(ctx, checked.Elapsed, f.benchtime)
	if err != nil {
		return checkFailed(err.Error())
	}
	recorded, err := profile.Record(ctx, checked.Call, calls, mode)
	if err != nil {
		return err
	}
	if err := files.Write(path, recorded.Data); err != nil {
		return err
	}
	document := profileDocument{w.Game.Name, solver.Name, w.ID, mode, path, calls, recorded.Total, append([]profile.Function{}, recorded.Functions...)}
	if f.json {
		return printJSON(cmd, document)
	}
	_, err = fmt.Fprint(cmd.OutOrStdout(), document.text())
	return err
}

func (f *profileFlags) choose(cmd *cobra.Command, name string) (w workload.Workload, solver impl.Solver, err error) {
	game, err := catalog.Find(name)
	if err != nil {
		return w, solver, err
	}
	if f.impl == "" {
		return w, solver, fmt.Errorf("name a solver with --impl: %s", strings.Join(solverNames(game.Solvers), ", "))
	}
	if solver, err = findSolver(game, f.impl); err != nil {
		return w, solver, err
	}
	w = workload.Workload{Benchmark: workload.Solve, Game: game, ID: f.input}
	var in impl.Input
	switch {
	case f.file != "":
		w.ID = workload.FileID(f.file)
		in, err = readInputFile(cmd, game, f.file)
	case f.input != "":
		in, err = game.Workloads.Input(f.input)
	default:
		w.ID, in, err = costliestWorkload(game, solver)
	}
	if err != nil {
		return w, solver, err
	}
	w.Input = workload.Fixed(in)
	return w, solver, f.limits.Require(game, solver, in)
}

func costliestWorkload(game impl.Game, solver impl.Solver) (id string, in impl.Input, err error) {
	most := -1.0
	for _, candidateID := range game.Workloads.Default {
		candidate, err := game.Workloads.Input(candidateID)
		if err != nil {
			return "", nil, err
		}
		if cost, refusal := workload.DefaultBudget().Admit(solver, candidate); refusal == nil && cost.Steps > most {
			id, in, most = candidateID, candidate, cost.Steps
		}
	}
	if in == nil {
		return "", nil, errors.New("the solver takes no default workload; name an input with --input")
	}
	return id, in, nil
}

func (d profileDocument) text() string {
	const hottest = 10
	amount := func(cost int64) string { return display.Seconds(float64(cost) / 1e9) }
	measured := "of CPU time"
	if d.Mode == profile.Memory {
		amount, measured = func(cost int64) string { return display.Bytes(float64(cost)) }, "allocated"
	}
	share := func(cost int64) string { return fmt.Sprintf("%.1f%%", 100*float64(cost)/float64(d.Total)) }
	rows := display.NewTable("itself", "share", "with callees", "function").AlignRight(0, 1, 2)
	for _, function := range d.Functions[:min(hottest, len(d.Functions))] {
		path, _, _ := strings.Cut(function.Name, "[")
		name := function.Name[strings.LastIndexByte(path, '/')+1:]
		rows.Add(amount(function.Flat), share(function.Flat), share(function.Cumulative), fmt.Sprintf("%.66s", name))
	}
	return fmt.Sprintf("%s %s %s: %s %s in %s\n%s\nOpen it with: go tool pprof -http=: %s\n", d.Game, d.Input, d.Impl,
		amount(d.Total), measured, display.Counted(d.Calls, "call"), rows.Text("  "), shellQuote(d.File))
}
