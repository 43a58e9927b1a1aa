package compare

import (
	"strconv"

	"example.com/solvebench/internal/base/display"
)

// CSV returns one line for each row, and for each benchmark that has none.
func (r *Report) CSV() string {
	grid := display.NewTable("package", "benchmark", "unit", "verdict", "old", "new", "delta_percent",
		"old_samples", "new_samples", "accepted", "details").AlignRight(4, 5, 6, 7, 8)
	number := func(value float64) string {
		if !Percent(value).finite() {
			return ""
		}
		return strconv.FormatFloat(value, 'g', 12, 64)
	}
	for _, row := range r.Rows {
		var figures [3]string
		if row.NewSamples > 0 {
			figures = [3]string{number(row.Old), number(row.New), number(float64(row.Delta))}
		}
		grid.Add(row.Package, row.Benchmark, row.Unit, string(row.Verdict), figures[0], figures[1], figures[2],
			strconv.Itoa(row.OldSamples), strconv.Itoa(row.NewSamples), strconv.FormatBool(row.Accepted), row.details())
	}
	without := func(ids []ID, why string) {
		for _, id := range ids {
			grid.Add(id.Package, id.Benchmark, "", why)
		}
	}
	without(r.Added, "added")
	without(r.Removed, "removed")
	without(r.Skipped, "skipped")
	for _, benchmark := range r.NotJudged {
		grid.Add(benchmark.Package, benchmark.Benchmark, "", "not judged", "", "", "", "", "", "", benchmark.Reason)
	}
	return grid.CSV()
}
