package suite

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/solvebench/bench"
	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/bench/workload"
	"example.com/solvebench/internal/ladder"
)

// Confirmation says, in a sentence, how many timed results a second method confirmed. It is empty
// if no solver of a game was timed.
func Confirmation(results bench.Results) string {
	var timed, confirmed int
	for _, l := range results.Ladders {
		for _, rung := range l.Rungs {
			if len(rung.Samples) > 0 && l.Benchmark == workload.Solve {
				if timed++; rung.Confirmed {
					confirmed++
				}
			}
		}
	}
	switch {
	case timed == 0:
		return ""
	case confirmed < timed:
		return fmt.Sprintf("Of %s, %d could be held only to the game's laws.", display.Counted(timed, "timed result"), timed-confirmed)
	}
	return fmt.Sprintf("A second method confirmed %d of %s.", confirmed, display.Counted(timed, "timed result"))
}

// Sentence gives the verdict on the counts. cure says how to record the present ones, if the user can.
func (c CountChanges) Sentence(cure string) string {
	others := fmt.Sprintf("%d lower, %d new and %d as recorded", len(c.Lower), len(c.New), c.Same)
	switch {
	case len(c.Higher) > 0 && cure != "":
		return fmt.Sprintf("Counts: FAILED, with %d higher, %s. The first is %s. If that is intended, %s.", len(c.Higher), others, c.Higher[0], cure)
	case len(c.Higher) > 0:
		return fmt.Sprintf("Counts: FAILED, with %d higher, %s. The first is %s.", len(c.Higher), others, c.Higher[0])
	case len(c.Lower)+len(c.New) > 0 && cure != "":
		return fmt.Sprintf("Counts: none is higher; %s. To record them, %s.", others, cure)
	case c.Same == 0 && len(c.Lower) == 0:
		return "Counts: none is recorded for these benchmarks."
	case len(c.Lower)+len(c.New) > 0:
		return fmt.Sprintf("Counts: none is higher; %s.", others)
	}
	return fmt.Sprintf("Counts: the states of %s are as recorded.", display.Counted(c.Same, "benchmark"))
}

// Sources returns the code of the games' solvers, for the page.
func Sources(games []impl.Game) (sources []ladder.Source) {
	for _, game := range games {
		for _, solver := range game.Solvers {
			if solver.Source != "" || solver.Idea != "" {
				sources = append(sources, ladder.Source{
					Ladder: game.Name, Version: solver.Name, Place: solver.File, Idea: solver.Idea, Text: solver.Source,
				})
			}
		}
	}
	return sources
}

// GoArguments returns an input as one Go literal for each of the game's parameters.
func GoArguments(game impl.Game, in impl.Input) []string {
	literals := func(numbers impl.Input) (texts []string) {
		for _, number := range numbers {
			texts = append(texts, strconv.FormatInt(number, 10))
		}
		return texts
	}
	row, rest := game.Split(in)
	if !game.Row {
		return literals(rest)
	}
	return append([]string{"[]int64{" + strings.Join(literals(row), ", ") + "}"}, literals(rest)...)
}

// TopRung returns the highest solver of a game that was timed, and the input that took it longest.
func TopRung(results bench.Results, game impl.Game) (solver impl.Solver, input string, found bool) {
	for _, solver := range slices.Backward(game.Solvers) {
		var longest float64
		for _, l := range results.Ladders {
			for _, rung := range l.Rungs {
				isSolver := l.Benchmark == workload.Solve && l.Game == game.Name && rung.Solver == solver.Name
				if isSolver && len(rung.Samples) > 0 && rung.Samples[0].Nanoseconds > longest {
					input, longest = l.Input, rung.Samples[0].Nanoseconds
				}
			}
		}
		if input != "" {
			return solver, input, true
		}
	}
	return impl.Solver{}, "", false
}
