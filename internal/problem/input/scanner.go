package input

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dustin/go-humanize/english"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/files"
	"example.com/solvebench/internal/base/lazy"
)

// scanner collects numbers in one pass, with just enough of their layout to judge it afterwards.
type scanner struct {
	game impl.Game
	text []byte
	pos  int

	numbers impl.Input
	named   map[int]int // the argument that the number at a place was labelled as
	headers []int
	// unknownColumns is a header with a cell for each argument that does not say which is which.
	unknownColumns []string
	trailing       trailing
	notes          []string
	blankAt        int // the first line among the numbers that has none, or 0

	open      []int // where the unclosed brackets are
	bracketed bool
	closed    bool // the outer bracket has closed, so no number may follow

	line                            line // a bracket keeps a line open
	lines                           int  // that hold numbers
	firstLine, secondLine, lastLine line
	wideLine                        line   // the first with several numbers
	grouped                         string // a whole line that could be one number with thousands
	groupedAt                       int
	spaced                          group // the first two numbers that could be one with a space for thousands
}

type line struct{ start, count int }

func newScanner(game impl.Game, text []byte) *scanner {
	// Room for every number at once saves copying a long row as it grows.
	return &scanner{game: game, text: text, numbers: make(impl.Input, 0, countWords(text)), named: map[int]int{}}
}

// countWords counts what stands between the usual separators. It tells cheaply how much memory
// [Parse] will take.
func countWords(text []byte) int {
	count, inWord := 0, 0
	for _, c := range text {
		now := int(isWordByte[c])
		count, inWord = count+now&^inWord, now
	}
	return count
}

const separators = "\n\t ,;"

var isWordByte = func() (is [256]uint8) {
	for c := range is {
		if strings.IndexByte(separators, byte(c)) < 0 {
			is[c] = 1
		}
	}
	return is
}()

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
			return s.errorAt(start, "%v%s", err, hashHint(s.text[start]))
		}
	}
	if s.trailing.awaited(s) {
		s.pos = end
		return s.trailing.add(s, start, value)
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

var label = lazy.Regexp(`^([\pL_][\pL\d_]*)["']?[ \t]*(:=|=|:)`)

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
	case s.isCommentAt(s.pos):
		s.pos += len(s.lineAt(s.pos))
		return nil
	}
	const longestLabel = 80
	ahead := s.text[s.pos:min(len(s.text), s.pos+longestLabel)]
	if parts := label().FindSubmatch(ahead); parts != nil {
		if _, isParam := paramNamed(s.game, string(parts[1])); !isParam && errorCode().Match(ahead) {
			return s.errorAt(s.pos, "%s is not a number; mend the cell", quote(string(errorCode().Find(ahead))))
		}
		if err := spacing.finish(s); err != nil {
			return err
		}
		return s.label(string(parts[1]), len(parts[0]))
	}
	return s.number(spacing)
}

func hashHint(first byte) string {
	if first != '#' {
		return ""
	}
	return "; mend the cell, or if this is a comment, start it with one # and a space"
}

func (s *scanner) label(name string, width int) error {
	param, isParam := paramNamed(s.game, name)
	switch {
	case strings.EqualFold(name, "output") && len(s.numbers) > 0 && len(s.open) == 0:
		if again := inputLabel().FindIndex(s.text[s.pos:]); again != nil {
			return s.errorAt(s.pos+again[0], "a second input; give one only, or use 'verify --cases'")
		}
		s.notef("skipped the expected output, from line %d on", s.lineNumber(s.pos))
		s.pos = len(s.text)
		return nil
	case s.game.Row && isParam && param > 0:
		s.trailing.labelled = param
	case s.game.Row && len(s.game.Params) > 1 && len(s.numbers) > 0:
		return s.unknownArgument(name)
	case s.game.Row && len(s.numbers) > 0:
		return s.errorAt(s.pos, "%s starts a second argument, but %s takes one row", quote(name), s.game.Name)
	case s.game.Row:
		s.closed = s.closed && len(s.trailing.values) == 0
	case strings.EqualFold(name, "input"):
	case isParam:
		s.named[len(s.numbers)] = param
	default:
		return s.unknownArgument(name)
	}
	s.pos += width
	return nil
}

func (s *scanner) unknownArgument(name string) error {
	return s.errorAt(s.pos, "unknown argument %s; %s takes %s", quote(name), s.game.Name, s.paramList())
}

func (s *scanner) paramList() string { return english.WordSeries(s.game.Params, "and") }

var inputLabel = lazy.Regexp(`(?im)^input:`)

func (s *scanner) openBracket() error {
	if len(s.numbers) > 0 {
		return s.errorAt(s.pos, "a bracket after a number; brackets may only go around the whole input")
	}
	s.open, s.bracketed = append(s.open, s.pos), true
	s.closed = s.closed && len(s.trailing.values) == 0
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

// isPadding reports whether r means nothing around a number or a heading.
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
