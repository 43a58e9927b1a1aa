package page

import (
	"cmp"
	"context"
	"strconv"
	"strings"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/teach/report/chart"
)

// winMap draws who wins each total, at every size that LeetCode sets.
func (s *section) winMap(ctx context.Context, game impl.Game) (*figure, error) {
	grid := chart.Grid{
		Title: s.Title + ": who wins", RowLabel: s.SizeName, ColumnLabel: "total",
		Light: "first player wins", Dark: "second player wins",
	}
	table := dataTable{Header: []string{s.SizeName, "Totals that the second player wins"}, Prose: true}
	for size := 1; size <= int(game.LeetCode.Limits.MaxSize); size++ {
		losing, err := game.Table.Losing(ctx, size, impl.Options{}, nil)
		if err != nil {
			return nil, err
		}
		row, totals := make([]bool, game.Table.Totals(size)), []string{}
		for _, total := range losing {
			row[total-1], totals = true, append(totals, strconv.Itoa(total))
		}
		grid.Rows = append(grid.Rows, row)
		table.Rows = append(table.Rows, textRow(strconv.Itoa(size), cmp.Or(strings.Join(totals, ", "), "none")))
	}
	const caption = "Every cell is solved. In the blank area the numbers run out before the total, so nobody wins."
	return s.newFigure("win-map", grid.Draw(chart.Compact), grid.Draw(chart.Wide), caption, table), nil
}
