package input

import (
	"slices"

	"example.com/solvebench/impl"
)

// trailing collects the single numbers that some problems take after their row, as the 11 of
// "[1,2,5] 11". They follow the row's closing bracket, have a label, or fill the last line.
type trailing struct {
	values   map[int]int64 // by their place among the game's Params
	labelled int           // the place that a label gave the next number, or 0
}

func (t *trailing) awaited(s *scanner) bool {
	return t.labelled > 0 || s.closed && s.game.Row && len(s.game.Params) > 1
}

func (t *trailing) add(s *scanner, start int, value int64) error {
	param := t.labelled
	if param == 0 {
		param = len(t.values) + 1
	}
	if param == len(s.game.Params) {
		return s.errorAt(start, "one number too many; %s takes %s, with no separators for thousands", s.game.Name, s.paramList())
	}
	if _, given := t.values[param]; given {
		return s.errorAt(start, "%s is given twice", s.game.Params[param])
	}
	if t.values == nil {
		t.values = map[int]int64{}
	}
	t.values[param], t.labelled = value, 0
	// Only a label or a bracket may start the row now: the 500 of "amount = 1,500" is no part of it.
	s.closed = true
	return nil
}

// asRowAndTrailing returns the row with the further arguments at its end.
func (s *scanner) asRowAndTrailing() (impl.Input, error) {
	wanted := len(s.game.Params) - 1
	var rest impl.Input
	if len(s.trailing.values) == 0 && !s.bracketed && s.lines == 2 && s.lastLine.count == wanted {
		rowLength := s.firstLine.count
		s.numbers, rest = s.numbers[:rowLength], slices.Clone(s.numbers[rowLength:])
		s.lines, s.lastLine = 1, s.firstLine
	}
	for param := len(rest) + 1; param <= wanted; param++ {
		value, given := s.trailing.values[param]
		if !given {
			return nil, s.errorAt(s.firstLine.start, "%s is missing; put %s in [brackets] or on a line of their own, and %[1]s after them",
				s.game.Params[param], s.game.Params[0])
		}
		rest = append(rest, value)
	}
	row, err := s.asRow()
	return append(row, rest...), err
}
