//go:build !mutation

package main

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"example.com/solvebench/internal/base/display"
)

type outcome int

const (
	notRun      outcome = iota // no call of a solver runs its function
	killed                     // verify fails, or the process crashes
	stalled                    // a call in verify makes no end, which kills it too
	survived                   // verify passes, but a further call has another result
	otherStates                // only a count of states differs
	unchanged                  // no further call shows a difference
	outcomes
)

type results struct {
	files    []*source
	possible int // before the sample was drawn
	calls    map[string]int
}

func count(files ...*source) (counts [outcomes]int) {
	for _, file := range files {
		for _, m := range file.mutants() {
			counts[m.outcome]++
		}
	}
	return counts
}

func (s *source) anyTried() bool { return count(s)[notRun] < len(s.mutants()) }

// score is 1 where no mutant changes a result.
func (r results) score() float64 {
	counts := count(r.files...)
	if counts[survived] == 0 {
		return 1
	}
	dead := float64(counts[killed] + counts[stalled])
	return dead / (dead + float64(counts[survived]))
}

func (r results) print(out io.Writer, verbose bool) {
	if verbose {
		r.list(out, unchanged, "No result changed:")
		r.list(out, otherStates, "Only the count of states changed:")
		r.list(out, stalled, "Stalled:")
	}
	r.list(out, survived, "SURVIVORS, which pass verify but change a result:")
	table := display.NewTable("file", "killed", "stalled", "survived", "other states", "no change").AlignRight(1, 2, 3, 4, 5)
	addRow := func(name string, counts [outcomes]int) {
		cells := []string{name}
		for _, n := range counts[killed:] {
			cells = append(cells, display.Count(n))
		}
		table.Add(cells...)
	}
	var unused []string
	for _, file := range r.files {
		if file.anyTried() {
			addRow(file.path, count(file))
		}
		for _, u := range file.units {
			if len(u.solvers) == 0 && !slices.Contains(unused, u.name) {
				unused = append(unused, u.name)
			}
		}
	}
	total := count(r.files...)
	addRow("all", total)
	fmt.Fprintln(out, table.Text(""))
	if len(unused) > 0 {
		fmt.Fprint(out, display.Wrap("", "Not mutated, since they only estimate or describe, or this processor cannot run them: "+strings.Join(unused, ", ")+"."))
	}
	tried := total[killed] + total[stalled] + total[survived] + total[otherStates] + total[unchanged]
	fmt.Fprintf(out, "Of %s possible mutants, %s were chosen, compiled and tried.\n", display.Count(r.possible), display.Count(tried))
	var calls []string
	for _, solver := range slices.Sorted(maps.Keys(r.calls)) {
		calls = append(calls, display.Count(r.calls[solver])+" of "+solver)
	}
	fmt.Fprint(out, display.Wrap("", "A mutant that passed was compared with the unchanged code on further calls: "+strings.Join(calls, ", ")+"."))
	dead := total[killed] + total[stalled]
	fmt.Fprintf(out, "Score: verify killed %s of the %s that change a result (%.1f%%; %.0f%% is required).\n",
		display.Count(dead), display.Counted(dead+total[survived], "mutant"), 100*r.score(), 100*requiredScore)
}

func (r results) list(out io.Writer, wanted outcome, heading string) {
	if count(r.files...)[wanted] == 0 {
		return
	}
	fmt.Fprintln(out, heading)
	for _, file := range r.files {
		for _, m := range file.mutants() {
			if m.outcome != wanted {
				continue
			}
			fmt.Fprintln(out, " ", m)
			if wanted == survived {
				firstLine, _, _ := strings.Cut(m.detail, "\n")
				fmt.Fprintln(out, "     ", firstLine)
			}
		}
	}
	fmt.Fprintln(out)
}
