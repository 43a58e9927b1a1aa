package compare

import (
	"fmt"
	"slices"
	"strings"

	"example.com/solvebench/internal/base/display"
)

const (
	// commentLimit keeps a short report within GitHub's 65,536 characters for a comment.
	commentLimit = 60_000
	// summaryLimit is half of the 1 MiB past which GitHub drops a job summary. The rest is left for
	// whatever else the step appends.
	summaryLimit = 512 << 10
)

// Markdown returns the report for a pull request or a job summary, in the order of [Report.Text].
func (r *Report) Markdown() string { return r.markdown(false, commentLimit) }

// FullMarkdown is [Report.Markdown] with no list cut short, and the unchanged rows in a fold.
func (r *Report) FullMarkdown() string { return r.markdown(true, summaryLimit) }

// markdownWriter keeps a document within its limit. No one section may take more than half of the
// room that is left, so that a flood of regressions cannot push out what could not be judged.
type markdownWriter struct {
	strings.Builder
	name  func(ID) string
	limit int
}

// section writes opening, as many of the lines as there is room for, and closing.
func (w *markdownWriter) section(opening string, lines []string, closing string) {
	const cutNotice = "\n%s left out for lack of room. The JSON and CSV reports have everything.\n"
	room := (w.limit-w.Len())/2 - len(opening) - len(closing) - 2*len(cutNotice)
	if len(lines) == 0 || room < 0 {
		return
	}
	w.WriteString("\n" + opening)
	for i, line := range lines {
		if room -= len(line) + 1; room < 0 {
			fmt.Fprintf(w, cutNotice, display.Counted(len(lines)-i, "more line"))
			break
		}
		w.WriteString(line + "\n")
	}
	w.WriteString(closing)
}

func (w *markdownWriter) table(opening string, rows []Row, details func(Row) string, closing string) {
	grid := display.NewTable("Benchmark", "Unit", "Old", "New", "Change", "Verdict", "Details").AlignRight(2, 3, 4)
	for _, row := range rows {
		cells := row.cells(func(value float64) string { return Amount(value, row.Unit) })
		grid.Add(w.name(row.ID), row.Unit, cells[0], cells[1], cells[2], row.status(), details(row))
	}
	lines := strings.Split(strings.TrimSuffix(grid.Markdown(), "\n"), "\n")
	w.section(opening+lines[0]+"\n"+lines[1]+"\n", lines[2:], closing)
}

func (w *markdownWriter) group(title string, group rowGroup) {
	closing := ""
	if group.more > 0 {
		closing = fmt.Sprintf("\nThe same holds for %s.\n", display.Counted(group.more, "more row"))
	}
	w.table(joinParts(": ", "**"+title+"**", display.EscapeMarkdown(group.note))+"\n\n", group.listed, func(row Row) string {
		if row.Verdict == Improved {
			return row.details()
		}
		return joinParts("; ", row.certainty(), row.ownChanges())
	}, closing)
}

func bullets(prefix string, lines []string) []string {
	var items []string
	for _, line := range lines {
		items = append(items, prefix+display.EscapeMarkdown(line))
	}
	return items
}

func (r *Report) markdown(full bool, limit int) string {
	o := r.outline(full)
	w := &markdownWriter{name: o.name, limit: limit}
	fmt.Fprintf(w, "### Benchmarks: %s\n", r.countsLine())
	w.section("**"+r.Headline()+"** ", bullets("", []string{fmt.Sprintf("Old: %s. New: %s.", r.Old, r.New)}), "")
	w.section("", bullets("- ", r.overview()), "")
	for _, benchmarks := range o.causes() {
		opening := ""
		if cause := causeLine(benchmarks); cause != "" {
			opening = display.EscapeMarkdown(cause) + "\n\n"
		}
		w.table(opening, slices.Concat(benchmarks...), Row.chiefCause, "")
	}
	var evidence []string // as a block of code, which needs no escapes
	for _, row := range o.regressions {
		if causes := row.Causes(); len(causes) > 0 {
			evidence = append(evidence, "    "+display.Printable(fmt.Sprintf("%s %s: %s", o.name(row.ID), row.Unit, row.Figures())))
			for _, cause := range causes {
				evidence = append(evidence, "        "+display.Printable(cause))
			}
		}
	}
	w.section("<details><summary>Functions and lines</summary>\n\n", evidence, "\n</details>\n")
	for _, group := range o.undecided {
		w.group("Inconclusive", group)
	}
	w.section("", bullets("- ", o.notJudged), "")
	for _, group := range o.accepted {
		w.group("Accepted", group)
	}
	w.group("Improved", o.improved)
	w.section("", append(bullets("- warning: ", r.Warnings), bullets("- ", o.remarks)...), "")
	if full {
		w.table("<details><summary>unchanged</summary>\n\n", r.rowsWith(Unchanged), Row.details, "\n</details>\n")
	}
	return w.String()
}

// chiefCause returns the one function, and the one line, that a table has room for.
func (row Row) chiefCause() string {
	causes := row.Causes()
	if len(causes) == 0 {
		return row.details()
	}
	hottest := ""
	if row.Why != nil && len(row.Why.Lines) > 0 && len(causes) > 1 {
		hottest = fmt.Sprintf("hottest line %s:%d", row.Why.Lines[0].File, row.Why.Lines[0].Line)
	}
	return joinParts("; ", row.ownChanges(), causes[0], hottest)
}
