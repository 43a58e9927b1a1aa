package compare

import (
	"fmt"
	"html"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"golang.org/x/perf/benchunit"

	"example.com/solvebench/internal/base/display"
)

// Text returns a table for each package and unit, and then the rows that need attention.
// It leaves out the warnings, which belong on stderr.
func (r *Report) Text() string {
	var out strings.Builder
	line := func(text string) { out.WriteString(display.Printable(text) + "\n") }
	line("old: " + r.Old)
	line("new: " + r.New)
	for _, inPackage := range grouped(r.Rows, func(row Row) string { return row.Package }) {
		if pkg := inPackage[0].Package; pkg != "" {
			line("")
			line("pkg: " + pkg)
		}
		for _, rows := range grouped(inPackage, func(row Row) string { return row.Unit }) {
			out.WriteString("\n" + unitTable(rows))
		}
	}
	line("")
	name := r.namer()
	for _, change := range r.listChanges(name) {
		line(change)
	}
	single, groups := r.findings()
	for _, row := range single {
		line(fmt.Sprintf("%s: %s %s %s", row.status(), name(row.ID), row.Unit, row.Delta))
		for _, detail := range row.details() {
			line("    " + detail)
		}
	}
	for _, group := range groups {
		line(describeGroup(group))
	}
	line(r.verdictLine())
	return out.String()
}

// Markdown returns the report for a pull request or a job summary, with unchanged rows folded.
func (r *Report) Markdown() string {
	var out strings.Builder
	escape, name := display.EscapeMarkdown, r.namer()
	fmt.Fprintf(&out, "### Benchmarks: %s\n\nOld: %s. New: %s.\n", r.verdictLine(), escape(r.Old), escape(r.New))
	single, groups := r.findings()
	if len(single) > 0 {
		out.WriteString("\n" + markdownTable(single, name))
	}
	bullets := r.listChanges(name)
	for _, warning := range r.Warnings {
		bullets = append(bullets, "warning: "+warning)
	}
	if len(bullets) > 0 {
		out.WriteString("\n")
	}
	for _, bullet := range bullets {
		out.WriteString("- " + escape(bullet) + "\n")
	}
	fold := func(title string, rows []Row) {
		fmt.Fprintf(&out, "\n<details><summary>%s</summary>\n\n%s\n</details>\n",
			html.EscapeString(title), markdownTable(rows, name))
	}
	for _, group := range groups {
		fold(display.Printable(describeGroup(group)), group)
	}
	if rest := r.rowsWhere(func(row Row) bool { return !row.isFinding() }); len(rest) > 0 {
		fold("unchanged", rest)
	}
	return out.String()
}

func markdownTable(rows []Row, name func(ID) string) string {
	grid := display.NewTable("Benchmark", "Unit", "Old", "New", "Change", "Verdict", "Details").AlignRight(2, 3, 4)
	for _, row := range rows {
		grid.Add(name(row.ID), row.Unit, row.scaled(row.Old), row.scaled(row.New), row.Delta.String(),
			row.status(), strings.Join(row.details(), "; "))
	}
	return grid.Markdown()
}

// CSV returns one line for each row, and for each added or removed benchmark.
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
		grid.Add(row.Package, row.Benchmark, row.Unit, string(row.Verdict),
			number(row.Old), number(row.New), number(float64(row.Delta)),
			strconv.Itoa(row.OldSamples), strconv.Itoa(row.NewSamples),
			strconv.FormatBool(row.Accepted), strings.Join(row.details(), "; "))
	}
	for _, id := range r.Added {
		grid.Add(id.Package, id.Benchmark, "", "added")
	}
	for _, id := range r.Removed {
		grid.Add(id.Package, id.Benchmark, "", "removed")
	}
	return grid.CSV()
}

func (r *Report) verdictLine() string {
	return fmt.Sprintf("%s (threshold %g%%)", r.Summary(), r.Threshold)
}

// findings returns the rows that need attention, the gravest first. Many rows that show no change
// and have the same note make a group, which is mentioned once.
func (r *Report) findings() (single []Row, groups [][]Row) {
	const mostSingle = 8
	rows := r.rowsWhere(Row.isFinding)
	slices.SortStableFunc(rows, func(a, b Row) int {
		return slices.Index(gravestFirst, a.Verdict) - slices.Index(gravestFirst, b.Verdict)
	})
	for _, alike := range grouped(rows, func(row Row) string { return row.status() + row.Note }) {
		if first := alike[0]; len(alike) > mostSingle && first.Verdict != Regressed && first.Verdict != Improved {
			groups = append(groups, alike)
		} else {
			single = append(single, alike...)
		}
	}
	return single, groups
}

func describeGroup(rows []Row) string {
	return fmt.Sprintf("%s: %d rows: %s", rows[0].status(), len(rows), rows[0].Note)
}

func (r *Report) listChanges(name func(ID) string) []string {
	var lines []string
	for _, id := range r.Added {
		lines = append(lines, "added: "+name(id))
	}
	for _, id := range r.Removed {
		lines = append(lines, "removed: "+name(id))
	}
	return lines
}

// namer qualifies names only where the report has several packages.
func (r *Report) namer() func(ID) string {
	ids := slices.Concat(r.Added, r.Removed)
	for _, row := range r.Rows {
		ids = append(ids, row.ID)
	}
	if slices.ContainsFunc(ids, func(id ID) bool { return id.Package != ids[0].Package }) {
		return ID.Qualified
	}
	return func(id ID) string { return id.Benchmark }
}

// grouped splits rows by key, in order of first appearance.
func grouped(rows []Row, key func(Row) string) [][]Row {
	var groups [][]Row
	index := map[string]int{}
	for _, row := range rows {
		i, seen := index[key(row)]
		if !seen {
			i, index[key(row)], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], row)
	}
	return groups
}

func (row Row) isFinding() bool { return row.Verdict != Unchanged || row.Note != "" }

func (row Row) status() string {
	if row.Accepted {
		return string(row.Verdict) + " (accepted)"
	}
	return string(row.Verdict)
}

// scaled writes value as benchstat does, but keeps a small count whole.
func (row Row) scaled(value float64) string {
	whole := value == math.Trunc(value) || math.Abs(value) >= 1000
	if whole && math.Abs(value) < 10_000 && !strings.Contains(row.Unit, "sec") {
		return strconv.Itoa(int(math.Round(value)))
	}
	return benchunit.Scale(value, benchunit.ClassOf(row.Unit))
}

func (row Row) details() []string {
	var details []string
	if i := row.Interval; i != nil && i.Low.finite() && i.High.finite() {
		details = append(details, fmt.Sprintf("95%% interval %s to %s, from %d and %d samples",
			i.Low, i.High, row.OldSamples, row.NewSamples))
	}
	if row.Note != "" {
		details = append(details, strings.TrimSpace(row.Note))
	}
	for _, f := range row.Functions {
		source := "source unchanged"
		if f.Edited {
			source = "edited"
		}
		details = append(details, fmt.Sprintf("%s (%s): %s → %s runs an operation",
			f.Name, source, humanize.Commaf(math.Round(f.Old*100)/100), humanize.Commaf(math.Round(f.New*100)/100)))
	}
	return details
}
