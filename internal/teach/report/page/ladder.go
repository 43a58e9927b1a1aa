package page

import (
	"go/scanner"
	"go/token"
	"regexp"
	"strings"

	"example.com/solvebench/internal/teach/report/runfile"
)

// ladder sets a game's solvers side by side on one input.
type ladder struct {
	Input, Where string // empty if nothing was timed
	MemoryLabel  string
	Rungs        []rung
}

type rung struct {
	runfile.Solver
	TimeBound, StatesBound, SpaceBound []boundPart
	Time, States, Memory               cell
	Gain                               *gain // over the rung below
	Code                               []codePart
}

func (s *section) ladder() ladder {
	memory := s.memory()
	l := ladder{MemoryLabel: memory.label}
	if input, ok := commonInput(s.Solvers, 1); ok {
		l.Input, l.Where = input.Input, s.where(input)
	}
	var below runfile.Solver
	for _, solver := range s.Solvers {
		l.Rungs = append(l.Rungs, rung{
			Solver:    solver,
			TimeBound: s.bound(solver.Bounds.Time), StatesBound: s.bound(solver.Bounds.States), SpaceBound: s.bound(solver.Bounds.Space),
			Time: timeTaken.cellAt(solver, l.Input), States: statesCounted.cellAt(solver, l.Input), Memory: memory.cellAt(solver, l.Input),
			Gain: s.gainOver(below, solver),
			Code: highlight(solver.Source),
		})
		if len(solver.Points) > 0 {
			below = solver
		}
	}
	return l
}

// boundPart is one factor of a bound.
type boundPart struct{ Base, Exponent string }

var sizeVariable = regexp.MustCompile(`\bn\b`)

// bound splits a bound such as "n*2^n" for typesetting, in the game's own name for the size.
func (s *section) bound(declared string) []boundPart {
	var parts []boundPart
	for factor := range strings.FieldsFuncSeq(sizeVariable.ReplaceAllLiteralString(declared, s.SizeName), func(r rune) bool { return r == '*' }) {
		base, exponent, _ := strings.Cut(factor, "^")
		parts = append(parts, boundPart{base, exponent})
	}
	return parts
}

// codePart is a stretch of source, with its CSS class if it has one.
type codePart struct{ Text, Class string }

// highlight splits Go source into parts that, joined, are the source again, even if it is not Go.
func highlight(source string) []codePart {
	var parts []codePart
	var lexer scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(source))
	lexer.Init(file, []byte(source), nil, scanner.ScanComments)
	done := 0
	for at, kind, text := lexer.Scan(); kind != token.EOF; at, kind, text = lexer.Scan() {
		if start, class := file.Offset(at), classOf(kind); class != "" && strings.HasPrefix(source[start:], text) {
			parts = append(parts, codePart{Text: source[done:start]}, codePart{text, class})
			done = start + len(text)
		}
	}
	return append(parts, codePart{Text: source[done:]})
}

func classOf(kind token.Token) string {
	switch {
	case kind == token.COMMENT:
		return "comment"
	case kind == token.STRING:
		return "string"
	case kind.IsKeyword():
		return "keyword"
	}
	return ""
}
