package compare

import (
	"strings"
	"unicode/utf8"

	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/lazy"
)

// unitTable returns the table for the rows of one package and unit.
func unitTable(rows []Row) string {
	grid := display.NewTable(rows[0].Unit, "old", "new", "change", "max loss", "verdict").AlignRight(1, 2, 3, 4)
	names := shortNames(rows)
	for _, row := range rows {
		status := row.status()
		if row.SameCode {
			status += ", same code"
		}
		bound := ""
		if row.RulesOut != nil && !row.SameCode {
			bound = row.RulesOut.roundedUp()
		}
		cells := row.cells(row.scaled)
		grid.Add(names[row.Benchmark], cells[0], cells[1], cells[2], bound, status)
	}
	return grid.Text("")
}

var nameKey = lazy.Regexp(`/[^/=]+=`)

// shortNames turns "Sort/size=10" into "Sort/10" where the table would pass 100 columns, unless
// that would give two rows one name.
func shortNames(rows []Row) map[string]string {
	const room = 48
	full, short, taken, tooLong := map[string]string{}, map[string]string{}, map[string]bool{}, false
	for _, row := range rows {
		name := strings.TrimPrefix(row.Benchmark, "Benchmark")
		full[row.Benchmark], short[row.Benchmark] = name, nameKey().ReplaceAllString(name, "/")
		taken[short[row.Benchmark]] = true
		tooLong = tooLong || utf8.RuneCountInString(name) > room
	}
	if tooLong && len(taken) == len(full) {
		return short
	}
	return full
}
