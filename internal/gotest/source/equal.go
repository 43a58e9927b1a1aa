package source

import (
	"go/scanner"
	"go/token"
	"slices"

	"example.com/solvebench/internal/base/lazy"
)

// directive matches the comments that the go command, the compiler or cgo act on.
var directive = lazy.Regexp(`^(//go:|//line |/\*line |//export |//\s*\+build|//extern )`)

// SameCode reports whether two Go files differ only in layout and in comments that have no effect.
func SameCode(a, b []byte) bool {
	before, beforeOK := significantTokens(a)
	after, afterOK := significantTokens(b)
	return beforeOK && afterOK && slices.Equal(before, after)
}

// significantTokens returns the tokens that can affect a build. ok is false if text is not valid Go.
func significantTokens(text []byte) (tokens []string, ok bool) {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(text)), text, nil, scanner.ScanComments)
	var comments []string // so far
	for {
		switch _, kind, literal := s.Scan(); {
		case kind == token.EOF:
			return tokens, s.ErrorCount == 0
		case kind == token.COMMENT && !directive().MatchString(literal):
			comments = append(comments, literal)
		case kind == token.STRING && (literal == `"C"` || literal == "`C`"):
			tokens = append(append(tokens, comments...), literal) // the comments before this import are C
		case literal == "" || kind == token.SEMICOLON:
			tokens = append(tokens, kind.String())
		default:
			tokens = append(tokens, literal)
		}
	}
}
