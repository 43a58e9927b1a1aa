package listing

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/solvebench/internal/base/display"
)

// Print writes the listing for people, and if asked the idea of each solver.
func (l Listing) Print(out io.Writer, withIdeas bool) {
	for _, game := range l.Games {
		game.print(out, withIdeas)
	}
	fmt.Fprintf(out, "Reach: the largest size whose hard input is estimated to fit in %s and %s.\n",
		display.Seconds(l.limits.Time.Seconds()), display.Bytes(float64(l.limits.Bytes)))
}

func (g Game) print(out io.Writer, withIdeas bool) {
	fmt.Fprintln(out, strings.Join(slices.Compact([]string{g.Name, g.Title}), ": "))
	if g.Summary != "" {
		fmt.Fprint(out, display.Wrap("  ", g.Summary))
	}
	limits := fmt.Sprintf("LeetCode %d has %s.", g.LeetCode.Number, g.LeetCode.Limits)
	if g.LeetCode.Number == 0 {
		limits = fmt.Sprintf("The problem has %s.", g.LeetCode.Limits)
	}
	fmt.Fprint(out, display.Wrap("  ", limits), "\n")
	bounds, ideas := display.NewTable("solver", "time", "states", "space", "reach").AlignRight(4), display.NewTable("solver", "idea")
	for _, solver := range g.Solvers {
		reach := display.Count(solver.MaxSize)
		if solver.MaxSize == sizeCap {
			reach = "over " + reach
		}
		bounds.Add(solver.Name, g.bound(solver.Time), g.bound(solver.States), g.bound(solver.Space), reach)
		ideas.Add(solver.Name, solver.Idea)
	}
	fmt.Fprintln(out, bounds.Text("  "))
	if withIdeas {
		fmt.Fprintln(out, ideas.Text(""))
	}
	var workloads []string
	if len(g.Workloads) > 0 {
		workloads = append(workloads, strings.Join(g.Workloads, ", "))
	}
	if g.workloadForms != "" {
		workloads = append(workloads, "any "+g.workloadForms)
	}
	fmt.Fprint(out, display.Wrap("  ", "Workloads: "+cmp.Or(strings.Join(workloads, "; or "), "none")+"."), "\n")
}

func (g Game) bound(claimed string) string {
	if claimed == "" {
		return "-"
	}
	return "O(" + strings.ReplaceAll(claimed, "n", g.sizeName) + ")"
}
