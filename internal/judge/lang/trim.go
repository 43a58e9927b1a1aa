package lang

import (
	"fmt"
	"slices"
	"strings"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/lazy"
)

// trimmer blanks the parts of a file that are not the solution: its tests, its main program, the
// declarations and imports that only those use, and earlier attempts under the same name. It goes
// by names alone, and so errs towards keeping.
type trimmer struct {
	syntax
	reading
	game   impl.Game
	parts  []part
	scopes []string // the names of the classes and namespaces around the method
}

// trim returns the source with those parts blanked, so that lines keep their numbers.
func trim(game impl.Game, grammar syntax, source string) reading {
	t := &trimmer{syntax: grammar, reading: reading{source: source}, game: game}
	t.addParts(grammar.mask(source), 0, len(source))
	if !slices.ContainsFunc(t.parts, t.definesMethod) {
		return reading{source: source}
	}
	t.dropTests()
	kept := t.reachedFrom(func(p part) bool { return t.isSolution(p) || p.role == statement || p.role == callback })
	t.drop(func(p part) bool { return !kept[p.from] })
	return t.reading
}

// addParts adds the parts between two offsets. For a scope that holds the method, it adds the parts inside.
func (t *trimmer) addParts(code string, from, to int) {
	for _, p := range t.withoutEarlierAttempts(t.outline(code, from, to)) {
		if t.scope == nil || !t.scope().MatchString(p.code) || !t.definesMethod(p) {
			t.parts = append(t.parts, p)
			continue
		}
		t.scopes = append(t.scopes, p.defines...)
		body := p.from + len(t.scope().FindString(p.code))
		t.addParts(code, body, max(body, p.from+strings.LastIndex(p.code, "}")))
	}
}

// drop blanks and removes the unwanted parts, and reports whether there were any.
func (t *trimmer) drop(isUnwanted func(part) bool) bool {
	before := len(t.parts)
	t.parts = slices.DeleteFunc(t.parts, func(p part) bool {
		unwanted := isUnwanted(p)
		if unwanted {
			t.source = blankBetween(t.source, p.from, p.to)
		}
		return unwanted
	})
	return len(t.parts) < before
}

// boundName matches the names that get a function by "def" or by assignment.
var boundName = lazy.Regexp(`\bdef\s+(\w+)|(\w+)\s*(?:=[^=>]|:\s*function\b)`)

func (t *trimmer) definesMethod(p part) bool {
	names := append(capturedNames(boundName(), p.code), p.defines...)
	return p.role != imported && (findMethods(t.game, names) != nil || ownersIn(t.game, p.code) != nil)
}

// isSolution reports whether a part defines the method or belongs to a class that does.
func (t *trimmer) isSolution(p part) bool {
	return t.definesMethod(p) || sharesName(p.defines, append([]string{usualClass}, t.scopes...))
}

// withoutEarlierAttempts keeps the last of the method's definitions that share a heading, as Python does.
func (t *trimmer) withoutEarlierAttempts(parts []part) []part {
	var kept []part
	last := map[string]part{}
	for _, p := range slices.Backward(parts) {
		isAttempt := p.heading != "" && t.definesMethod(p)
		later, isReplaced := last[p.heading]
		if isAttempt && isReplaced {
			t.source = blankBetween(t.source, p.from, p.to)
			t.notes = []string{fmt.Sprintf("only the last %s was judged, which is on line %d", p.heading, lineAt(t.source, later.from))}
			continue
		}
		if isAttempt {
			last[p.heading] = p
		}
		kept = append(kept, p)
	}
	slices.Reverse(kept)
	return kept
}

var functionLiteral = lazy.Regexp(`\b(function|func|lambda)\b|=>|->|\]\s*\(`)

// dropTests drops each part that uses the method, or a test, without being used by the method.
func (t *trimmer) dropTests() {
	needed := t.reachedFrom(t.isSolution)
	// Where a helper or a table has the name of a class's method, code that uses the name may serve the solution.
	isNamedSo := func(p part) bool { return findMethods(t.game, p.defines) != nil }
	nameIsShared := slices.ContainsFunc(t.parts, isNamedSo) &&
		slices.ContainsFunc(t.parts, func(p part) bool { return t.definesMethod(p) && !isNamedSo(p) })
	hasMethod := func(names []string) bool { return !nameIsShared && findMethods(t.game, names) != nil }
	var tests []part
	isTest := func(p part) bool {
		names, drives := identifiers(p.code), t.driver != nil && t.driver().MatchString(p.code)
		switch {
		case t.isSolution(p):
			return false
		case needed[p.from]:
			// The method cannot depend on its own result, so "result = method(…)" only shares a local's name.
			runsNow := p.role == statement && !functionLiteral().MatchString(p.code)
			return runsNow && (drives || hasMethod(calledNames(p.code)))
		}
		return drives || hasMethod(names) || slices.ContainsFunc(tests, func(test part) bool {
			return (test.role != statement || test.from < p.from) && sharesName(test.defines, names)
		})
	}
	record := func(p part) bool {
		found := isTest(p)
		if found {
			tests = append(tests, p)
		}
		return found
	}
	for t.drop(record) { // a test may call one that is defined further down
	}
}

// reachedFrom returns the offsets of the roots, and of the parts that they use directly or not.
// A name in a literal counts as a use, since a template may hold code.
func (t *trimmer) reachedFrom(isRoot func(part) bool) map[int]bool {
	definers := map[string][]part{}
	var queue []part
	for _, p := range t.parts {
		for _, name := range p.defines {
			definers[name] = append(definers[name], p)
		}
		if isRoot(p) {
			queue = append(queue, p)
		}
	}
	reached := map[int]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		p := queue[0]
		reached[p.from] = true
		for _, name := range identifiers(t.source[p.from:p.to]) {
			queue = append(queue, definers[name]...)
			delete(definers, name)
		}
	}
	return reached
}

func sharesName(a, b []string) bool {
	return slices.ContainsFunc(a, func(name string) bool { return slices.Contains(b, name) })
}
