package judge

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/solvebench/bench"
	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/ladder"
	"example.com/solvebench/internal/ladder/verification"
	"example.com/solvebench/internal/problem/input"
)

// printableLines escapes the control characters in a solution's or a compiler's text, but keeps its
// line breaks. Each further line starts with indent.
func printableLines(indent, text string) string {
	lines := strings.Split(strings.ReplaceAll(text, "\t", "    "), "\n")
	for i, line := range lines {
		lines[i] = display.Printable(line)
	}
	return strings.Join(lines, "\n"+indent)
}

// page collects the text about one solution.
type page struct{ strings.Builder }

// A fact is a label and its text, under the verdict.
const factIndent, factLabel = "              ", "  %-12s"

func (p *page) fact(label, text string) {
	p.WriteString(display.Hang(fmt.Sprintf(factLabel, label+":"), factIndent, display.Printable(text)))
}

// verbatimFact is [page.fact] for a text whose lines must stay as they are.
func (p *page) verbatimFact(label, text string) {
	fmt.Fprintf(p, factLabel+"%s\n", label+":", printableLines(factIndent, text))
}

func (p *page) paragraph(format string, args ...any) {
	p.WriteString(display.Wrap("", fmt.Sprintf(format, args...)))
}

// text returns a result in full, with the verdict alone on the first line. It is empty for a solution
// that was not judged, since [Report.Outcome] gives the reason.
func (r Result) text() string {
	const shownLines = 40
	p := &page{}
	fmt.Fprintln(p, r.Verdict.words())
	switch {
	case r.Verdict == NotJudged:
		return ""
	case r.Failure != nil:
		p.failure(r)
	case r.Calls == nil:
		p.layers(r)
	}
	for _, call := range r.Calls {
		p.fact("input", input.Brief(r.Game, call.Input))
		p.fact("answer", fmt.Sprintf("%s, in %s", call.Answer, display.Seconds(call.Elapsed.Seconds())))
	}
	if printed := strings.TrimRight(r.Printed, "\n"); printed != "" {
		lines := strings.Split(printed, "\n")
		if len(lines) > shownLines {
			lines = append([]string{"…"}, lines[len(lines)-shownLines:]...)
		}
		p.verbatimFact("printed", strings.Join(lines, "\n"))
	}
	if r.Replay != "" {
		p.verbatimFact("replay", r.Replay)
	}
	if r.Timings != nil {
		p.times(r.Timings)
	}
	if r.Timings != nil || r.Growth != nil || r.Claim != nil {
		p.growth(r)
	}
	return p.String()
}

func (p *page) failure(r Result) {
	const shownCalls = 8
	example := r.counterexample()
	if earlier := len(example.Before) - shownCalls; earlier > 0 {
		p.fact(input.AfterLabel, display.Counted(earlier, "call")+", which --json lists, and then")
		example.Before = example.Before[earlier:]
	}
	for _, fact := range example.Facts() {
		switch {
		case fact.Label == input.CauseLabel:
			p.verbatimFact(fact.Label, fact.Text)
		case fact.Label == input.InputLabel && fact.Text != input.Format(r.Game, example.Input):
			p.fact(fact.Label, fact.Text+"; --json has all of it")
		default:
			p.fact(fact.Label, fact.Text)
		}
	}
	switch r.Verdict {
	case TooSlow:
		size := func(in impl.Input) string { return r.Game.SizeName + " = " + display.Count(r.Game.Size(in)) }
		text := "at " + size(r.Failure.Input)
		if r.slowByShape() {
			text += fmt.Sprintf(", although it answered another input with %s in %s, so the values matter too",
				size(r.Largest.Input), display.Seconds(r.Largest.Elapsed.Seconds()))
		} else if r.Largest != nil {
			text += fmt.Sprintf("; the largest that it answered, %s, took %s", size(r.Largest.Input), display.Seconds(r.Largest.Elapsed.Seconds()))
		}
		p.fact("gave out", text)
	case StateKept:
		p.fact("hint", "the input passes in a fresh process. Each case gets a new instance, but globals, "+
			"statics, class attributes and default arguments live on")
	}
}

// counterexample describes the failure without naming our own solvers, which the user never ran.
func (r Result) counterexample() input.Counterexample {
	example := verification.Counterexample(r.Game, r.Failure)
	example.Witness, example.Cause = "", nil
	if cause := r.cause(); cause != "" {
		example.Cause = errors.New(cause)
	}
	return example
}

// cause returns the error behind the verdict, or "" if there is none, as for a wrong answer.
func (r Result) cause() string {
	switch {
	case r.Err != nil:
		return r.Err.Error()
	case r.Fault != nil:
		return r.Fault.Error()
	case r.Failure != nil && r.Failure.Got == nil && r.Failure.Err != nil:
		return r.Failure.Err.Error()
	}
	return ""
}

// layers lists what an accepted solution was checked on.
func (p *page) layers(r Result) {
	whose := "LeetCode's"
	if r.Game.LeetCode.Number == 0 {
		whose = "The problem's"
	}
	fmt.Fprintln(p)
	p.paragraph("It passed %s. %s limits are %s.", display.Counted(r.cases(), "case"), whose, leetCodeLimits(r.Game))
	width := 0
	for _, layer := range r.Layers {
		width = max(width, len(layer.Name))
	}
	for _, layer := range r.Layers {
		if layer.Cases == 0 {
			continue
		}
		coverage := layer.Coverage
		if layer.Skipped > 0 && strings.HasPrefix(layer.Name, "hard") {
			coverage += fmt.Sprintf("; no time for %s more (see --budget)", display.Count(layer.Skipped))
		}
		lead := fmt.Sprintf("  %-*s %7s  ", width, layer.Name, display.Count(layer.Cases))
		fmt.Fprintln(p, strings.TrimRight(display.Hang(lead, strings.Repeat(" ", len(lead)), coverage), " \n"))
	}
}

// times writes the solution's times among those of our solvers.
func (p *page) times(timings []Timing) {
	const own = "yours"
	var inputs []ladder.Input
	for _, timing := range timings {
		in := ladder.Input{Name: timing.Workload}
		for _, rung := range append(slices.Clone(timing.Ours), bench.Rung{Solver: own, Samples: timing.Samples}) {
			if len(rung.Samples) > 0 {
				in.Timings = append(in.Timings, ladder.Timing{Version: rung.Solver, Nanoseconds: 1e9 * medianSeconds(rung.Samples)})
			}
		}
		inputs = append(inputs, in)
	}
	fmt.Fprint(p, "\n", ladder.StandingsText(inputs, own), "Ours are in Go, and are left out where they would take too long.\n")
}

func leetCodeLimits(game impl.Game) string {
	limits := input.Limits(game, game.LeetCode.Limits)
	if game.LeetCode.Promise != "" {
		limits += ", " + game.LeetCode.Promise
	}
	return limits
}
