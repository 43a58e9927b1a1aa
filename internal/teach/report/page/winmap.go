package page

import (
	"cmp"
	"context"
	"strconv"
	"strings"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/chart"
)

// answers are a game's answers when the first player ends ahead, level and behind.
type answers struct{ Win, Draw, Loss impl.Answer }

func answersOf(game impl.Game, in impl.Input) answers {
	return answers{game.Answer(in, 1), game.Answer(in, 0), game.Answer(in, -1)}
}

// winMap shows who wins each total, and lets the reader look one up.
type winMap struct {
	answers
	Figure   *figure
	SizeName string
	// Rows has a word for each size, with a 1 for each total that the first player loses.
	Rows        string
	Largest     int
	Size, Total int // the cell that is looked up at first
}

// winMap draws the sizes that LeetCode sets, as far as they can be solved without a wait.
func (s *section) winMap(ctx context.Context, game impl.Game) (*winMap, error) {
	const mostRows = 20
	m := &winMap{answers: answersOf(game, impl.Input{1, 1}), SizeName: s.SizeName, Largest: int(min(game.LeetCode.Limits.MaxSize, mostRows)), Size: 1, Total: 1}
	grid := chart.Grid{
		Title: s.Title + ": who wins", RowLabel: s.SizeName, ColumnLabel: "total",
		Light: "first player wins", Dark: "second player wins",
	}
	table := dataTable{Header: []string{s.SizeName, "Totals that the second player wins"}, Prose: true}
	var words []string
	for size := 1; size <= m.Largest; size++ {
		losing, err := game.Table.Losing(ctx, size, impl.Options{}, nil)
		if err != nil {
			return nil, err
		}
		row, totals := make([]bool, game.Table.Totals(size)), []string{}
		word := []byte(strings.Repeat("0", len(row)))
		for _, total := range losing {
			row[total-1], word[total-1], totals = true, '1', append(totals, strconv.Itoa(total))
		}
		if size <= m.Largest/2 && len(losing) > 0 {
			m.Size, m.Total = size, losing[0]
		}
		grid.Rows, words = append(grid.Rows, row), append(words, string(word))
		table.Rows = append(table.Rows, textRow(strconv.Itoa(size), cmp.Or(strings.Join(totals, ", "), "none")))
	}
	const caption = "Point at a cell, or type its numbers, to see its answer. In the blank area the numbers run out before the total, so nobody wins."
	m.Rows, m.Figure = strings.Join(words, " "), s.newFigure("win-map", grid.Draw(chart.Compact), grid.Draw(chart.Wide), caption, table)
	return m, nil
}
