package page

import (
	"cmp"
	"go/scanner"
	"go/token"
	"strings"

	"example.com/solvebench/internal/base/lazy"
	"example.com/solvebench/internal/growth"
	"example.com/solvebench/internal/teach/report"
)

// rungTable lists a game's solvers, each beside the one before it.
type rungTable struct {
	Input, InputMeaning        string // of the first rung that was timed, if any was
	MemoryLabel, MemoryMeaning string
	Fastest                    *fastest
	Advice                     string
	Rungs                      []rung
}

// rung has all its figures from one input: the largest that it shares with the last timed solver before it.
type rung struct {
	report.Solver
	Fastest              bool
	Declared             []declaredBound
	Where                string
	Time, States, Memory cell
	Gain                 *gain // over the last timed solver before it
	Listings             []listing
}

// declaredBound is a bound and what the measurements say of it.
type declaredBound struct {
	Parts       []boundPart
	Of, Verdict string
	Broken      bool
}

type listing struct {
	File string
	Code []codePart
}

func (s *section) rungTable() rungTable {
	memory, best := s.memory(), s.fastest()
	l := rungTable{MemoryLabel: memory.label, MemoryMeaning: memory.about, Fastest: best, Advice: s.advice(best)}
	var before report.Solver
	for _, solver := range s.Solvers {
		r := rung{
			Solver: solver, Fastest: best != nil && best.Name == solver.Name, Declared: s.declared(solver),
			Gain: s.gainOver(before, solver), Listings: listings(solver),
		}
		input, timed := commonInput([]report.Solver{solver}, 1)
		if r.Gain != nil {
			input = r.Gain.after
		}
		if timed {
			r.Where = s.where(input)
		}
		if timed && l.Input == "" {
			l.Input, l.InputMeaning = input.Input, s.inputMeaning(input)
		}
		r.Time = timeTaken.cellAt(solver, input.Input)
		r.States, r.Memory = statesCounted.cellBeside(solver, before, input.Input), memory.cellBeside(solver, before, input.Input)
		l.Rungs = append(l.Rungs, r)
		if len(solver.Points) > 0 {
			before = solver
		}
	}
	return l
}

func (s *section) declared(solver report.Solver) []declaredBound {
	var bounds []declaredBound
	add := func(of, bound, verdict string) {
		if bound != "" {
			bounds = append(bounds, declaredBound{s.bound(bound), of, cmp.Or(verdict, "not tested"), verdict == string(growth.Broken)})
		}
	}
	add("time", solver.Bounds.Time, solver.Verdicts.Time)
	add("states", solver.Bounds.States, solver.Verdicts.States)
	add("space", solver.Bounds.Space, solver.Verdicts.Space)
	return bounds
}

func listings(solver report.Solver) []listing {
	var all []listing
	for _, file := range append([]report.Listing{{File: solver.File, Source: solver.Source}}, solver.Engine...) {
		if file.Source != "" {
			all = append(all, listing{file.File, highlight(file.Source)})
		}
	}
	return all
}

// boundPart is one factor of a bound.
type boundPart struct{ Base, Exponent string }

var sizeVariable = lazy.Regexp(`\bn\b`)

// bound splits a bound such as "n*2^n" for typesetting, in the game's own name for the size.
func (s *section) bound(declared string) []boundPart {
	var parts []boundPart
	for factor := range strings.FieldsFuncSeq(sizeVariable().ReplaceAllLiteralString(declared, s.SizeName), func(r rune) bool { return r == '*' }) {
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
