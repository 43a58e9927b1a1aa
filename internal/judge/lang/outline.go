package lang

import (
	"slices"
	"strings"

	"example.com/solvebench/internal/base/lazy"
)

// role is what a part of a file does when the file loads.
type role int

const (
	statement   role = iota // runs, or has an effect that no name shows
	declaration             // does nothing unless one of its names is used
	imported                // a declaration that brings names from elsewhere
	callback                // a function that may be called without its name, such as an override
)

// part is a statement or a declaration at the top level of a file, or of a class or a namespace.
type part struct {
	from, to int    // its place in the file
	code     string // its text, masked
	role     role
	defines  []string
	// heading, such as "class Solution", is set where a second one would replace or clash with it.
	heading string
}

// form recognises a part by its start. In the pattern, the group "names" holds what the part
// defines, and the group "heading" its [part.heading].
type form struct {
	role    role
	pattern pattern
}

func newForm(role role, start string) form {
	return form{role, lazy.Regexp(`^(?:` + start + `)`)}
}

// assignment is the form by which "table[0] = 1" and "a, b = 1, 2" define the names that they start with.
const assignment = `(?P<names>[\w$]+(?:\s*,\s*[\w$]+)*)[^=(\n]*=[^=]`

// These are [syntax.commentOrLiteral] for Java, C++ and Rust, and for Go and JavaScript.
var (
	cCommentOrLiteral         = lazy.Regexp(`(?s)//[^\n]*|/\*.*?\*/|""".*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\[^\n][^'\n]*|[^'\\\n])'`)
	backquoteCommentOrLiteral = lazy.Regexp(`(?s)//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|` + "`(?:\\\\.|[^`\\\\])*`")
)

// syntax is as much of a language's grammar as it takes to cut a file into parts.
type syntax struct {
	commentOrLiteral pattern
	// ends reports whether a part ends with a line, given the line after it and whether that one is
	// indented further than the part. No bracket is open between the two.
	ends func(line, next string, indented bool) bool
	// forms are tried in order. A part that matches none is a statement.
	forms []form
	// scope, if set, matches the start of a class or a namespace that has parts of its own.
	scope pattern
	// driver, if set, matches a part that runs tests or reads input, whatever else it names.
	driver pattern
}

// mask blanks the comments and fills the literals with quotes, so that a search finds only code.
// Offsets stay the same, but a literal loses its line breaks.
func (s syntax) mask(source string) string {
	return s.commentOrLiteral().ReplaceAllStringFunc(source, func(text string) string {
		if text[0] == '/' || text[0] == '#' {
			return blank(text)
		}
		return strings.Repeat(`"`, len(text))
	})
}

// code returns the masked source of the solution.
func (b *build) code() string { return b.language.syntax.mask(b.source) }

// parts cuts a whole file into parts.
func (s syntax) parts(source string) []part { return s.outline(s.mask(source), 0, len(source)) }

// outline cuts masked code between two offsets into parts. It returns nil if the brackets there do
// not balance.
func (s syntax) outline(code string, from, to int) []part {
	var parts []part
	var previous string // the last line with code
	depth, partIndent := 0, 0
	for line := range strings.Lines(code[from:to]) {
		text := strings.TrimSpace(line)
		indent := strings.Index(line, text)
		if text != "" {
			if parts == nil || depth == 0 && s.ends(previous, text, indent > partIndent) {
				parts, partIndent = append(parts, part{from: from + indent}), indent
			}
			parts[len(parts)-1].to, previous = from+indent+len(text), text
		}
		for _, pair := range []string{"()", "[]", "{}"} {
			depth += strings.Count(text, pair[:1]) - strings.Count(text, pair[1:])
		}
		from += len(line)
	}
	if depth != 0 {
		return nil
	}
	for i := range parts {
		parts[i].code = code[parts[i].from:parts[i].to]
		s.classify(&parts[i])
	}
	return parts
}

// classify sets the role and the names of a part, by the first form that it matches.
func (s syntax) classify(p *part) {
	i := slices.IndexFunc(s.forms, func(f form) bool { return f.pattern().MatchString(p.code) })
	if i < 0 {
		return
	}
	pattern := s.forms[i].pattern
	p.role = s.forms[i].role
	for group, text := range pattern().FindStringSubmatch(p.code) {
		switch pattern().SubexpNames()[group] {
		case "names":
			p.defines = append(p.defines, identifiers(text)...)
		case "heading":
			p.heading += strings.Join(strings.Fields(text), " ")
		}
	}
}

var continuation = lazy.Regexp(`^(?:(?:else|elif|except|catch|finally)\b|[.,;:?{=&|+*-])`)

// endsAtSemicolon is [syntax.ends] for Java and Rust.
func endsAtSemicolon(line, next string, _ bool) bool {
	return endsInAny(line, ";}") && !continuation().MatchString(next)
}

// endsAtLine is [syntax.ends] for Go and JavaScript, where a semicolon may be left out.
func endsAtLine(line, next string, indented bool) bool {
	isOpen := indented || endsInAny(line, ".,:?=&|+*-") || strings.HasSuffix(line, "=>") || line[0] == '@'
	return (endsInAny(line, ";}") || !isOpen) && !continuation().MatchString(next)
}

func endsInAny(line, characters string) bool {
	return strings.Contains(characters, line[len(line)-1:])
}
