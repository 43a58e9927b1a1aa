// Package input reads a game's input as people type, paste and save it, reads files of cases with
// their answers, and writes inputs, results and counterexamples back as text.
//
// [Parse] skips titles and headers, collects the numbers in one pass together with their layout, and
// then judges that layout against the game's arguments. Where text could mean two things, as 1,500
// can, it reports the place and the cause, and never guesses.
package input

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/display"
)

// PlaceError is a mistake at one place in the text.
type PlaceError struct {
	Line, Column int
	Cause        string
}

func (e *PlaceError) Error() string {
	return fmt.Sprintf("line %d, column %d: %s", e.Line, e.Column, e.Cause)
}

// Parse reads a valid input from text with LF line ends. The notes tell the user of any line that
// was not taken as part of the input.
func Parse(game impl.Game, text []byte) (in impl.Input, notes []string, err error) {
	s := newScanner(game, text)
	if err := s.skipPreamble(); err != nil {
		return nil, nil, err
	}
	if err := s.scan(); err != nil {
		return nil, nil, err
	}
	switch {
	case len(s.numbers) == 0 && len(s.headers) > 0:
		return nil, nil, s.errorAt(s.headers[0], "found no numbers, only %s", quote(s.lineAt(s.headers[0])))
	case len(s.numbers) == 0 && !s.bracketed:
		return nil, nil, errors.New("found no numbers")
	case game.Row && len(game.Params) > 1:
		in, err = s.asRowAndTrailing()
	case game.Row:
		in, err = s.asRow()
	default:
		in, err = s.asArguments()
	}
	if err == nil {
		err = game.Validate(in)
	}
	if err != nil {
		return nil, nil, err
	}
	return in, s.notes, nil
}

// asRow tells a row from a column, and both from a contest's count and row.
func (s *scanner) asRow() (impl.Input, error) {
	n := len(s.numbers)
	if s.lines > 1 && s.firstLine.count == 1 && s.secondLine.count > 1 {
		if s.numbers[0] == int64(n-1) && s.lines > 2 && s.spaced.count > 0 && s.lastLine.count == 1 {
			return nil, s.groupingError(s.spaced.start, string(s.text[s.spaced.start:s.spaced.end])) // it may be a column
		}
		if s.numbers[0] == int64(n-1) {
			s.notef("read the first number, %d, as the count of the numbers after it", n-1)
			return s.numbers[1:], nil
		}
		if s.grouped == "" {
			return nil, s.errorAt(s.firstLine.start, "the first number, %d, looks like a count, but %s follow",
				s.numbers[0], display.Counted(n-1, "number"))
		}
	}
	// Three or more numbers of three digits each are a row: as one number they would be no game.
	plainRow := s.lines == 1 && n > 2 && strings.IndexByte(s.grouped, ',') == 3
	switch {
	case s.grouped != "" && s.groupedAt == s.wideLine.start && !plainRow:
		return nil, s.groupingError(s.groupedAt, s.grouped)
	case s.lines > 1 && s.wideLine.count == 2 && s.spaced.start == s.wideLine.start && s.spaced.count > 0:
		return nil, s.groupingError(s.spaced.start, string(s.text[s.spaced.start:s.spaced.end]))
	case s.lines > 1 && s.wideLine.count > 0:
		return nil, s.errorAt(s.wideLine.start, "%d columns in one of %s lines; give one row or one column, "+
			"or put a row that spans lines in [brackets]", s.wideLine.count, display.Count(s.lines))
	case s.lines > 2 && s.numbers[0] == int64(n-1):
		s.notef("read all %s lines as the row; if the first is a count, remove it", display.Count(n))
	}
	s.noteEmptyCell()
	return s.numbers, nil
}

// noteEmptyCell mentions a gap that is usually layout, but could be a missing number.
func (s *scanner) noteEmptyCell() {
	before := s.text[:s.firstLine.start]
	switch {
	case s.lines > 1 && s.blankAt > 0 && s.blankAt < s.lastLine.start:
		s.notef("skipped line %d, and any other that holds no number", s.lineNumber(s.blankAt))
	case s.firstLine.count > 1 && !s.bracketed && bytes.ContainsAny(before[bytes.LastIndexByte(before, '\n')+1:], ",;"):
		s.notef("skipped the empty cell that line %d starts with", s.lineNumber(s.firstLine.start))
	}
}

// asArguments puts named arguments in the game's order.
func (s *scanner) asArguments() (impl.Input, error) {
	if len(s.numbers) != len(s.game.Params) {
		if s.grouped != "" {
			return nil, s.groupingError(s.groupedAt, s.grouped)
		}
		return s.numbers, nil // for Validate to reject in the game's own words
	}
	if s.unknownColumns != nil && len(s.named) == 0 {
		return nil, s.errorAt(s.headers[len(s.headers)-1], "cannot tell which argument the heading %s names; call the columns %s",
			quote(s.unknownColumns[0]), s.paramList())
	}
	in := slices.Clone(s.numbers)
	filledBy := map[int]bool{}
	for place, number := range s.numbers {
		param, named := s.named[place]
		if !named {
			param = place
		}
		if filledBy[param] {
			return nil, s.errorAt(s.firstLine.start, "%s is given twice", s.game.Params[param])
		}
		in[param], filledBy[param] = number, true
	}
	return in, nil
}

func (s *scanner) groupingError(offset int, text string) error {
	return s.errorAt(offset, "%s could be one number or several; write thousands without separators, "+
		"and put a comma and a space between numbers", quote(text))
}

func (s *scanner) errorAt(offset int, format string, args ...any) error {
	lineStart := bytes.LastIndexByte(s.text[:offset], '\n') + 1
	return &PlaceError{s.lineNumber(offset), utf8.RuneCount(s.text[lineStart:offset]) + 1, fmt.Sprintf(format, args...)}
}

func (s *scanner) notef(format string, args ...any) {
	s.notes = append(s.notes, fmt.Sprintf(format, args...))
}

func (s *scanner) lineNumber(offset int) int {
	return bytes.Count(s.text[:offset], []byte("\n")) + 1
}

// lineAt returns the rest of the line that holds offset.
func (s *scanner) lineAt(offset int) string {
	line, _, _ := bytes.Cut(s.text[offset:], []byte("\n"))
	return string(line)
}

// quote shows a user's text safely and briefly.
func quote(text string) string {
	const most = 40
	if utf8.RuneCountInString(text) > most {
		return fmt.Sprintf("%.*q…", most, text)
	}
	return fmt.Sprintf("%q", text)
}
