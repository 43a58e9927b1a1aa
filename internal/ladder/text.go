package ladder

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/base/display"
)

// mostColumns is the number of versions whose comparison still fits side by side in a terminal.
const mostColumns = 3

// Text returns the tables, and then the summary between the caller's opening and closing sentences.
func (r *Report) Text(opening, closing []string) string {
	return blocksText(append(r.tables(), r.summary(opening, closing)...))
}

// tables returns the times of each ladder, and benchstat's comparison of them.
func (r *Report) tables() (blocks []block) {
	var minor []string
	for _, l := range r.Ladders {
		switch {
		case r.isMinor(l):
			minor = append(minor, l.briefTimes()...)
		case len(l.Versions) <= mostColumns:
			blocks = append(blocks, block{Heading: l.Name + ": as benchstat compares them" + l.dashNote(), Table: l.benchstatOfVersions()})
		default:
			blocks = append(blocks, block{Heading: l.Name + ": the median time of one call" + l.dashNote(), Table: l.timesTable()})
			if steps := l.benchstatOfSteps(benchfile.Time, inputsShown); len(steps.Rows) > 0 {
				blocks = append(blocks, block{Heading: l.Name + ": each step as benchstat compares it, on its slowest inputs", Table: steps})
			}
		}
	}
	if len(minor) > 0 {
		last := &blocks[len(blocks)-1]
		last.Sentences = []string{"Also timed: " + strings.Join(minor, ", ") + "."}
	}
	return blocks
}

// isMinor reports whether a ladder gets only a mention in the text, beside others that compare versions.
func (r *Report) isMinor(l Ladder) bool {
	isMajor := func(l Ladder) bool { return len(l.Versions) > 1 && !l.extra }
	return !isMajor(l) && slices.ContainsFunc(r.Ladders, isMajor)
}

func (l Ladder) briefTimes() (times []string) {
	for _, in := range l.inputs() {
		for _, timing := range in.Timings {
			times = append(times, strings.TrimSuffix(timing.Version+" on "+in.Name, " on ")+" "+timing.time())
		}
	}
	return times
}

func (l Ladder) dashNote() string {
	if slices.ContainsFunc(l.inputs(), func(in Input) bool { return len(in.Timings) < len(l.Versions) }) {
		return " (- means not timed)"
	}
	return ""
}

// timesTable has a row for each input and a column for each version.
func (l Ladder) timesTable() *display.Table {
	return gridOf(l.inputs(), l.Versions, Timing.time)
}

func gridOf(inputs []Input, versions []string, figure func(Timing) string) *display.Table {
	rows := display.NewTable(append([]string{"input"}, versions...)...)
	for _, in := range inputs {
		cells := []string{in.label()}
		for _, version := range versions {
			cells = append(cells, in.cell(version, figure))
		}
		rows.Add(cells...)
	}
	return rows.AlignRightFrom(1)
}

// cell returns a figure of a version on this input, or a dash if it did not run.
func (in Input) cell(version string, figure func(Timing) string) string {
	if timing, ran := in.timing(version); ran {
		return figure(timing)
	}
	return "-"
}

func (t Timing) time() string { return display.Seconds(t.seconds()) }

// Markdown returns the summary alone, for the page of a CI job.
func (r *Report) Markdown(opening, closing []string) string {
	return blocksMarkdown(r.summary(opening, closing))
}

// summary returns what a person can act on.
func (r *Report) summary(opening, closing []string) []block {
	var blocks []block
	if len(opening) > 0 {
		blocks = append(blocks, block{Heading: "Summary", Sentences: opening})
	}
	for _, l := range r.Ladders {
		if r.isMinor(l) {
			continue
		}
		if len(l.Versions) > mostColumns {
			blocks = append(blocks, block{Heading: l.Name + ": what each step gains", Table: l.stepsTable()})
		}
		if len(l.Versions) > 1 {
			blocks = append(blocks, block{Heading: l.Name + ": which is fastest", Table: l.leadsTable(), Sentences: l.crossoverSentences()})
		}
		if rows := l.growthTable(); len(rows.Rows) > 0 {
			blocks = append(blocks, block{Heading: l.Name + ": how each grows", Table: rows})
		}
	}
	if sentences := slices.Concat(r.Caveats, closing); len(sentences) > 0 {
		blocks = append(blocks, block{Sentences: sentences})
	}
	return blocks
}

