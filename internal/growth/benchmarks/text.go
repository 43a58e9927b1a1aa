package benchmarks

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/growth"
)

// Text writes each series with its findings, and then what was counted.
func (r *Report) Text() string {
	const indent = "  "
	var text strings.Builder
	for i, s := range r.Series {
		if i == 0 || s.Package != r.Series[i-1].Package {
			fmt.Fprintf(&text, "pkg: %s\n\n", s.Package)
		}
		text.WriteString(display.Printable(s.Name) + "\n")
		if len(s.Samples) >= 3 {
			text.WriteString(s.table().Text(indent))
		}
		for _, finding := range s.Findings {
			text.WriteString(display.Wrap(indent, finding))
		}
		text.WriteString("\n")
	}
	if r.Warning != "" {
		text.WriteString(display.Wrap("", r.Warning))
	}
	if len(r.Unsized) > 0 {
		text.WriteString(display.Wrap("", "Left out, as their names do not hold the size: "+someOf(r.Unsized)+"."))
	}
	if slices.ContainsFunc(r.Series, func(s *Series) bool { return s.Measure == growth.BySteps }) {
		text.WriteString(display.Wrap("", "Work is counted in steps: for each function, how often its busiest block runs in one "+
			"operation. Copying, hashing, assembly and _test.go files have no steps, and show only in the time and in profiles."))
	}
	return text.String()
}

func (s *Series) table() *display.Table {
	rows := display.NewTable(s.sizeName(), "steps", "allocated", "time").AlignRight(0, 1, 2, 3)
	for _, sample := range s.Samples {
		size, steps := display.Count(sample.Size), "-"
		if sample.Steps > 0 {
			steps = display.Count(int64(math.Round(sample.Steps)))
		}
		switch {
		case sample.TooSlow:
			rows.Add(size, "not finished within --time-limit")
		case sample.Seconds > 0:
			rows.Add(size, steps, display.Bytes(sample.Bytes), display.Seconds(sample.Seconds))
		default:
			rows.Add(size, "not measured")
		}
	}
	return rows
}

// Tally sorts the series by their verdicts on the claim.
func (r *Report) Tally() growth.Tally {
	tally := growth.Tally{}
	for _, s := range r.Series {
		if s.Verdict != "" {
			tally.Add(fmt.Sprintf("%s (%s)", display.Printable(s.Name), r.Claim), s.Verdict)
		}
	}
	return tally
}

// Measured reports whether any series had enough sizes.
func (r *Report) Measured() bool {
	return slices.ContainsFunc(r.Series, func(s *Series) bool { return s.Measure != "" })
}

func someOf(names []string) string { return display.Printable(display.SomeOf(names)) }
