package predictwinner

import (
	"context"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit"
)

func lesson() impl.Lesson {
	row := impl.Input{1, 5, 233, 7}
	return impl.Lesson{
		Tree:       row,
		Label:      func(row impl.Input, at impl.Position) string { return gamekit.JoinNumbers(row[at.A:at.B], " ") },
		LabelShows: "the numbers that are left",
		Stepper:    row,
		Advice: "The one to write by hand is dp-1d: two loops over one array, with no recursion. " +
			"It gives only the result: to recover the moves, keep the table of dp-2d. Fusion is as short " +
			"in its plain form and takes linear time, but rests on a theorem that few would find unaided.",
		Illustrate: illustrate,
	}
}

func illustrate(_ context.Context, row impl.Input) ([]impl.Illustration, error) {
	const (
		longestPlayed = 200 // its table fills within a millisecond
		longestShown  = 10  // its table fits a terminal
	)
	if len(row) < 2 || len(row) > longestPlayed {
		return nil, nil
	}
	leads := solveIntervals(row)
	greedy := playGreedily(row, leads)
	shown := []impl.Illustration{{Name: "greedy", Data: greedy, Text: greedy.text()}}
	if len(row) <= longestShown {
		shown = append(shown, impl.Illustration{Name: "intervals", Data: leads, Text: leads.tableText() + "\n" + leads.arrayText()})
	}
	return shown, nil
}
