package solvers

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/growth"
)

// Text writes the surveys of one game: the verdicts in sentences, and then the evidence in tables.
// With bySize, it adds each solver's samples.
func Text(game impl.Game, surveys []Survey, bySize bool) string {
	title := game.Name
	if game.SizeName != "n" {
		title += fmt.Sprintf(" (n is %s)", game.SizeName)
	}
	sections := []string{title + "\n" + display.Wrap(indent, counting)}
	if game.Lesson.Teaches != "" {
		sections[0] += display.Wrap(indent, game.Lesson.Teaches)
	}
	for _, s := range surveys {
		sections = append(sections, s.verdicts())
	}
	sections = append(sections, statesTable(surveys))
	if surveys[0].Memory != nil {
		sections = append(sections, memoryTable(surveys), timeTable(game, surveys))
	}
	var breaches string
	for _, s := range surveys {
		if bySize && len(s.Samples) > 0 {
			sections = append(sections, s.samplesTable())
		}
		if s.States.Verdict == growth.Broken && s.States.Bound == s.States.bound.String() {
			breaches += display.Hang(indent, indent+indent, s.breach())
		}
	}
	return strings.TrimRight(strings.Join(append(sections, breaches), "\n"), "\n") + "\n"
}

const (
	indent   = "  "
	counting = "Work is counted in states: the positions or subproblems that a solver works out. " +
		"One that it looks up in a memo is not counted again. The count is exact, and no clock is involved."
)

// verdicts returns the findings on work and on memory.
func (s Survey) verdicts() string {
	text := indent + display.Printable(s.Impl) + "\n"
	write := func(label string, c Check) {
		findings := slices.Clone(c.Findings)
		switch {
		case len(s.Samples) == 0:
			findings = []string{"Nothing was decided: it takes no size within the limits."}
		case label == "work" && !slices.ContainsFunc(s.Samples, func(sample Sample) bool { return sample.States > 0 }):
			findings = []string{"Nothing was decided: it does not count its states."}
		case c.add != "":
			findings = append(findings, "Raise --time-limit to add "+c.add+".")
		}
		for _, finding := range findings {
			lead := fmt.Sprintf("%s%-8s", indent+indent, label)
			text, label = text+display.Hang(lead, strings.Repeat(" ", len(lead)), finding), ""
		}
	}
	if write("work", s.States); s.Memory != nil {
		write("memory", *s.Memory)
	}
	return text
}

func statesTable(surveys []Survey) string {
	rows := display.NewTable("solver", "states bound", "verdict", "sizes", "last ratio", "grows like")
	for _, s := range surveys {
		cells := s.States.cells(s.Impl)
		if last := len(s.Samples) - 1; s.States.Fit != nil {
			sizes := fmt.Sprintf("%d–%s", s.Samples[0].Size, display.Count(s.Samples[last].Size))
			cells = append(cells, sizes, s.ratio(last, min(4, last))+" at "+s.ratioStep(), s.States.class.Name("n"))
		}
		rows.Add(cells...)
	}
	return rows.Text(indent)
}

func (c Check) cells(solver string) []string {
	if c.Bound == "" {
		return []string{solver, "none", "-"}
	}
	return []string{solver, c.Bound, string(c.Verdict)}
}

// everySize reports whether the sizes rise by steps, and not by factors.
func (s Survey) everySize() bool { return s.Samples[len(s.Samples)-1].Size <= largestSteep }

// ratio returns the mean growth of the states up to sample i, for each step or each doubling of the
// size. An even number of samples back compares odd with odd and even with even.
func (s Survey) ratio(i, back int) string {
	if i < back || s.Samples[i].States == 0 || s.Samples[i-back].States == 0 {
		return ""
	}
	from, to := s.Samples[i-back], s.Samples[i]
	steps := math.Log2(float64(to.Size) / float64(from.Size))
	if s.everySize() {
		steps = float64(to.Size - from.Size)
	}
	return display.Ratio(math.Pow(float64(to.States)/float64(from.States), 1/steps))
}

func (s Survey) ratioStep() string {
	if s.everySize() {
		return "n+1"
	}
	return "2n"
}

func memoryTable(surveys []Survey) string {
	rows := display.NewTable("solver", "memory bound", "verdict", "grows like", "at size", "peak in use", "depth").AlignRight(4, 5, 6)
	for _, s := range surveys {
		cells := append(s.Memory.cells(s.Impl), "")
		if s.Memory.Fit != nil {
			cells[3] = s.Memory.class.Name("n")
		}
		if len(s.Samples) > 0 {
			last := s.Samples[len(s.Samples)-1]
			cells = append(cells, display.Count(last.Size), display.Bytes(float64(last.Bytes)), display.Count(last.Depth))
		}
		rows.Add(cells...)
	}
	return rows.Text(indent)
}

func timeTable(game impl.Game, surveys []Survey) string {
	rows := display.NewTable("solver", "time bound", "steps per state", "largest in a second", "in a minute")
	for _, s := range surveys {
		solver, _ := game.FindSolver(s.Impl)
		declared, _ := boundsOf(solver) // the survey has read them
		cells := []string{s.Impl, "none", "-"}
		if declared.time != nil {
			cells[1], cells[2] = declared.time.String(), declared.perState().String()
		}
		for _, reach := range s.Reach {
			cells = append(cells, reach.String())
		}
		rows.Add(cells...)
	}
	return rows.Text(indent)
}

// String writes the size and how it was found: "27 measured", "32 extrapolated (memory)".
func (r Reach) String() string {
	size, how := display.ShortCount(float64(r.Size)), "extrapolated"
	if r.Measured {
		how = "measured"
	}
	switch r.Limit {
	case ByNothing:
		size = "any size,"
	case ByMemory:
		how += " (memory)"
	case BySolver:
		how += " (limit)"
	}
	return size + " " + how
}

// quotient returns the states of a sample divided by the bound.
func (s Survey) quotient(sample Sample) float64 {
	return math.Exp(math.Log(float64(sample.States)) - s.States.bound.Log(sample.Size))
}

func (s Survey) samplesTable() string {
	header := []string{"n", s.Impl + " on", "states", "ratio at " + s.ratioStep(), "÷ " + s.States.bound.String()}
	if s.Memory != nil {
		header = append(header, "peak in use", "depth", "time")
	}
	rows := display.NewTable(header...).AlignRight(0, 2, 3, 4, 5, 6, 7)
	for i, sample := range s.Samples {
		cells := []string{display.Count(sample.Size), fmt.Sprintf("%s (%s)", sample.Input, sample.Kind),
			display.Count(sample.States), s.ratio(i, 2), display.ShortCount(s.quotient(sample)),
			display.Bytes(float64(sample.Bytes)), display.Count(sample.Depth), display.Seconds(sample.Seconds)}
		if sample.States == 0 {
			cells[2], cells[4] = "", ""
		}
		rows.Add(cells[:len(header)]...)
	}
	return rows.Text(indent)
}

// breach returns the figures behind a broken bound on states.
func (s Survey) breach() string {
	var quotients, sizes []string
	for i := len(s.Samples) - 1; i >= 0 && len(sizes) < 4; i -= 2 {
		quotients = slices.Insert(quotients, 0, display.ShortCount(s.quotient(s.Samples[i])))
		sizes = slices.Insert(sizes, 0, fmt.Sprint(s.Samples[i].Size))
	}
	return fmt.Sprintf("%s breaks %s: states ÷ bound rises %s at n = %s",
		s.Impl, s.States.Bound, strings.Join(quotients, " → "), strings.Join(sizes, ", "))
}
