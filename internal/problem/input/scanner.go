package input

import (
	"bytes"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/files"
)

// scanner collects numbers in one pass, with just enough of their layout to judge it afterwards.
type scanner struct {
	game impl.Game
	text []byte
	pos  int

	numbers impl.Input
	named   map[int]int // the argument that the number at a place was labelled as
	headers []int
	notes   []string
	blankAt int // the first line among the numbers that has none, or 0

	open      []int // where the unclosed brackets are
	bracketed bool
	closed    bool // the outer bracket has closed, so no number may follow

	line                            line // a bracket keeps a line open
	lines                           int  // that hold numbers
	firstLine, secondLine, lastLine line
	wideLine                        line   // the first with several numbers
	grouped                         string // a whole line that could be one number with thousands
	groupedAt                       int
}

type line struct{ start, count int }

func newScanner(game impl.Game, text []byte) *scanner {
	// Room for every number at once saves copying a long row as it grows.
	room := 1
	for _, separator := range []string{"\n", ",", " ", ";", "\t"} {
		room += bytes.Count(text, []byte(separator))
	}
	return &scanner{game: game, text: text, numbers: make(impl.Input, 0, min(room, len(text)/2+1)), named: map[int]int{}}
}

func (s *scanner) scan() error {
	var spacing spacing
	for s.pos < len(s.text) {
		var err error
		switch c := s.text[s.pos]; {
		case c == '\n':
			err = s.endLine(&spacing)
			s.pos++
		case c == ',' || c == ';' || c == '\t' || c == ' ':
			s.pos++
		case c == '-' || isDigit(c):
			err = s.number(&spacing)
		default:
			err = s.other(&spacing)
		}
		if err != nil {
			return err
		}
	}
	if len(s.open) > 0 {
		return s.errorAt(s.open[0], "this bracket is never closed")
	}
	return s.endLine(&spacing)
}

func (s *scanner) number(spacing *spacing) error {
	start := s.pos
	value, end, ok := plainNumber(s.text, start)
	if !ok {
		end = start + wordLength(s.text[start:])
		var err error
		if value, err = Number(string(s.text[start:end])); err != nil {
			return s.errorAt(start, "%v", err)
		}
	}
	if s.closed {
		return s.errorAt(start, "a number after the closing bracket; give one input only")
	}
	if s.line.count == 0 {
		s.line.start = start
	}
	s.line.count++
	s.numbers, s.pos = append(s.numbers, value), end
	return spacing.add(s, start, end)
}

func (s *scanner) endLine(spacing *spacing) error {
	if err := spacing.finish(s); err != nil || len(s.open) > 0 {
		return err
	}
	if s.line.count == 0 {
		if s.lines > 0 && s.blankAt == 0 {
			s.blankAt = s.pos
		}
		return nil
	}
	s.lastLine = s.line
	switch s.lines++; s.lines {
	case 1:
		s.firstLine = s.line
	case 2:
		s.secondLine = s.line
	}
	if s.line.count > 1 && s.wideLine.count == 0 {
		s.wideLine = s.line
	}
	s.line = line{}
	return nil
}

var label = regexp.MustCompile(`^([\pL_][\pL\d_]*)["']?[ \t]*(:=|=|:)`)

// other reads what is neither a separator nor the usual start of a number.
func (s *scanner) other(spacing *spacing) error {
	r, width := utf8.DecodeRune(s.text[s.pos:])
	switch {
	case isPadding(r):
		s.pos += width
		return nil
	case strings.ContainsRune("[({", r):
		return s.openBracket()
	case strings.ContainsRune("])}", r):
		return s.closeBracket(r)
	case isComment(s.text[s.pos:]):
		s.pos += len(s.lineAt(s.pos))
		return nil
	}
	if parts := label.FindSubmatch(s.text[s.pos:min(len(s.text), s.pos+80)]); parts != nil {
		if err := spacing.finish(s); err != nil {
			return err
		}
		return s.label(string(parts[1]), len(parts[0]))
	}
	return s.number(spacing)
}

// isComment keeps a spreadsheet's #N/A from passing as a comment.
func isComment(text []byte) bool {
	return text[0] == '#' && !missingValue.Match(text[:wordLength(text)])
}

func (s *scanner) label(name string, width int) error {
	param, isParam := paramNamed(s.game, name)
	switch {
	case strings.EqualFold(name, "output") && len(s.numbers) > 0 && len(s.open) == 0:
		if again := inputLabel.FindIndex(s.text[s.pos:]); again != nil {
			return s.errorAt(s.pos+again[0], "a second input; give one only, or use 'verify --cases'")
		}
		s.notef("skipped the expected output, from line %d on", s.lineNumber(s.pos))
		s.pos = len(s.text)
		return nil
	case s.game.Row && len(s.numbers) > 0:
		return s.errorAt(s.pos, "%s starts a second argument, but %s takes one row", quote(name), s.game.Name)
	case s.game.Row || strings.EqualFold(name, "input"):
	case isParam:
		s.named[len(s.numbers)] = param
	default:
		return s.errorAt(s.pos, "unknown argument %s; %s takes %s", quote(name), s.game.Name,
			strings.Join(s.game.Params, " and "))
	}
	s.pos += width
	return nil
}

var inputLabel = regexp.MustCompile(`(?im)^input:`)

func (s *scanner) openBracket() error {
	if len(s.numbers) > 0 {
		return s.errorAt(s.pos, "a bracket after a number; brackets may only go around the whole input")
	}
	s.open, s.bracketed = append(s.open, s.pos), true
	s.pos++
	return nil
}

func (s *scanner) closeBracket(bracket rune) error {
	last := len(s.open) - 1
	if last < 0 || s.text[s.open[last]] != "[({"[strings.IndexRune("])}", bracket)] {
		return s.errorAt(s.pos, "this bracket closes nothing")
	}
	s.open, s.closed = s.open[:last], true
	s.pos++
	return nil
}

// isPadding tells whether r means nothing around a number or a heading.
func isPadding(r rune) bool {
	return unicode.IsSpace(r) || files.IsStray(r) || strings.ContainsRune("\"'`“”‘’", r)
}

// wordLength measures up to the next separator, bracket or padding, and is at least one character.
func wordLength(text []byte) int {
	_, first := utf8.DecodeRune(text)
	length := bytes.IndexFunc(text[first:], func(r rune) bool { return isPadding(r) || strings.ContainsRune(",;[](){}", r) })
	if length < 0 {
		return len(text)
	}
	return first + length
}
