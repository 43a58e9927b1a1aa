package input

import (
	"regexp"
	"slices"
	"strings"
)

// maxHeaders stops a file of prose from being searched for a number.
const maxHeaders = 20

var (
	startsLikeData = regexp.MustCompile(`^([-+−–.(\[{$€£]|\p{Nd})`)
	ruledLine      = regexp.MustCompile(`^[-=_]{3,}$`)
	assignment     = regexp.MustCompile(`^([\pL_][\pL\d_]*)["']?\s*(:?=|:)\s*(\S?)`)
	missingValue   = regexp.MustCompile(`(?i)^(#?n/?a|nan|null|none|inf|#[a-z/0]+[!?])$`)
)

// skipPreamble passes over titles, headers and comments before the numbers. It stops at what may
// be data with a mistake, which the scan will point to.
func (s *scanner) skipPreamble() error {
	var last []string // the cells of the last heading
	for ; s.pos < len(s.text); s.pos = min(len(s.text), s.pos+len(s.lineAt(s.pos))+1) {
		line := strings.TrimFunc(s.lineAt(s.pos), func(r rune) bool { return isPadding(r) || r == ',' || r == ';' })
		if line == "" && len(s.headers) > 0 && s.blankAt == 0 {
			s.blankAt = s.pos
		}
		if line == "" || isComment([]byte(line)) || ruledLine.MatchString(line) {
			continue
		}
		if startsLikeData.MatchString(line) || s.startsWithLabel(line) || len(s.headers) == maxHeaders {
			break
		}
		cells := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(",;\t", r) })
		if slices.ContainsFunc(cells, isValue) || !isTitle(cells) {
			break
		}
		s.headers, s.blankAt, last = append(s.headers, s.pos), 0, cells
		s.notef("skipped line %d as a heading: %s", s.lineNumber(s.pos), quote(line))
		s.nameColumns(cells)
	}
	// Between a header and its numbers, "about 5" is a cell and not a title.
	if n := len(s.headers); n > 1 && s.blankAt == 0 && slices.ContainsFunc(wordsOf(last), isValue) {
		return s.errorAt(s.headers[n-1], "%s is not a number", quote(strings.Join(last, " ")))
	}
	return nil
}

// isValue tells whether a cell holds a number, or a spreadsheet's mark for a missing one.
func isValue(cell string) bool {
	cell = strings.TrimFunc(cell, isPadding)
	_, err := Number(cell)
	return err == nil || missingValue.MatchString(cell)
}

// isTitle allows a number among the words, as in "Round 3", but not a run of numbers.
func isTitle(cells []string) bool {
	words := wordsOf(cells)
	return 2*len(slices.DeleteFunc(slices.Clone(words), isValue)) >= len(words)
}

func wordsOf(cells []string) []string {
	return strings.Fields(strings.Join(cells, " "))
}

func (s *scanner) startsWithLabel(line string) bool {
	parts := assignment.FindStringSubmatch(line)
	if parts == nil {
		return false
	}
	_, isParam := paramNamed(s.game, parts[1])
	return isParam || strings.EqualFold(parts[1], "input") || parts[2] != ":" && startsLikeData.MatchString(parts[3])
}

// nameColumns lets a header such as "total,M" give the order of the arguments.
func (s *scanner) nameColumns(cells []string) {
	if len(cells) == 1 {
		cells = strings.Fields(cells[0])
	}
	if s.game.Row || len(cells) != len(s.game.Params) {
		return
	}
	var params []int
	for _, cell := range cells {
		param, known := paramNamed(s.game, strings.TrimFunc(cell, isPadding))
		if !known || slices.Contains(params, param) {
			return
		}
		params = append(params, param)
	}
	for place, param := range params {
		s.named[place] = param
	}
}
