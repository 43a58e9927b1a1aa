package growth

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/fit"
)

// Text writes the surveys of one game: the verdicts in sentences, and then the evidence in tables.
// With bySize, it adds each solver's samples.
func Text(game impl.Game, surveys []Survey, bySize bool) string {
	title := game.Name
	if game.SizeName != "n" {
		title += fmt.Sprintf(" (n is %s)", game.SizeName)
	}
	sections := []string{title + "\n" + introduction(game)}
	for _, s := range surveys {
		sections = append(sections, s.verdicts())
	}
	sections = append(sections, statesTable(surveys))
	if surveys[0].Memory != nil {
		sections = append(sections, memoryTable(surveys), timeTable(game, surveys))
	}
	var findings string
	for _, s := range surveys {
		if bySize && len(s.Samples) > 0 {
			sections = append(sections, s.samplesTable())
		}
		findings += s.findings()
	}
	if findings != "" {
		sections = append(sections, findings)
	}
	return strings.Join(sections, "\n")
}

const indent = "  "

func statesTable(surveys []Survey) string {
	rows := display.NewTable("solver", "states bound", "verdict", "sizes", "last ratio", "best fit", "runner-up")
	for _, s := range surveys {
		cells := append([]string{s.Impl}, s.States.cells()...)
		if fit := s.States.Fit; fit == nil {
			cells = append(cells, s.whyNoFit())
		} else {
			runnerUp := curveText(fit.RunnerUp)
			if !fit.Decided {
				runnerUp += " *"
			}
			cells = append(cells, s.sizesText(), s.lastRatio(), curveText(fit.Best), runnerUp)
		}
		rows.Add(cells...)
	}
	text := rows.Text(indent)
	if slices.ContainsFunc(surveys, func(s Survey) bool { return s.States.Fit != nil && !s.States.Fit.Decided }) {
		text += indent + "* fits about as well: these sizes cannot decide between the two\n"
	}
	return text
}

func (c Check) cells() []string {
	if c.Bound == "" {
		return []string{"none", "-"}
	}
	return []string{c.Bound, string(c.Verdict)}
}

func (s Survey) whyNoFit() string {
	switch {
	case len(s.Samples) == 0:
		return "it takes no size within the limits"
	case len(statesOf(s.Samples)) == 0:
		return "it does not count its states"
	}
	return "too few sizes within the limits"
}

func (s Survey) sizesText() string {
	return fmt.Sprintf("%d–%s", s.Samples[0].Size, display.Count(s.Samples[len(s.Samples)-1].Size))
}

func curveText(c fit.Curve) string {
	if c.Misfit >= 10 {
		return c.String() + " (far off)"
	}
	return fmt.Sprintf("%v ±%.0f%%", c, 100*c.Misfit)
}

// everySize tells whether the sizes rise by steps, and not by factors.
func (s Survey) everySize() bool { return s.Samples[len(s.Samples)-1].Size <= largestDense }

// ratio is the mean growth of the states up to sample i, for each step or each doubling of the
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

func (s Survey) lastRatio() string {
	return display.Ratio(s.lastStep(s.States).Factor()) + " at " + s.ratioStep()
}

func memoryTable(surveys []Survey) string {
	rows := display.NewTable("solver", "memory bound", "verdict", "best fit", "at size", "peak in use", "depth").AlignRight(4, 5, 6)
	for _, s := range surveys {
		cells := slices.Concat([]string{s.Impl}, s.Memory.cells(), []string{""})
		if s.Memory.Fit != nil {
			cells[3] = s.Memory.Fit.String()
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
		declared, _ := boundsOf(solver, "") // the survey has read them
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

// quotient is the states of a sample divided by the bound.
func (s Survey) quotient(sample Sample) float64 {
	return math.Exp(math.Log(float64(sample.States)) - s.States.bound().Log(sample.Size))
}

func (s Survey) samplesTable() string {
	header := []string{"n", s.Impl + " on", "states", "ratio at " + s.ratioStep(), "÷ " + s.States.bound().String()}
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

// findings backs each verdict that is not a pass with its figures.
func (s Survey) findings() string {
	var text string
	add := func(format string, bound, evidence string) {
		text += display.Hang(indent, indent+indent, fmt.Sprintf(format, s.Impl, bound, evidence))
	}
	if s.States.Verdict == fit.Broken {
		add("%s breaks %s: states ÷ bound rises %s", s.States.Bound, s.lastQuotients())
	}
	if s.States.Verdict == fit.Undecided && s.States.Fit != nil && s.States.Bound != "" {
		add("%s may or may not keep to %s: states ÷ bound is %s", s.States.Bound, s.lastQuotients())
	}
	if s.Memory != nil && s.Memory.Verdict == fit.Broken {
		add("%s breaks %s: its memory grows as %s", s.Memory.Bound, s.Memory.Fit.String())
	}
	return text
}

func (s Survey) lastQuotients() string {
	var quotients, sizes []string
	for i := len(s.Samples) - 1; i >= 0 && len(sizes) < 4; i -= 2 {
		quotients = slices.Insert(quotients, 0, display.ShortCount(s.quotient(s.Samples[i])))
		sizes = slices.Insert(sizes, 0, fmt.Sprint(s.Samples[i].Size))
	}
	return strings.Join(quotients, " → ") + " at n = " + strings.Join(sizes, ", ")
}
