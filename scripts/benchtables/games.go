package main

import (
	"cmp"
	"slices"
	"strings"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/bench/workload"
	"example.com/solvebench/internal/ladder/suite"
)

// game is the median times of one game, with its solvers and inputs in the order of the run.
type game struct {
	name            string
	solvers, inputs []string
	seconds         map[cell]float64
	failed          map[cell]bool
	extras          []string // the times of its extra benchmarks, as text
}

type cell struct{ solver, input string }

func gamesOf(document suite.Document) []*game {
	var games []*game
	for _, b := range document.Benchmarks {
		i := slices.IndexFunc(games, func(g *game) bool { return g.name == b.Game })
		if i < 0 {
			i, games = len(games), append(games, &game{name: b.Game, seconds: map[cell]float64{}, failed: map[cell]bool{}})
		}
		games[i].add(b)
	}
	return games
}

func (g *game) add(b suite.Benchmark) {
	if !solves(b) {
		if len(b.Samples) > 0 {
			g.extras = append(g.extras, b.Impl+" on "+b.Input+" "+display.Seconds(medianSeconds(b)))
		}
		return
	}
	if !slices.Contains(g.solvers, b.Impl) {
		g.solvers = append(g.solvers, b.Impl)
	}
	if !slices.Contains(g.inputs, b.Input) {
		g.inputs = append(g.inputs, b.Input)
	}
	g.failed[cell{b.Impl, b.Input}] = b.Failure != ""
	if len(b.Samples) > 0 {
		g.seconds[cell{b.Impl, b.Input}] = medianSeconds(b)
	}
}

func solves(b suite.Benchmark) bool { return strings.HasPrefix(b.Name, "Benchmark"+workload.Solve+"/") }

func medianSeconds(b suite.Benchmark) float64 {
	var times []float64
	for _, sample := range b.Samples {
		times = append(times, sample.Nanoseconds/1e9)
	}
	return benchfile.Median(times)
}

// timesText has a row for each input and a column for each solver.
func (g *game) timesText() string {
	rows := display.NewTable(append([]string{"input"}, g.solvers...)...)
	for i := range g.solvers {
		rows.AlignRight(i + 1)
	}
	for _, input := range g.inputs {
		cells := []string{input}
		for _, solver := range g.solvers {
			text := "-"
			if seconds, timed := g.seconds[cell{solver, input}]; timed {
				text = display.Seconds(seconds)
			} else if g.failed[cell{solver, input}] {
				text = "FAIL"
			}
			cells = append(cells, text)
		}
		rows.Add(cells...)
	}
	text := g.name + ": the median time of one call (- means left out, as too costly)\n"
	if len(g.inputs) > 0 {
		text += rows.Text("  ")
	}
	if len(g.extras) > 0 {
		text += display.Wrap("  ", "Also timed: "+strings.Join(g.extras, ", ")+".")
	}
	return text
}

// step is two neighbours on a ladder, and the inputs that both ran. These are in order of the
// lower solver's time, so the last is where the step matters most.
type step struct {
	from, to string
	inputs   []string
}

// steps pairs each solver with the nearest one below it that shares an input with it.
func (g *game) steps() []step {
	var steps []step
	for i, to := range g.solvers {
		for _, from := range slices.Backward(g.solvers[:i]) {
			shared := slices.DeleteFunc(slices.Clone(g.inputs), func(input string) bool {
				return g.seconds[cell{from, input}] == 0 || g.seconds[cell{to, input}] == 0
			})
			slices.SortStableFunc(shared, func(a, b string) int { return cmp.Compare(g.seconds[cell{from, a}], g.seconds[cell{from, b}]) })
			if len(shared) > 0 {
				steps = append(steps, step{from, to, shared})
				break
			}
		}
	}
	return steps
}
