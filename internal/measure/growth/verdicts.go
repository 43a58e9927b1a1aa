package growth

import (
	"fmt"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/fit"
)

// introduction says what was counted, and what is special about the game's complexity.
func introduction(game impl.Game) string {
	text := display.Wrap(indent, "Work is counted in states: the positions or subproblems that a solver works out. "+
		"One that it looks up in a memo is not counted again. The count is exact, and no clock is involved.")
	if game.Lesson.Teaches != "" {
		text += display.Wrap(indent, game.Lesson.Teaches)
	}
	return text
}

// verdicts gives the claim, what was measured, and what follows, for work and for memory.
func (s Survey) verdicts() string {
	text := indent + display.Printable(s.Impl) + "\n"
	line := func(label, sentence string) {
		const labelWidth = 8
		lead := fmt.Sprintf("%s%-*s", indent+indent, labelWidth, label)
		text += display.Hang(lead, fmt.Sprintf("%*s", len(lead), ""), sentence)
	}
	if s.States.Fit == nil {
		line("work", s.States.claim()+" Nothing was decided: "+s.whyNoFit()+".")
	} else {
		line("work", s.States.claim()+" "+s.States.measured(func(states float64) string { return display.Counted(int64(states), "state") }))
		line("", s.conclusion(s.States, "the work"))
	}
	switch memory := s.Memory; {
	case memory == nil || len(s.Samples) == 0:
	case memory.Fit == nil:
		line("memory", memory.claim()+" Nothing was decided: too few sizes need enough memory to weigh.")
	case memory.byDepth:
		line("memory", memory.claim()+" "+memory.measured(func(depth float64) string { return display.Counted(int64(depth), "call") + " deep" }))
		line("", s.conclusion(*memory, "the depth"))
	default:
		line("memory", memory.claim()+" "+memory.measured(display.Bytes))
		line("", s.conclusion(*memory, "the memory"))
	}
	return text
}

// bound is 1 where there is none.
func (c Check) bound() fit.Bound {
	bound, _ := fit.ParseBound(c.Bound) // a bound reads what it writes
	return bound
}

func (c Check) claim() string {
	if c.Bound == "" {
		return "No bound is declared."
	}
	return "Claim: O(" + c.bound().Pretty() + ")."
}

func (c Check) measured(amount func(float64) string) string {
	first, last := c.points[0], c.points[len(c.points)-1]
	return fmt.Sprintf("Measured: %s at n = %s, and %s at n = %s.",
		amount(first.Count), display.Count(first.Size), amount(last.Count), display.Count(last.Size))
}

func (s Survey) conclusion(c Check, what string) string {
	step := s.lastStep(c)
	if c.Bound != "" {
		step.ByOne = c.bound().Explosive() || step.ByOne && c.Verdict == fit.Broken && c.Fit.Best.Class != fit.Polynomial
	}
	if c.Bound == "" {
		return fmt.Sprintf("The closest curve is %s: %s.", c.Fit, step.Effect(what))
	}
	return fmt.Sprintf("It %s: %s.", c.Verdict.Plain(), step.Against(what, c.bound(), c.Verdict))
}

// lastStep spans the last four sizes of a check that has a fit. An even number compares odd with
// odd and even with even. It prefers the last worst case, as inputs that are merely hard scatter.
func (s Survey) lastStep(c Check) fit.Step {
	const back = 4
	last := len(c.points) - 1
	for last > back && c.points[last].AtLeast {
		last--
	}
	return fit.Step{From: c.points[last-back], To: c.points[last], ByOne: s.everySize()}
}
