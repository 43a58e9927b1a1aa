package input

import (
	"bytes"
	"strings"
	"unicode"
)

// spacing watches what stands between the numbers of one line, for signs that a separator is
// really part of a number (1,500 or 2,5) or that a cell is empty.
type spacing struct {
	count      int
	lastEnd    int
	bareComma  int // where a comma first joined two numbers with no space, or 0
	otherGap   bool
	cellGap    bool  // a comma, semicolon, tab or quote stands between two numbers
	spaced     group // the first two numbers that a space could have split off as thousands
	lastStart  int
	run, found group
}

// group is a run of numbers joined by bare commas.
type group struct {
	start, end, count int
	likeThousands     bool
}

func (p *spacing) add(s *scanner, start, end int) error {
	joined := false
	if p.count > 0 {
		gap := s.text[p.lastEnd:start]
		joined = len(gap) == 1 && gap[0] == ','
		if end-start == 3 && isThousandsGap(gap, s.text[start]) {
			return s.groupingError(p.run.start, string(s.text[p.run.start:end]))
		}
		if err := p.checkGap(s, gap, joined, end); err != nil {
			return err
		}
		if len(gap) > 1 || gap[0] != ' ' {
			p.cellGap = p.cellGap || len(gap) == 1 || bytes.ContainsAny(gap, ",;\t\"")
		} else if p.spaced.count == 0 && couldBeThousands(s.text[p.lastStart:p.lastEnd], s.text[start:end]) {
			p.spaced = group{start: p.lastStart, end: end, count: 2}
		}
	}
	if joined {
		p.run.likeThousands = p.run.likeThousands && end-start == 3 && isDigit(s.text[start])
	} else {
		p.endRun()
		digits := end - start
		if !isDigit(s.text[start]) {
			digits--
		}
		p.run = group{start: start, likeThousands: digits <= 3 && s.text[start] != '0'}
	}
	p.run.end, p.lastStart, p.lastEnd = end, start, end
	p.run.count++
	p.count++
	return nil
}

// couldBeThousands reports whether two numbers could be the groups of one, as 1 and 500 or 12 and 500.0.
func couldBeThousands(first, second []byte) bool {
	second, _, _ = bytes.Cut(second, []byte("."))
	return len(second) == 3 && isDigit(second[0]) && len(bytes.TrimLeft(first, "-+−–")) <= 3
}

// isThousandsGap judges the gap before three characters that start with first.
func isThousandsGap(gap []byte, first byte) bool {
	if len(gap) == 1 {
		return gap[0] == '\'' || first == '0' && (gap[0] == ',' || gap[0] == ' ')
	}
	return string(gap) == "\u00a0" || string(gap) == "\u202f" || string(gap) == "\u2009" || string(gap) == "’"
}

func (p *spacing) checkGap(s *scanner, gap []byte, joined bool, end int) error {
	switch {
	case len(gap) == 0 || isWordByte[gap[0]] == 1 && !bytes.ContainsFunc(gap, isSeparator):
		return s.errorAt(p.lastEnd, "%s is not a number, and no separator makes it two", quote(string(s.text[p.lastStart:end])))
	case joined && p.bareComma == 0:
		p.bareComma = p.lastEnd
	case !joined && len(gap) == 1:
		p.otherGap = true
	case !joined && string(gap) != ", ":
		commas := bytes.Count(gap, []byte(","))
		marks := commas + bytes.Count(gap, []byte(";"))
		if marks > 1 || marks == 0 && bytes.Count(gap, []byte("\t")) > 1 {
			return s.errorAt(p.lastEnd+1, "an empty cell between two numbers")
		}
		p.otherGap = p.otherGap || commas == 0
	}
	return nil
}

func isSeparator(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == ';' }

func (p *spacing) endRun() {
	if p.run.count > 1 && p.run.likeThousands && p.found.count == 0 {
		p.found = p.run
	}
}

// finish judges the line and makes ready for the next.
func (p *spacing) finish(s *scanner) error {
	if p.count < 2 {
		p.count = 0
		return nil
	}
	p.endRun()
	done := *p
	*p = spacing{}
	text := string(s.text[done.found.start:done.found.end])
	switch {
	case done.found.count > 0 && done.found.count < done.count:
		return s.groupingError(done.found.start, text)
	case done.spaced.count > 0 && done.cellGap:
		return s.groupingError(done.spaced.start, string(s.text[done.spaced.start:done.spaced.end]))
	case done.bareComma > 0 && done.otherGap:
		return s.errorAt(done.bareComma, "this comma could be a decimal mark, since the line has other separators too; "+
			"use whole numbers and one kind of separator")
	case done.found.count > 0 && !s.bracketed && s.grouped == "":
		s.grouped, s.groupedAt = strings.TrimPrefix(text, "-"), done.found.start
	case done.spaced.count > 0 && s.spaced.count == 0:
		s.spaced = done.spaced
	}
	return nil
}