// stepsTable shows each step on the input that is slowest for its lower version.
func (l Ladder) stepsTable() *display.Table {
	rows := display.NewTable("step", "speed-up", "verdict", "on", "from", "to")
	for _, s := range l.steps() {
		p := s.pairs[len(s.pairs)-1]
		change := compareTimes(p.from.times(), p.to.times())
		rows.Add(s.from+" → "+s.to, display.Ratio(change.speedup), string(change.outcome), p.input.label(),
			p.from.time(), p.to.time())
	}
	return rows.AlignRight(1, 4, 5)
}

func (l Ladder) leadsTable() *display.Table {
	rows := display.NewTable("on", "fastest", "by how much")
	for _, s := range l.Series {
		for _, lead := range s.Leads {
			rows.Add(s.describeInputs(lead), english.WordSeries(lead.Versions, "or"), lead.margin())
		}
	}
	return rows
}

func (s Series) describeInputs(lead Lead) string {
	const named = 2
	switch {
	case s.sized() && lead.From == lead.To:
		return s.prefix() + "n = " + display.Count(lead.From)
	case s.sized():
		return s.prefix() + "n = " + display.Count(lead.From) + " to " + display.Count(lead.To)
	case len(lead.Inputs) > named:
		return fmt.Sprintf("%s and %d more", lead.Inputs[0], len(lead.Inputs)-1)
	}
	return Input{Name: strings.Join(lead.Inputs, ", ")}.label()
}

// prefix tells a series from the others of its ladder, at the start of a cell or a sentence.
func (s Series) prefix() string {
	if family := strings.Trim(strings.NewReplacer("n"+sizeMark, "", sizeMark, "n").Replace(s.family()), "-_"); family != "" && family != "n" {
		return family + ", "
	}
	return ""
}

// margin says how far the fastest version is ahead, or why no one version is.
func (lead Lead) margin() string {
	switch lead.Standing {
	case Alone:
		return "the only one timed"
	case Level:
		return fmt.Sprintf("within %d%% of each other", threshold)
	case Undecided:
		return "not told apart"
	}
	text, next := display.Ratio(lead.LeastSpeedup), "the next"
	if most := display.Ratio(lead.MostSpeedup); most != text && lead.shrinks {
		text = most + " down to " + text
	} else if most != text {
		text += " to " + most
	}
	if len(lead.Next) == 1 {
		next = lead.Next[0]
	}
	if text += " as fast as " + next; lead.Standing == Unconfirmed {
		return text + ", unconfirmed"
	}
	return text
}

func (l Ladder) crossoverSentences() (sentences []string) {
	for _, s := range l.Series {
		for _, c := range s.Crossovers {
			if prefix := s.prefix(); prefix != "" {
				sentences = append(sentences, "On "+prefix+c.sentence())
			} else {
				sentences = append(sentences, c.sentence())
			}
		}
	}
	return sentences
}

func (c Crossover) sentence() string {
	verb := "overtakes"
	if !c.Confirmed {
		verb = "seems to overtake"
	}
	return fmt.Sprintf("%s %s %s at about n = %s, between %s and %s.", c.Faster, verb, c.Slower,
		display.Count(c.roughEstimate()), display.Count(c.Below), display.Count(c.Above))
}

// roughEstimate rounds to two digits, which is as far as an interpolation can be trusted.
func (c Crossover) roughEstimate() int64 {
	scale := math.Pow10(max(0, int(math.Log10(float64(c.Estimate)))-1))
	return min(max(int64(math.Round(float64(c.Estimate)/scale)*scale), c.Below), c.Above)
}

// growthTable gives each version's growth, and its time and allocations at the largest size it reached.
func (l Ladder) growthTable() *display.Table {
	rows := display.NewTable("version", "grows as", "at n", "time", "allocates")
	hasMemory := false
	for _, s := range l.Series {
		prefix := s.prefix()
		if len(l.Series) == 1 || !l.Series[1].sized() {
			prefix = ""
		}
		for _, g := range s.Growth {
			rows.Add(prefix+g.Version, g.words(), display.Count(g.To), g.last.time(), g.last.memory())
			hasMemory = hasMemory || g.last.Bytes != nil
		}
	}
	if !hasMemory {
		rows.Header = rows.Header[:4]
		for i := range rows.Rows {
			rows.Rows[i] = rows.Rows[i][:4]
		}
	}
	return rows.AlignRight(2, 3)
}

// memory says what one call allocates, or is empty if that was not measured.
func (t Timing) memory() string {
	switch {
	case t.Bytes == nil:
		return ""
	case *t.Bytes == 0:
		return "nothing"
	case t.Allocs == nil:
		return display.Bytes(*t.Bytes)
	}
	return display.Bytes(*t.Bytes) + " in " + display.Counted(int64(math.Round(*t.Allocs)), "allocation")
}
