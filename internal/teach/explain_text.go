package teach

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"

	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/problem/input"
)

const (
	indent     = "  "
	mostListed = 24 // first moves; more are summed up
)

// Text writes the explanation for a terminal.
func (e Explanation) Text() string {
	sections := []string{e.headline()}
	switch {
	case e.game.Rules.Moves == nil:
		sections = append(sections, display.Wrap("", fmt.Sprintf(
			"The moves are skipped, since %s states no Rules. The answer is from %s.", e.Game, e.By)))
	case e.Summary && len(e.Illustrations) > 0:
		sections = append(sections, display.Wrap("", fmt.Sprintf("This input is too large to weigh every move. The answer is from %s.", e.By)))
	case e.Summary:
		sections = append(sections, display.Wrap("", fmt.Sprintf(
			"This input is too large to weigh every move, so there is only the answer, from %s.", e.By)))
	case e.game.Solo:
		sections = append(sections, e.soloSections()...)
	case len(e.FirstMoves) == 0:
		sections = append(sections, "The game is over before the first move.\n")
	case len(e.FirstMoves) > mostListed:
		sections = append(sections, e.firstMovesSummary(), e.lineText())
	default:
		sections = append(sections, e.firstMovesTable(), e.lineText())
	}
	for _, shown := range e.Illustrations {
		sections = append(sections, withinWidth(shown.Text))
	}
	if teaches := e.game.Lesson.Teaches; teaches != "" {
		sections = append(sections, display.Wrap("", teaches))
	}
	return strings.Join(sections, "\n")
}

// withinWidth wraps the long lines of a game's own text, and leaves its tables alone.
func withinWidth(text string) string {
	var out strings.Builder
	for line := range strings.Lines(strings.TrimSuffix(text, "\n") + "\n") {
		if isTable := strings.Contains(strings.TrimSpace(line), "  "); !isTable && uniseg.StringWidth(line) > display.Width {
			line = display.Wrap(line[:len(line)-len(strings.TrimLeft(line, " "))], line)
		}
		out.WriteString(line)
	}
	return out.String()
}

func (e Explanation) headline() string {
	answer := fmt.Sprintf("Answer: %s.", e.answer)
	if e.Winner != "" {
		answer += fmt.Sprintf(" With best play, %v.", e.Result)
	}
	return display.Wrap("", fmt.Sprintf("%s on %s", e.game.Title, input.Brief(e.game, e.input))) + display.Wrap("", answer)
}

// String returns a clause such as "the first player wins by 222".
func (r Result) String() string {
	switch {
	case r.Winner == notFirst:
		return "the first player does not win"
	case r.Winner == nobody:
		return "nobody wins"
	case r.Value == nil:
		return fmt.Sprintf("the %s player wins", r.Winner)
	case *r.Value == 0:
		return fmt.Sprintf("the %s player wins on a tie", r.Winner)
	}
	return fmt.Sprintf("the %s player wins by %s", r.Winner, display.Count(max(*r.Value, -*r.Value)))
}

func (e Explanation) firstMovesTable() string {
	header := []string{"if the first player", "then", "best reply"}
	if !slices.ContainsFunc(e.FirstMoves, func(m FirstMove) bool { return m.reply != "" }) {
		header = header[:2]
	}
	matters := slices.ContainsFunc(e.FirstMoves, func(m FirstMove) bool { return !m.Best })
	rows := display.NewTable(header...)
	for _, move := range e.FirstMoves {
		result := move.Result.String()
		if move.Best && matters {
			result += " (best)"
		}
		rows.Add([]string{move.tell, result, move.reply}[:len(header)]...)
	}
	return "First moves\n" + rows.Text(indent)
}

func (e Explanation) firstMovesSummary() string {
	const mostNamed = 12
	var results []string
	labels := map[string][]string{}
	for _, move := range e.FirstMoves {
		result := Result{Winner: move.Winner}.String()
		if labels[result] == nil {
			results = append(results, result)
		}
		labels[result] = append(labels[result], move.Move)
	}
	slices.SortStableFunc(results, func(a, b string) int { return len(labels[a]) - len(labels[b]) })
	text := "First moves\n"
	for _, result := range results {
		named := labels[result]
		if len(named) > mostNamed {
			named = append(named[:mostNamed:mostNamed], "…")
		}
		text += display.Hang(indent, indent+indent, fmt.Sprintf("%s after %s of %s: %s", result,
			display.Count(len(labels[result])), display.Count(len(e.FirstMoves)), strings.Join(named, ", ")))
	}
	return text
}

// lineText returns the line of best play, without the positions if they would not fit.
func (e Explanation) lineText() string {
	rows := e.lineTable(true)
	if slices.ContainsFunc(strings.Split(rows, "\n"), func(line string) bool { return uniseg.StringWidth(line) > display.Width }) {
		rows = e.lineTable(false)
	}
	if !e.LineComplete {
		return "The opening of best play\n" + rows + indent + "… and so on, until " + e.Result.String() + "\n"
	}
	return "A line of best play\n" + rows
}

func (e Explanation) lineTable(withPositions bool) string {
	shown := func(position string, before, after []string) []string {
		if !e.game.Scored {
			after = nil
		}
		if withPositions {
			after = append(after, position)
		}
		return append(before, after...)
	}
	rows := display.NewTable(shown("position before", []string{"", "player", "move"}, []string{"first", "second"})...).AlignRight(0)
	if e.game.Scored {
		rows.AlignRight(3, 4)
	}
	for i, step := range e.Line {
		var scores []string
		if step.Scores != nil {
			scores = []string{display.Count(step.Scores[0]), display.Count(step.Scores[1])}
		}
		rows.Add(shown(step.from, []string{strconv.Itoa(i + 1), step.Player, step.tell}, scores)...)
	}
	return rows.Text(indent)
}
