package verification

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/problem/input"
	"example.com/solvebench/verify"
)

// CoverageText returns, for each game, the cases of each solver in each layer and how far they went.
func (c Checks) CoverageText() string {
	out := new(strings.Builder)
	for _, ofGame := range c.ByGame() {
		above, below := layerHeaders(ofGame)
		rows := display.NewTable(append([]string{"", ""}, above...)...).AlignRight(2, 3, 4, 5, 6, 7, 8)
		rows.Add(append([]string{ofGame[0].Game.Name, "result"}, below...)...)
		for _, check := range ofGame {
			cells := make([]string, 2+len(below))
			cells[0], cells[1] = "  "+check.Solver.Name, check.Status()
			for i, layer := range commonLayers(check) {
				cells[2+i] = display.Count(layer.Cases)
			}
			rows.Add(cells...)
		}
		fmt.Fprint(out, rows.Text(""), describeReach(ofGame), describeThresholds(ofGame))
		for _, note := range ofGame.Notes() {
			fmt.Fprint(out, display.Hang("Note: ", "  ", note+"."))
		}
		fmt.Fprintln(out)
	}
	return out.String()
}

// thresholdsLayer is run only for tuned solvers, so it gets a sentence and not a column.
const thresholdsLayer = "thresholds"

func commonLayers(check Check) []verify.Layer {
	return slices.DeleteFunc(slices.Clone(check.Layers), func(layer verify.Layer) bool { return layer.Name == thresholdsLayer })
}

// layerHeaders names the layers of the check that got furthest. Two lines keep the columns narrow.
func layerHeaders(checks Checks) (above, below []string) {
	furthest := slices.MaxFunc(checks, func(a, b Check) int { return len(a.Layers) - len(b.Layers) })
	for _, layer := range commonLayers(furthest) {
		words := append([]string{""}, strings.Fields(layer.Name)...)
		above, below = append(above, words[len(words)-2]), append(below, words[len(words)-1])
	}
	return above, below
}

func describeThresholds(checks Checks) (text string) {
	for _, check := range checks {
		for _, layer := range check.Layers {
			if layer.Name == thresholdsLayer && layer.Failure == nil {
				text += display.Wrap("", fmt.Sprintf("Thresholds of %s: %s of %s.", check.Solver.Name, display.Counted(layer.Cases, "check"), layer.Coverage))
			}
		}
	}
	return text
}

// describeReach says what the counts cannot: which inputs they were, and what was left out.
func describeReach(checks Checks) string {
	game := checks[0].Game
	rows := display.NewTable("largest "+game.SizeName, "exhaustive", "cross-checked", "held to laws", "on threads").AlignRight(1, 2, 3, 4)
	answers := map[impl.Answer]int{}
	var scope, gaps string
	for _, check := range checks {
		if check.Failure != nil {
			continue
		}
		for answer, count := range check.Answers {
			answers[answer] += count
		}
		reach := check.Reach
		if reach.Enumerated != (impl.Limits{}) {
			scope = input.Limits(game, reach.Enumerated)
		}
		if reach.Exhaustive < reach.Enumerated.MaxSize {
			gaps = " Past its size above, a solver got only those that it takes cheaply."
		}
		rows.Add("  "+check.Solver.Name, shortCount(reach.Exhaustive), shortCount(reach.CrossChecked), shortCount(reach.Laws), shortCount(reach.Threaded))
	}
	if len(checks.Passed()) == 0 {
		return ""
	}
	text := rows.Text("")
	if scope != "" {
		text += display.Wrap("", "Exhaustive: every input that a solver takes with "+scope+"."+gaps)
	}
	return text + "Answers to random inputs: " + answerShares(game, answers) + ".\n"
}

func shortCount(n int64) string {
	if n >= 1e10 {
		return fmt.Sprintf("%.1e", float64(n))
	}
	return display.Count(n)
}

func answerShares(game impl.Game, counts map[impl.Answer]int) string {
	total := 0
	for _, count := range counts {
		total += count
	}
	if total == 0 {
		return "none"
	}
	percent := func(count int) int { return (200*count + total) / (2 * total) }
	if game.Answers == nil {
		most := slices.Max(slices.Collect(maps.Values(counts)))
		return fmt.Sprintf("%s different ones, the commonest %d%%", display.Count(len(counts)), percent(most))
	}
	var shares []string
	for _, answer := range game.Answers {
		shares = append(shares, fmt.Sprintf("%s %d%%", answer, percent(counts[answer])))
	}
	return strings.Join(shares, ", ")
}

// Status is the result of a check, as a word for a table.
func (c Check) Status() string {
	switch {
	case c.Failure != nil && c.Failure.Kind == verify.WrongCase:
		return "stopped"
	case c.Failure != nil:
		return "FAIL"
	case c.Judged == 0:
		return "not checked"
	}
	return "ok"
}

// Scorecard shows, for checks of planted faults, how soon each layer caught each.
func (c Checks) Scorecard() string {
	const widestInput = 12 // a wider one would not fit in 100 columns, and gets a line of its own
	above, below := layerHeaders(c)
	above, below = append([]string{""}, above...), append([]string{"fault"}, below...)
	rows := display.NewTable(append(above, "")...).AlignRight(1, 2, 3, 4, 5, 6, 7)
	rows.Add(append(below, "shrunk input")...)
	for _, ofGame := range c.ByGame() {
		rows.Add(ofGame[0].Game.Name)
		for _, check := range ofGame {
			cells := slices.Repeat([]string{"-"}, len(below))
			cells[0] = "  " + check.Solver.Name
			for i, layer := range commonLayers(check) {
				if layer.Failure != nil {
					cells[1+i] = display.Count(layer.Cases)
				}
			}
			shrunk := "SURVIVED"
			if failure := check.ShortestFailure(); failure != nil {
				shrunk = Counterexample(check.Game, failure).Calls()
			}
			if len(shrunk) > widestInput {
				rows.Add(append(cells, "")...)
				rows.Add("", shrunk)
			} else {
				rows.Add(append(cells, shrunk)...)
			}
		}
	}
	return fmt.Sprintf("Each layer runs alone. A number is how many cases it took to catch the fault; - is a miss.\n\n%s\n", rows.Text(""))
}
