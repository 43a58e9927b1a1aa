package main

import (
	"fmt"
	"slices"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/base/display"
)

// format returns the table, and how many goals are missed if it is held to them.
func format(rows []row, base string, withGoals bool) (text string, missed int) {
	header := []string{"work", base, "working tree", "speed-up", "range", "rounds"}
	if withGoals {
		header = append(header, "must", "aim", "verdict")
	}
	table := display.NewTable(header...).AlignRight(1, 2, 3, 4, 5)
	for _, r := range rows {
		cells := []string{r.work, medianTime(r.seconds[0]), medianTime(r.seconds[1]), "", "", fmt.Sprint(len(r.seconds[1]))}
		if ratios := r.ratios(); len(ratios) > 0 {
			cells[3] = display.Ratio(benchfile.Median(ratios))
			cells[4] = display.Ratio(slices.Min(ratios)) + " to " + display.Ratio(slices.Max(ratios))
		}
		if withGoals {
			verdict := r.verdict()
			if cells = append(cells, goalText(r.must), goalText(r.aim), verdict); verdict == missedGoal {
				missed++
			}
		}
		table.Add(cells...)
	}
	return table.Text("") + "Times are medians. The speed-up is the median of the rounds' ratios.\n", missed
}

func (r row) ratios() (ratios []float64) {
	for round := range min(len(r.seconds[0]), len(r.seconds[1])) {
		ratios = append(ratios, r.seconds[0][round]/r.seconds[1][round])
	}
	return ratios
}

const missedGoal = "MISSED"

func (r row) verdict() string {
	ratios := r.ratios()
	switch {
	case r.beyondRelease && len(r.seconds[1]) > 0:
		return "solved"
	case len(ratios) == 0 || benchfile.Median(ratios) < r.must:
		return missedGoal
	case r.aim > 0 && benchfile.Median(ratios) >= r.aim:
		return "aim met"
	case r.must > 0:
		return "met"
	}
	return ""
}

func medianTime(seconds []float64) string {
	if len(seconds) == 0 {
		return "refused"
	}
	return display.Seconds(benchfile.Median(seconds))
}

func goalText(ratio float64) string {
	if ratio == 0 {
		return ""
	}
	return fmt.Sprintf("%g×", ratio)
}
