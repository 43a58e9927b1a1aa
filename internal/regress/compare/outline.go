package compare

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/base/display"
)

// A short report fits on a screen unless many benchmarks regressed, since it lists all of those.
const (
	mostExplained = 5 // regressed benchmarks with all their causes; the others get the first
	mostListed    = 5 // items of any other list
)

// outline is what a report says, in the order in which a reviewer needs it. Text and Markdown both
// follow it.
type outline struct {
	name        func(ID) string
	regressions []Row // by cause and by benchmark, the worst first
	undecided   []rowGroup
	notJudged   []string // a line for each reason
	accepted    []rowGroup
	improved    rowGroup
	remarks     []string // a line each
}

// causes returns the rows of each regressed benchmark, for each cause.
func (o outline) causes() [][][]Row {
	return grouped(grouped(o.regressions, func(row Row) ID { return row.ID }), func(rows []Row) string { return rows[0].Cause })
}

// causeLine returns the heading for benchmarks with one cause, or "" if they have none.
func causeLine(benchmarks [][]Row) string {
	if benchmarks[0][0].Cause == "" {
		return ""
	}
	return fmt.Sprintf("cause of %s: %s", display.Counted(len(benchmarks), "regressed benchmark"), benchmarks[0][0].Cause)
}

// rowGroup is rows that share a note. Only some may be listed, and more counts the rest.
type rowGroup struct {
	note   string
	listed []Row
	more   int
}

// outline sorts and groups the rows. It cuts long lists short unless full is set.
func (r *Report) outline(full bool) outline {
	most := mostListed
	if full {
		most = len(r.Rows) + len(r.Added) + len(r.Removed) + len(r.Skipped) + len(r.NotJudged) + len(r.NotBenchmarked)
	}
	o := outline{name: r.namer(), regressions: byCause(largestFirst(r.rowsWith(Regressed)))}
	room := most // which the groups of inconclusive rows share; a group that gets none has one line
	for _, rows := range grouped(openFirst(largestFirst(r.rowsWith(Inconclusive))), func(row Row) string { return row.Note }) {
		group := r.shorten(rows[0].Note, rows, room)
		if room -= len(group.listed); len(group.listed) > 0 {
			o.undecided = append(o.undecided, group)
			continue
		}
		example := list(rows, 1, func(row Row) string { return fmt.Sprintf("%s %s %s", o.name(row.ID), row.Unit, row.Delta) })
		o.notJudged = append(o.notJudged, joinParts(": ", string(Inconclusive), example, group.note))
	}
	for _, rows := range grouped(largestFirst(r.acceptedRows()), func(row Row) string { return row.AcceptedBy }) {
		o.accepted = append(o.accepted, r.shorten(rows[0].AcceptedBy, rows, most))
	}
	o.improved = r.shorten("", largestFirst(r.rowsWith(Improved)), most)
	for _, alike := range grouped(r.NotJudged, func(n NotJudged) string { return joinParts("; accepted by ", n.Reason, n.AcceptedBy) }) {
		o.notJudged = append(o.notJudged,
			"not judged: "+list(alike, most, func(n NotJudged) string { return o.name(n.ID) })+": "+
				joinParts("; accepted by ", alike[0].Reason, alike[0].AcceptedBy))
	}
	o.remarks = r.remarks(o.name, most)
	return o
}

// shorten keeps the first rows, and any unsettled one whose whole interval is past its threshold.
func (r *Report) shorten(note string, rows []Row, most int) rowGroup {
	group := rowGroup{note: strings.TrimSpace(note)}
	for i, row := range rows {
		if i < most || row.Verdict == Inconclusive && row.Interval.IsPast(r.thresholdOf(row)) {
			group.listed = append(group.listed, row)
		}
	}
	group.more = len(rows) - len(group.listed)
	return group
}

