package profile

import (
	"fmt"
	"math"
	"strings"

	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/stacks"
)

// How many functions and lines the text lists. JSON has them all.
const mostFunctions, mostLines = 10, 5

// Report says where one solver's cost lies.
type Report struct {
	Game      string      `json:"game"`
	Impl      string      `json:"impl"`
	Input     string      `json:"input"`
	Mode      Mode        `json:"mode"`
	File      string      `json:"file"`
	Flame     string      `json:"flame"`
	Calls     int         `json:"calls"`
	Total     int64       `json:"total"`
	Functions []Function  `json:"functions"` // the costliest first
	Lines     []Line      `json:"lines"`     // likewise
	Against   *Difference `json:"against,omitempty"`
	Warning   string      `json:"warning,omitempty"`
}

func (m Mode) format(cost float64) string {
	if m == Memory {
		return display.Bytes(cost)
	}
	return display.Seconds(cost / 1e9)
}

func (m Mode) measures() string {
	if m == Memory {
		return "allocated"
	}
	return "of CPU time"
}

func (r Report) oneCall() string {
	own := fmt.Sprintf("One call of %s: %s %s", r.Impl, r.Mode.format(float64(r.Total)/float64(r.Calls)), r.Mode.measures())
	if r.Against == nil {
		return own + "."
	}
	return fmt.Sprintf("%s, against %s for %s.", own, r.Mode.format(r.Against.Old), r.Against.Impl)
}

// finding returns the function that heads the text's last table of functions, and a sentence about it.
func (r Report) finding() (function string, sentences []string) {
	switch {
	case r.Against != nil && len(r.Against.Functions) > 0:
		f := r.Against.Functions[0]
		return f.Name, []string{fmt.Sprintf("The largest difference is in %s itself: %s in one call of %s, against %s for %s.",
			shortName(f.Name), r.Mode.format(f.New), r.Impl, r.Mode.format(f.Old), r.Against.Impl)}
	case len(r.Functions) > 0:
		f := r.Functions[0]
		return f.Name, []string{fmt.Sprintf("The costliest function is %s, with %.1f%% of the total in itself.",
			shortName(f.Name), 100*float64(f.Flat)/float64(r.Total))}
	}
	return "", nil
}

// Text lists the hottest functions and lines, and the largest differences from the other solver.
func (r Report) Text() string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s %s %s: %s %s in %s\n", r.Game, r.Input, r.Impl,
		r.Mode.format(float64(r.Total)), r.Mode.measures(), display.Counted(r.Calls, "call"))
	share := func(cost int64) string { return fmt.Sprintf("%.1f%%", 100*float64(cost)/float64(r.Total)) }
	if len(r.Functions) > 0 {
		rows := display.NewTable("itself", "share", "with callees", "function").AlignRight(0, 1, 2)
		for _, f := range r.Functions[:min(mostFunctions, len(r.Functions))] {
			rows.Add(r.Mode.format(float64(f.Flat)), share(f.Flat), share(f.Cumulative), shortName(f.Name))
		}
		fmt.Fprintln(&out, rows.Text("  "))
	}
	if len(r.Lines) > 0 {
		rows := display.NewTable("share", "line", "in").AlignRight(0)
		for _, l := range r.Lines[:min(mostLines, len(r.Lines))] {
			rows.Add(share(l.Cost), fmt.Sprintf("%s:%d", l.File, l.Line), shortName(l.Function))
		}
		fmt.Fprintf(&out, "The hottest lines, with the library code that they call:\n%s\n", rows.Text("  "))
	}
	baseline := ""
	if r.Against != nil {
		baseline = "-diff_base " + display.ShellWord(r.Against.File) + " "
		fmt.Fprintf(&out, "%s\n%s\n", r.oneCall(), r.differences())
	}
	fmt.Fprintf(&out, "Flame graph: %s\nThe profile is saved. Open it with: go tool pprof -http=: %s%s\n", display.Printable(r.Flame), baseline, display.ShellWord(r.File))
	return out.String()
}

func (r Report) differences() string {
	if len(r.Against.Functions) == 0 {
		return ""
	}
	rows := display.NewTable("change", r.Against.Impl, r.Impl, "function").AlignRight(0, 1, 2)
	for _, f := range r.Against.Functions[:min(mostFunctions, len(r.Against.Functions))] {
		sign := "+"
		if f.New < f.Old {
			sign = "-"
		}
		rows.Add(sign+r.Mode.format(math.Abs(f.New-f.Old)), r.Mode.format(f.Old), r.Mode.format(f.New), shortName(f.Name))
	}
	return rows.Text("  ")
}

func shortName(function string) string { return fmt.Sprintf("%.66s", stacks.ShortName(function)) }
