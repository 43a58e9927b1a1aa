package input

import (
	"slices"
	"strings"
	"unicode"

	"example.com/solvebench/internal/base/lazy"
)

// maxHeaders stops a file of prose from being searched for a number.
const maxHeaders = 20

var (
	startsLikeData = lazy.Regexp(`^[+−.(\[{#\p{Pd}\p{Sc}\p{Nd}]`)
	ruledLine      = lazy.Regexp(`^[-=_*~]{3,}$`)
	assignment     = lazy.Regexp(`^([\pL_][\pL\d_]*)["']?\s*(:?=|:)\s*(\S?)`)
	missingValue   = lazy.Regexp(`(?i)^(#?n/?a|nan|null|none|inf|#[a-z/0]+[!?])$`)
	// errorCode is LibreOffice's error cell, such as Err:502, whose word is translated.
	errorCode = lazy.Regexp(`^\pL+ ?:5\d\d\b`)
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
		if line == "" || s.isCommentAt(s.pos+strings.Index(s.lineAt(s.pos), line)) || ruledLine().MatchString(line) {
			continue
		}
		if startsLikeData().MatchString(line) || s.startsWithLabel(line) || len(s.headers) == maxHeaders {
			break
		}
		cells := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(",;\t", r) })
		if slices.ContainsFunc(cells, isValue) || !isTitle(cells) || s.splitsArguments(cells) {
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

// isValue reports whether a cell holds a number, or a spreadsheet's mark for a missing one.
func isValue(cell string) bool {
	cell = strings.TrimFunc(cell, isPadding)
	_, err := Number(cell)
	return err == nil || missingValue().MatchString(cell) || errorCode().MatchString(cell)
}

// isTitle allows a number among the words, as in "Round 3", but not a run of numbers. It starts
// with a word, so that a first number with a stray character is not skipped.
func isTitle(cells []string) bool {
	words := wordsOf(cells)
	return strings.ContainsFunc(cells[0], isPlainLetter) && 2*len(slices.DeleteFunc(slices.Clone(words), isValue)) >= len(words)
}

// isPlainLetter leaves out letters that pass for signs and accents, such as the ー of Japanese.
func isPlainLetter(r rune) bool { return unicode.IsLetter(r) && !unicode.Is(unicode.Lm, r) }

func wordsOf(cells []string) []string {
	return strings.Fields(strings.Join(cells, " "))
}

func (s *scanner) startsWithLabel(line string) bool {
	parts := assignment().FindStringSubmatch(line)
	if parts == nil {
		return false
	}
	_, isParam := paramNamed(s.game, parts[1])
	return isParam || strings.EqualFold(parts[1], "input") || parts[2] != ":" && startsLikeData().MatchString(parts[3])
}
