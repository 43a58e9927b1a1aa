package compare

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"example.com/solvebench/internal/base/display"
)

// unitTable is the text for the rows of one package and unit.
func unitTable(rows []Row) string {
	grid := display.NewTable(rows[0].Unit, "old", "new", "change", "verdict").AlignRight(1, 2, 3)
	names := shortNames(rows)
	for _, row := range rows {
		status := row.status()
		if row.SameCode {
			status += ", same code"
		}
		grid.Add(names[row.Benchmark], row.scaled(row.Old), row.scaled(row.New), row.Delta.String(), status)
	}
	return grid.Text("")
}

var nameKey = regexp.MustCompile(`/[^/=]+=`)

// shortNames turns "Sort/size=10" into "Sort/10" where the table would pass 100 columns, unless
// that would give two rows one name.
func shortNames(rows []Row) map[string]string {
	const room = 58
	full, short, taken, tooLong := map[string]string{}, map[string]string{}, map[string]bool{}, false
	for _, row := range rows {
		name := strings.TrimPrefix(row.Benchmark, "Benchmark")
		full[row.Benchmark], short[row.Benchmark] = name, nameKey.ReplaceAllString(name, "/")
		taken[short[row.Benchmark]] = true
		tooLong = tooLong || utf8.RuneCountInString(name) > room
	}
	if tooLong && len(taken) == len(full) {
		return short
	}
	return full
}
