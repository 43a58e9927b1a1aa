package predictwinner

import (
	"fmt"
	"strconv"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/gamekit"
)

// intervalTable holds the mover's lead on every part of a row, by its length less one and then by
// its start. So each of its rows is also dp-1d's array after one pass.
type intervalTable [][]int64

func solveIntervals(row impl.Input) intervalTable {
	leads := intervalTable{row}
	for span := 1; span < len(row); span++ {
		shorter, longer := leads[span-1], make([]int64, len(row)-span)
		for i := range longer {
			longer[i] = max(row[i]-shorter[i+1], row[i+span]-shorter[i])
		}
		leads = append(leads, longer)
	}
	return leads
}

// at is the mover's lead in a position.
func (t intervalTable) at(position impl.Position) int64 {
	if position.A == position.B {
		return 0
	}
	return t[position.B-position.A-1][position.A]
}

// grid is a table with a column of figures for each index of the row.
func (t intervalTable) grid(corner, index string) *display.Table {
	header, figures := []string{corner}, []int{}
	for i := range t {
		header, figures = append(header, fmt.Sprintf("%s=%d", index, i)), append(figures, i+1)
	}
	return display.NewTable(header...).AlignRight(figures...)
}

func (t intervalTable) tableText() string {
	rows := t.grid("", "j")
	for i := range t {
		cells := make([]string, len(t)+1)
		cells[0] = fmt.Sprintf("i=%d", i)
		for j := i; j < len(t); j++ {
			cells[j+1] = strconv.FormatInt(t[j-i][i], 10)
		}
		rows.Add(cells...)
	}
	last := len(t) - 1
	return "The interval table (dp-2d): lead[i][j] is the mover's lead on a[i..j]\n" + rows.Text(gamekit.Indent) +
		gamekit.Indent + "lead[i][j] = max(a[i] - lead[i+1][j], a[j] - lead[i][j-1])\n" +
		fmt.Sprintf("%slead[0][%d] = max(%s, %s) = %d\n", gamekit.Indent, last,
			difference(t[0][0], t[last-1][1]), difference(t[0][last], t[last-1][0]), t[last][0])
}

func difference(a, b int64) string {
	if b < 0 {
		return fmt.Sprintf("%d - (%d)", a, b)
	}
	return fmt.Sprintf("%d - %d", a, b)
}

func (t intervalTable) arrayText() string {
	rows := t.grid("length", "i")
	for span, leads := range t {
		cells := make([]string, len(t)+1)
		cells[0] = strconv.Itoa(span + 1)
		for i, lead := range leads {
			cells[i+1] = strconv.FormatInt(lead, 10)
		}
		rows.Add(cells...)
	}
	return "The one array (dp-1d): each length overwrites the last, and is a diagonal of the table\n" + rows.Text(gamekit.Indent)
}
