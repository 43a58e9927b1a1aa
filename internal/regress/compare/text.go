package compare

import (
	"fmt"
	"slices"
	"strings"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/base/display"
)

// Text returns the verdict, each regression with its cause, and what could not be judged.
// Unchanged rows are only counted. It leaves out the warnings, which belong on stderr.
func (r *Report) Text() string { return r.text(false) }

// FullText is [Report.Text] with no list cut short, followed by a table of every row.
func (r *Report) FullText() string { return r.text(true) }

// textWriter writes paragraphs of lines, with an empty line between those that have any.
type textWriter struct {
	strings.Builder
	name         func(ID) string
	newParagraph bool
}

func (w *textWriter) line(indent, text string) {
	if text == "" {
		return
	}
	if w.newParagraph {
		w.WriteString("\n")
	}
	w.newParagraph = false
	w.WriteString(indent + display.Printable(text) + "\n")
}

func (w *textWriter) details(lines ...string) {
	for _, line := range lines {
		w.line("    ", line)
	}
}

// row writes the line that scripts look for.
func (w *textWriter) row(row Row) {
	w.line("", fmt.Sprintf("%s: %s %s %s", row.status(), w.name(row.ID), row.Unit, row.Delta))
}

func (r *Report) text(full bool) string {
	o := r.outline(full)
	w := &textWriter{name: o.name}
	for _, line := range slices.Concat([]string{r.Headline(), r.countsLine()}, r.overview(), []string{"old: " + r.Old, "new: " + r.New}) {
		w.line("", line)
	}
	explained := 0
	for _, benchmarks := range o.causes() {
		w.newParagraph = true
		w.line("", causeLine(benchmarks))
		for i, rows := range benchmarks {
			w.newParagraph = w.newParagraph || i > 0 && explained <= mostExplained
			w.regression(rows, full || i == 0 || explained < mostExplained)
			explained++
		}
	}
	for _, group := range o.undecided {
		w.group(group)
	}
	w.newParagraph = true
	for _, line := range o.notJudged {
		w.line("", line)
	}
	for _, group := range append(o.accepted, o.improved) {
		w.group(group)
	}
	w.newParagraph = true
	for _, line := range o.remarks {
		w.line("", line)
	}
	if full {
		w.tables(r.Rows)
	}
	return w.String()
}

// regression writes the regressed rows of one benchmark. What several of them share is said once.
func (w *textWriter) regression(rows []Row, explained bool) {
	var said []string
	timed := slices.ContainsFunc(rows, func(row Row) bool { return row.Unit == benchfile.Time })
	for _, row := range rows {
		w.row(row)
		details := row.Causes()
		switch {
		case timed && row.Unit == benchfile.Throughput: // it mirrors the time
			continue
		case explained:
			details = append([]string{row.Figures(), strings.TrimSpace(row.Note), row.ownChanges()}, details...)
		case len(details) > 0:
			details = details[:1]
		}
		details = slices.DeleteFunc(details, func(line string) bool { return slices.Contains(said, line) })
		w.details(details...)
		said = append(said, details...)
	}
}

func (w *textWriter) group(group rowGroup) {
	w.newParagraph = true
	for _, row := range group.listed {
		w.row(row)
		w.details(row.Figures(), row.ownChanges())
		if row.Verdict == Improved {
			w.details(row.Note)
		}
	}
	if group.more > 0 {
		w.line("", fmt.Sprintf("%s: %s, which --all lists", group.listed[0].status(), display.Counted(group.more, "more row")))
	}
	if count := len(group.listed) + group.more; count > 1 && group.note != "" {
		w.details(fmt.Sprintf("for these %s rows: %s", display.Count(count), group.note))
	} else {
		w.details(group.note)
	}
}

// tables writes a table for each package and unit, with the notes of its unchanged rows.
func (w *textWriter) tables(all []Row) {
	for _, inPackage := range grouped(all, func(row Row) string { return row.Package }) {
		if pkg := inPackage[0].Package; pkg != "" {
			w.newParagraph = true
			w.line("", "pkg: "+pkg)
		}
		for _, rows := range grouped(inPackage, func(row Row) string { return row.Unit }) {
			w.WriteString("\n" + unitTable(rows))
			w.newParagraph = false
			for _, row := range rows {
				if row.Verdict == Unchanged && row.Note != "" && !row.SameCode {
					w.details(row.Benchmark + ": " + strings.TrimSpace(row.Note))
				}
			}
		}
	}
}
