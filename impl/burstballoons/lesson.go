package burstballoons

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"example.com/solvebench/impl"
)

func lesson() impl.Lesson {
	return impl.Lesson{
		Teaches: "Burst Balloons teaches the choice of a subproblem. Asking which balloon bursts first leaves any of 2^n " +
			"sets of balloons, even with a memo. Asking which bursts last leaves only the n²/2 unbroken parts of the row.",
		Advice: "Write table by hand: it is three loops, and takes LeetCode's 300 balloons in 4.5 million steps. " +
			"heaviest-first is faster, but rests on a proof that nobody would find during an interview.",
		Tree:       impl.Input{3, 1, 5},
		Label:      func(row impl.Input, at impl.Position) string { return cmp.Or(showLeft(row, at, " "), "none") },
		LabelShows: "the balloons that are left",
		Illustrate: illustrate,
	}
}

// bestOrder returns the places of the balloons, counted from 1, in a best order of bursting.
func bestOrder(row impl.Input) (order []int, total int64) {
	a := padded(row)
	pays := fillTable(a, func(int) {})
	var burstBetween func(i, j int)
	burstBetween = func(i, j int) {
		for last := i + 1; last < j; last++ {
			if pays[i][j] == pays[i][last]+a[i]*a[last]*a[j]+pays[last][j] {
				burstBetween(i, last)
				burstBetween(last, j)
				order = append(order, last)
				return
			}
		}
	}
	burstBetween(0, len(a)-1)
	return order, pays[0][len(a)-1]
}

func illustrate(_ context.Context, row impl.Input) ([]impl.Illustration, error) {
	const longest = 600 // its table fills unnoticed
	if len(row) > longest {
		return nil, nil
	}
	order, total := bestOrder(row)
	greedy := burstBy(row, smallest)
	story := "That happens to be best here, but not on every row: try [3,1,5,8]."
	if greedy < total {
		story = fmt.Sprintf("That pays %d in place of %d. A small balloon is worth most while it stands between large ones.", greedy, total)
	}
	return []impl.Illustration{
		{Name: "order", Data: order, Text: "A best order, by place in the whole row\n  " + strings.Trim(fmt.Sprint(order), "[]") + "\n"},
		{Name: "greedy_total", Data: greedy, Text: "Why not always burst the smallest balloon?\n  " + story + "\n"},
	}, nil
}
