package report

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/gamekit"
)

// Import describes the Go benchmark file that a run was read from.
type Import struct {
	File    string   // without its folder
	Failure string   // empty unless the benchmarks failed or were cut off
	Notes   []string // what was left out
}

func importBenchmarks(path string, text []byte, games []impl.Game) (*Run, error) {
	file, err := benchfile.Parse(filepath.Base(path), text)
	if err != nil {
		return nil, err
	}
	run := &Run{Imported: &Import{File: file.Name, Notes: file.Warnings}}
	if file.Failure != nil {
		run.Imported.Failure = file.Failure.Error()
	}
	leftOut := map[string][]string{}
	for _, benchmark := range file.Benchmarks {
		if reason := run.add(benchmark, games); reason != "" {
			leftOut[reason] = append(leftOut[reason], benchmark.Name)
		}
	}
	for _, reason := range []string{noSolver, otherMachine, noTime, repeated} {
		if names := leftOut[reason]; len(names) > 0 {
			run.Imported.Notes = append(run.Imported.Notes,
				fmt.Sprintf("left out %s %s, such as %s", display.Counted(len(names), "benchmark"), reason, names[0]))
		}
	}
	if len(run.Games) == 0 {
		return nil, fmt.Errorf("%s: neither a run saved by 'solvebench report' nor results of 'solvebench bench'%s",
			path, strings.Join(slices.Concat([]string{""}, run.Imported.Notes, run.Failures()), "; "))
	}
	for i := range run.Games {
		run.Games[i].sortPoints()
	}
	if err := run.check(); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	for i := range run.Games {
		run.Games[i].setAside()
	}
	return run, nil
}

// The reasons to leave a benchmark out.
const (
	noSolver     = "whose name gives no game, input and solver"
	otherMachine = "from another machine"
	noTime       = "without a usable time"
	repeated     = "measured again in another package or with another GOMAXPROCS"
)

// add takes in a benchmark, or returns the reason why not.
func (r *Run) add(benchmark *benchfile.Benchmark, games []impl.Game) (reason string) {
	name, named := benchfile.ParseSolverName(benchmark.Name)
	machine := Machine{CPU: benchmark.Config["cpu"], OS: benchmark.Config["goos"], Arch: benchmark.Config["goarch"]}
	seconds := benchmark.Samples[benchfile.Time]
	switch {
	case !named:
		return noSolver
	case len(r.Games) > 0 && machine != r.Machine:
		return otherMachine
	case len(seconds) == 0 || slices.ContainsFunc(seconds, implausible):
		return noTime
	}
	r.Machine = machine
	known, err := gamekit.FindGame(games, name.Game)
	if err != nil { // its results can still be drawn
		known.Name = name.Game
	}
	point := measuredPoint(name.Input, benchmark)
	point.Size, point.Aside = sizeOf(known, point.Input)
	if name.Threads > 1 {
		point.Input, point.Aside = fmt.Sprintf("%s, %d threads", point.Input, name.Threads), true
	}
	ladder := ladderOf(&r.Games, known)
	if kind := name.Benchmark; kind != "Solve" {
		ladder, point.Aside = ladderOf(&ladder.Yardsticks, impl.Game{Name: kind, Title: kind}), true
	}
	solver := ladder.solver(name.Solver)
	if _, again := solver.At(point.Input); again {
		return repeated
	}
	solver.Points = append(solver.Points, point)
	return ""
}

func measuredPoint(input string, benchmark *benchfile.Benchmark) Point {
	point := Point{
		Input: input, Seconds: benchmark.Samples[benchfile.Time],
		AllocatedBytes: wholeMedian(benchmark.Samples[benchfile.Bytes]),
		Allocations:    wholeMedian(benchmark.Samples[benchfile.Allocs]),
	}
	if states := wholeMedian(benchmark.Samples["states/op"]); states != nil {
		point.States = *states
	}
	return point
}

func wholeMedian(samples []float64) *int64 {
	if len(samples) == 0 {
		return nil
	}
	return new(int64(math.Round(benchfile.Median(samples))))
}

func ladderOf(ladders *[]Game, known impl.Game) *Game {
	i := slices.IndexFunc(*ladders, func(game Game) bool { return game.Name == known.Name })
	if i < 0 {
		i, *ladders = len(*ladders), append(*ladders, Describe(known))
	}
	return &(*ladders)[i]
}

func (g *Game) solver(name string) *Solver {
	index := func() int { return slices.IndexFunc(g.Solvers, func(s Solver) bool { return s.Name == name }) }
	if index() < 0 {
		name, _ = benchfile.CutProcs(name)
	}
	if index() < 0 {
		g.Solvers = append(g.Solvers, Solver{Name: name})
	}
	return &g.Solvers[index()]
}
