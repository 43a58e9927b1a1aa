package judge

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/ladder/verification"
	"example.com/solvebench/internal/problem/counterexample"
	"example.com/solvebench/internal/problem/input"
)

// Words is the verdict as people read it.
func (v Verdict) Words() string {
	if v == StateKept {
		return "state kept between calls"
	}
	return strings.ReplaceAll(string(v), "_", " ")
}

// PrintableLines keeps the line breaks of a solution's or a compiler's text, and disarms the rest.
func PrintableLines(indent, text string) string {
	lines := strings.Split(strings.ReplaceAll(text, "\t", "    "), "\n")
	for i, line := range lines {
		lines[i] = display.Printable(line)
	}
	return strings.Join(lines, "\n"+indent)
}

// fields prints labelled facts under a verdict.
type fields struct{ out io.Writer }

const fieldIndent = "              "

func (f fields) lead(name string) string { return fmt.Sprintf("  %-*s", len(fieldIndent)-2, name+":") }

func (f fields) wrapped(name, text string) {
	io.WriteString(f.out, display.Hang(f.lead(name), fieldIndent, display.Printable(text)))
}

func (f fields) verbatim(name, text string) {
	fmt.Fprintln(f.out, f.lead(name)+PrintableLines(fieldIndent, text))
}

// Print writes a result for people. It starts with the verdict, on a line of its own.
func Print(out io.Writer, result Result) {
	game := result.Game
	fmt.Fprintln(out, result.Verdict.Words())
	facts := fields{out}
	switch {
	case result.Failure != nil:
		printFailure(facts, game, result)
	case len(result.Calls) > 0:
		for _, call := range result.Calls {
			facts.wrapped("input", input.Brief(game, call.Input))
			facts.wrapped("answer", fmt.Sprintf("%s, in %s", call.Answer, display.Seconds(call.Elapsed.Seconds())))
		}
	default:
		printLayers(out, game, result)
	}
	if printed := strings.TrimRight(result.Printed, "\n"); printed != "" {
		const shownLines = 40
		lines := strings.Split(printed, "\n")
		if len(lines) > shownLines {
			lines = append([]string{"…"}, lines[len(lines)-shownLines:]...)
		}
		facts.verbatim("printed", strings.Join(lines, "\n"))
	}
	if result.Replay != "" {
		facts.verbatim("replay", result.Replay)
	}
	if result.Placement != nil {
		printPlacement(out, game, result.Placement)
	}
	if result.Placement != nil || result.Growth != nil || result.Claim != nil {
		printGrowth(out, result)
	}
}

func printFailure(facts fields, game impl.Game, result Result) {
	const shownCalls = 8
	example := result.counterexample()
	if earlier := len(example.Before) - shownCalls; earlier > 0 {
		facts.wrapped(counterexample.After, display.Counted(earlier, "call")+", which --json lists, and then")
		example.Before = example.Before[earlier:]
	}
	for _, fact := range example.Facts() {
		switch {
		case fact.Label == counterexample.Cause:
			facts.verbatim(fact.Label, fact.Text)
		case fact.Label == counterexample.Input && fact.Text != input.Format(game, example.Input):
			facts.wrapped(fact.Label, fact.Text+"; --json has all of it")
		default:
			facts.wrapped(fact.Label, fact.Text)
		}
	}
	if result.Verdict == TooSlow {
		facts.wrapped("gave out", gaveOut(game, result))
	}
	if result.Verdict == StateKept {
		facts.wrapped("hint", "the input passes in a fresh process. Each case gets a new instance, but globals, "+
			"statics, class attributes and default arguments live on")
	}
}

// counterexample describes the failure without naming our own solvers, which the user never ran.
func (r Result) counterexample() counterexample.Counterexample {
	example := verification.Counterexample(r.Game, r.Failure)
	example.Witness, example.Cause = "", nil
	if cause := causeOf(r); cause != "" {
		example.Cause = errors.New(cause)
	}
	return example
}

func causeOf(result Result) string {
	switch {
	case result.Err != nil:
		return result.Err.Error()
	case result.Fault != nil:
		return result.Fault.Error()
	case result.Failure != nil && result.Failure.Got == nil && result.Failure.Err != nil:
		return result.Failure.Err.Error()
	}
	return ""
}

func gaveOut(game impl.Game, result Result) string {
	size := func(in impl.Input) string { return game.SizeName + " = " + display.Count(game.Size(in)) }
	text := "at " + size(result.Failure.Input)
	if largest := result.Largest; largest != nil {
		text += fmt.Sprintf("; the largest that it answered, %s, took %s", size(largest.Input), display.Seconds(largest.Elapsed.Seconds()))
	}
	return text
}

func printLayers(out io.Writer, game impl.Game, result Result) {
	io.WriteString(out, "\n"+display.Wrap("", fmt.Sprintf("It passed %s. %s limits are %s.",
		display.Counted(result.Cases(), "case"), whoseLimits(game), leetCodeLimits(game))))
	width := 0
	for _, layer := range result.Layers {
		width = max(width, len(layer.Name))
	}
	for _, layer := range result.Layers {
		if layer.Cases == 0 {
			continue
		}
		coverage := layer.Coverage
		if layer.Skipped > 0 && strings.HasPrefix(layer.Name, "hard") {
			coverage += fmt.Sprintf("; no time for %s more (see --budget)", display.Count(layer.Skipped))
		}
		lead := fmt.Sprintf("  %-*s %7s  ", width, layer.Name, display.Count(layer.Cases))
		fmt.Fprintln(out, strings.TrimRight(display.Hang(lead, strings.Repeat(" ", len(lead)), coverage), " \n"))
	}
}

// printPlacement lists the solvers from the slowest on the last workload to the fastest.
func printPlacement(out io.Writer, game impl.Game, placement *Placement) {
	type row struct {
		cells []string
		last  float64
	}
	header, ladder := []string{"time of a call"}, make([]row, len(placement.Timings[0].Ours)+1)
	var figures []int
	for column, timing := range placement.Timings {
		header, figures = append(header, timing.ID), append(figures, column+1)
		for i, rung := range append(slices.Clone(timing.Ours), timing.Solution) {
			if column == 0 {
				ladder[i].cells = []string{"  " + rung.Solver}
			}
			cell := "-"
			if ladder[i].last = Seconds(rung); ladder[i].last > 0 {
				cell = display.Seconds(ladder[i].last)
			}
			ladder[i].cells = append(ladder[i].cells, cell)
		}
	}
	ladder[len(ladder)-1].cells[0] = "> yours"
	const leftOut = 1e9
	slices.SortStableFunc(ladder, func(a, b row) int { return cmp.Compare(cmp.Or(b.last, leftOut), cmp.Or(a.last, leftOut)) })
	rows := display.NewTable(header...).AlignRight(figures...)
	for _, rung := range ladder {
		rows.Add(rung.cells...)
	}
	fmt.Fprint(out, "\n", rows.Text(""), "Ours are in Go")
	if ladder[0].last == 0 {
		fmt.Fprint(out, "; a dash marks one that would take too long")
	}
	fmt.Fprintln(out, ".")
}

func leetCodeLimits(game impl.Game) string {
	limits := input.Limits(game, game.LeetCode.Limits)
	if game.LeetCode.Promise != "" {
		limits += ", " + game.LeetCode.Promise
	}
	return limits
}

func whoseLimits(game impl.Game) string {
	if game.LeetCode.Number == 0 {
		return "The problem's"
	}
	return "LeetCode's"
}
