package inputtext

import (
	"regexp"
	"slices"
	"strings"
)

const (
	// padding means nothing around a number or a heading.
	padding = " \"'`“”‘’\u00a0\u200b\ufeff\x1a"
	// maxHeaders stops a file of prose from being searched for a number.
	maxHeaders = 20
)

var (
	startsLikeData = regexp.MustCompile(`^([-+−–.(\[{$€£]|\d)`)
	ruledLine      = regexp.MustCompile(`^[-=_]{3,}$`)
	assignment     = regexp.MustCompile(`^([\pL_][\pL\d_]*)["']?\s*(:?=|:)\s*(\S?)`)
	missingValue   = regexp.MustCompile(`(?i)^(#?n/?a|nan|null|none|inf|#[a-z/0]+[!?])$`)
)

// skipPreamble passes over titles, headers and comments before the numbers.
func (s *scanner) skipPreamble() error {
	for ; s.pos < len(s.text); s.pos = min(len(s.text), s.pos+len(s.lineAt(s.pos))+1) {
		line := strings.Trim(s.lineAt(s.pos), padding+",;\t")
		switch {
		case missingValue.MatchString(line):
			return s.errorAt(s.pos, "%s is not a number", quote(line))
		case line == "" || line[0] == '#' || ruledLine.MatchString(line):
			continue
		case startsLikeData.MatchString(line) || s.startsWithLabel(line) || len(s.headers) == maxHeaders:
			return nil
		}
		cells := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(",;\t", r) })
		if !isTitle(strings.Join(cells, " ")) {
			return nil // data with a mistake, which the scan will point to
		}
		s.headers = append(s.headers, s.pos)
		s.notef("skipped line %d as a heading: %s", s.lineNumber(s.pos), quote(line))
		s.nameColumns(cells)
	}
	return nil
}

// isTitle allows a number among the words, as in "Round 3", but not a run of numbers.
func isTitle(line string) bool {
	words := strings.Fields(line)
	numbers := 0
	for _, word := range words {
		if _, err := Number(strings.Trim(word, padding)); err == nil {
			numbers++
		}
	}
	return 2*numbers <= len(words)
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
		param, known := paramNamed(s.game, strings.Trim(cell, padding))
		if !known || slices.Contains(params, param) {
			return
		}
		params = append(params, param)
	}
	for place, param := range params {
		s.named[place] = param
	}
}
