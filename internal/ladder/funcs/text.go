package funcs

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize/english"

	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/ladder"
)

// Text returns the result for people.
func (r *Result) Text() string {
	var text string
	switch r.Verdict {
	case ladder.Differ:
		text = r.Counterexample.text(r.title)
	case ladder.NoVerdict:
		text = "No verdict. " + r.Reason + "\n"
		if reason, code, found := strings.Cut(text, "\n"); found && !strings.Contains(reason, "  ") { // wrapping would change a literal
			text = paragraph(reason) + code
		}
	default:
		sentences := r.reach()
		text = paragraph(sentences[0])
		for _, sentence := range sentences[1:] {
			text += display.Hang("  ", "    ", sentence)
		}
	}
	for _, note := range r.Notes {
		text += paragraph("Note: " + note)
	}
	if len(r.Ladders) > 0 {
		text += "\n" + paragraph(r.Timed) + "\n" + r.report.Text(nil, nil)
	}
	return text
}

func paragraph(text string) string { return display.Wrap("", text) }

// reach returns a sentence on the inputs, and one on each version.
func (r *Result) reach() []string {
	first := fmt.Sprintf("%s agree on %s", r.title, display.Counted(r.Inputs, "input"))
	if r.Fuzzed > 0 {
		first += fmt.Sprintf(", and in %s runs of the fuzzer", display.Count(r.Fuzzed))
	}
	if first += "."; r.Refused > 0 {
		first += fmt.Sprintf(" On %s of the inputs they all return an error or panic.", display.Count(r.Refused))
	}
	sentences := []string{first}
	for _, v := range r.Versions {
		sentences = append(sentences, v.Name+": "+v.reach())
	}
	return sentences
}

// reach says how far the version was compared, and what never ran.
func (v Version) reach() string {
	var limits []string
	if v.Size > 0 {
		limits = append(limits, "size "+display.Count(v.Size))
	}
	if v.Bits > 0 {
		limits = append(limits, fmt.Sprintf("%d-bit integers", v.Bits))
	}
	text := ""
	if len(limits) > 0 {
		text = "compared up to " + strings.Join(limits, " and ")
		if v.TooSlow {
			text += ", where it grew too slow"
		}
		text += "; "
	}
	switch c := v.Coverage; {
	case c == nil:
		return text + "its coverage is not measured."
	case c.Ran == c.Statements:
		text += "every line ran"
	default:
		text += fmt.Sprintf("%d of %d statements ran, but not %s", c.Ran, c.Statements, some(c.NeverRan))
	}
	if v.Coverage.Assembly {
		text += "; its assembly is not measured"
	}
	return text + "."
}

// some lists the first places, each file's name once.
func some(places []string) string {
	const most = 12
	var items []string
	previous := ""
	for _, place := range places[:min(most, len(places))] {
		at := strings.LastIndex(place, ":")
		if file := place[:at]; file == previous {
			place = place[at+1:]
		} else {
			previous = file
		}
		items = append(items, place)
	}
	if len(places) > most {
		items = append(items, fmt.Sprintf("%d more places (see --json)", len(places)-most))
	}
	return english.WordSeries(items, "and")
}

// text shows the input, and what each version did with it.
func (c *Counterexample) text(title string) string {
	const mostBefore = 8
	if !strings.HasSuffix(title, "(head)") {
		title = english.WordSeries(c.Versions[:], "and")
	}
	rows := display.NewTable("", "") // the header is the empty line above the rows
	if skipped := len(c.Before) - mostBefore; skipped > 0 {
		rows.Add("after", fmt.Sprintf("%d calls (see --json), and", skipped))
	}
	for _, args := range c.Before[max(0, len(c.Before)-mostBefore):] {
		rows.Add("after a call with", shorten(argumentList(args)))
	}
	rows.Add("arguments", shorten(argumentList(c.Args)))
	for _, o := range c.Outcomes {
		rows.Add(o.Version, shorten(o.text()))
	}
	text := paragraph(fmt.Sprintf("%s differ: %s.", title, c.Difference)) + rows.Text("  ") + "\n"
	if c.besideErrors {
		text += paragraph("Both return an error. If the other results then do not count, say so with --equal, " +
			"whose function can take all results of both: func(a T, errA error, b T, errB error) bool.")
	}
	return text + "Nothing was timed. To find this input again, run with " + c.Replay + "\n"
}

func (o Outcome) text() string {
	var parts []string
	switch {
	case o.Failure != "":
		return o.Failure
	case len(o.Results) > 0:
		parts = append(parts, "returns "+strings.Join(o.Results, ", "))
	case o.Args == nil:
		parts = append(parts, "leaves the arguments as they were")
	}
	if o.Args != nil {
		parts = append(parts, "leaves "+argumentList(o.Args))
	}
	if o.Overwrote {
		parts = append(parts, "changes what it returned before")
	}
	return strings.Join(parts, ", and ")
}

func argumentList(literals []string) string { return "(" + strings.Join(literals, ", ") + ")" }

// shorten keeps the ends of a very long literal.
func shorten(text string) string {
	const kept = 1000
	if runes := []rune(text); len(runes) > 3*kept {
		return fmt.Sprintf("%s … (%s more characters; see --json) … %s",
			string(runes[:kept]), display.Count(len(runes)-2*kept), string(runes[len(runes)-kept:]))
	}
	return text
}