func (r *Report) remarks(name func(ID) string, most int) []string {
	lines := slices.Clone(r.Remarks)
	add := func(title, items string) {
		if items != "" {
			lines = append(lines, title+": "+items)
		}
	}
	noted := r.rowsWhere(func(row Row) bool { return row.Verdict == Unchanged && row.Unit == benchfile.Time && row.Note != "" })
	for i, rows := range grouped(noted, func(row Row) string { return row.Note }) {
		if i < most {
			add(string(Unchanged), list(rows, most, func(row Row) string { return name(row.ID) })+": "+rows[0].Note)
		}
	}
	edited := grouped(r.rowsWhere(func(row Row) bool { return row.Verdict == Unchanged && len(row.OwnChanges) > 0 }),
		func(row Row) ID { return row.ID })
	add("the benchmark itself was edited", list(edited, most, func(rows []Row) string { return name(rows[0].ID) }))
	add("edited, but run by no selected benchmark", list(r.NotBenchmarked, most, func(place Place) string {
		return fmt.Sprintf("%s (%s:%d)", place.Name, place.File, place.Line)
	}))
	for _, change := range []struct {
		title string
		ids   []ID
	}{{"added", r.Added}, {"removed", r.Removed}} {
		for _, id := range change.ids[:min(most, len(change.ids))] {
			add(change.title, name(id))
		}
		if more := len(change.ids) - most; more > 0 {
			add(change.title, display.Count(more)+" more")
		}
	}
	add("skipped by the settings", list(r.Skipped, most, name))
	if same := len(r.rowsWhere(func(row Row) bool { return row.SameCode })); same > 0 {
		add("same code, so not run", display.Counted(same, "benchmark"))
	}
	return lines
}

// list names the first items, and counts the rest.
func list[Item any](items []Item, most int, name func(Item) string) string {
	var names []string
	for _, item := range items[:min(most, len(items))] {
		names = append(names, name(item))
	}
	if len(items) > most {
		return fmt.Sprintf("%s and %s more", strings.Join(names, ", "), display.Count(len(items)-most))
	}
	return strings.Join(names, ", ")
}

// largestFirst sorts by the size of the change, and keeps each benchmark's rows together. Times come
// first, since a rise from one allocation to two would otherwise outrank most slowdowns.
func largestFirst(rows []Row) []Row {
	benchmarks := grouped(rows, func(row Row) ID { return row.ID })
	size := func(rows []Row) (ofTime, ofAny float64) {
		for _, row := range rows {
			if row.Unit == benchfile.Time {
				ofTime = row.Delta.Size()
			}
			ofAny = max(ofAny, row.Delta.Size())
		}
		return ofTime, ofAny
	}
	slices.SortStableFunc(benchmarks, func(a, b []Row) int {
		timeOfA, anyOfA := size(a)
		timeOfB, anyOfB := size(b)
		return cmp.Or(cmp.Compare(timeOfB, timeOfA), cmp.Compare(anyOfB, anyOfA))
	})
	return slices.Concat(benchmarks...)
}

// byCause groups the benchmarks by the cause of their first row.
func byCause(rows []Row) []Row {
	benchmarks := grouped(rows, func(row Row) ID { return row.ID })
	return slices.Concat(slices.Concat(grouped(benchmarks, func(rows []Row) string { return rows[0].Cause })...)...)
}

// openFirst puts the rows that keep the report from passing first.
func openFirst(rows []Row) []Row {
	return slices.Concat(slices.DeleteFunc(slices.Clone(rows), func(row Row) bool { return !row.NoVerdict }),
		slices.DeleteFunc(rows, func(row Row) bool { return row.NoVerdict }))
}

// namer returns a [Namer] for all the benchmarks in the report.
func (r *Report) namer() func(ID) string {
	ids := slices.Concat(r.Added, r.Removed, r.Skipped)
	for _, row := range r.Rows {
		ids = append(ids, row.ID)
	}
	for _, benchmark := range r.NotJudged {
		ids = append(ids, benchmark.ID)
	}
	return Namer(ids)
}

// Namer returns a function that names the benchmarks, with their packages only if those differ.
func Namer(ids []ID) func(ID) string {
	if slices.ContainsFunc(ids, func(id ID) bool { return id.Package != ids[0].Package }) {
		return ID.Qualified
	}
	return func(id ID) string { return id.Benchmark }
}

func (r *Report) countsLine() string {
	return fmt.Sprintf("%s (threshold %g%%)", cmp.Or(r.summary(), "no rows"), r.Threshold)
}
