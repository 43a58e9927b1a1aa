package teach

import (
	"fmt"
	"slices"
	"strconv"

	"example.com/solvebench/internal/base/display"
)

// soloSections returns the text for a problem for one player, which has choices but no replies and no winner.
func (e Explanation) soloSections() []string {
	if len(e.FirstMoves) == 0 {
		return []string{"There is no choice to make.\n"}
	}
	matters := slices.ContainsFunc(e.FirstMoves, func(m FirstMove) bool { return !m.Best })
	choices := display.NewTable("if the player first", "the best answer is").AlignRight(1)
	for _, move := range e.FirstMoves[:min(len(e.FirstMoves), mostListed)] {
		if move.Best && matters {
			move.tell += " (best)"
		}
		choices.Add(move.tell, string(move.answer))
	}
	first := "First choices\n" + choices.Text(indent)
	if more := len(e.FirstMoves) - mostListed; more > 0 {
		first += fmt.Sprintf("%s… and %s more\n", indent, display.Count(more))
	}
	steps := display.NewTable("", "position before", "choice").AlignRight(0)
	for i, step := range e.Line {
		steps.Add(strconv.Itoa(i+1), step.from, step.tell)
	}
	if !e.LineComplete {
		return []string{first, "The start of a best sequence\n" + steps.Text(indent) + indent + "… and so on\n"}
	}
	return []string{first, "A best sequence\n" + steps.Text(indent) + display.Wrap(indent, fmt.Sprintf("It ends at %s, so the answer is %s.", e.end, e.answer))}
}
