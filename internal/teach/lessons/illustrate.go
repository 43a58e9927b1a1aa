package lessons

import (
	"context"
	"slices"

	"example.com/solvebench/impl"
)

// Illustrations are the parts of an explanation that belong to one game. Each is nil where the
// game has none or the input is too large for it.
type Illustrations struct {
	Greedy    *GreedyGame   `json:"greedy,omitempty"`
	Intervals IntervalTable `json:"intervals,omitempty"`
	Repeats   *Repeats      `json:"repeats,omitempty"`
}

// Illustrate returns the illustrations of a valid input.
func Illustrate(ctx context.Context, game impl.Game, in impl.Input) (shown Illustrations, err error) {
	switch game.Name {
	case "can-i-win":
		shown.Repeats, err = countRepeats(ctx, game, in)
	case "predict-the-winner", "stone-game":
		if shown.Greedy, err = playGreedily(ctx, game, in); err == nil {
			shown.Intervals, err = solveIntervals(ctx, game, in)
		}
	}
	return shown, err
}

// Sections writes the illustrations for a terminal.
func (shown Illustrations) Sections() []string {
	var sections []string
	if shown.Greedy != nil {
		sections = append(sections, shown.Greedy.text())
	}
	if shown.Intervals != nil {
		sections = append(sections, shown.Intervals.tableText(), shown.Intervals.arrayText())
	}
	if shown.Repeats != nil {
		sections = append(sections, shown.Repeats.text())
	}
	return sections
}

const indent = "  "

// rungNamed returns a solver that the game is known to have.
func rungNamed(game impl.Game, name string) impl.Solver {
	return game.Solvers[slices.IndexFunc(game.Solvers, func(s impl.Solver) bool { return s.Name == name })]
}
