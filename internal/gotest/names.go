package gotest

import (
	"fmt"
	"regexp"
	"strings"
)

// TopLevel returns the name of the benchmark function in which a benchmark lies.
func TopLevel(name string) string {
	top, _, _ := strings.Cut(name, "/")
	return top
}

// IsWithin reports whether name is parent itself, or one of its sub-benchmarks.
func IsWithin(name, parent string) bool { return name == parent || strings.HasPrefix(name, parent+"/") }

// numbered gives a repeated top-level name a number, as testing does a sub-benchmark's. Packages m
// and m_test can each have a BenchmarkX.
func numbered(name string, seen map[string]int) string {
	if seen[name]++; seen[name] > 1 {
		return fmt.Sprintf("%s#%02d", name, seen[name]-1)
	}
	return name
}

// FunctionOf returns the name in the source of a benchmark's top-level function.
func FunctionOf(name string) string {
	function, _, _ := strings.Cut(TopLevel(name), "#")
	return function
}

// ExactPattern returns the pattern for -bench that selects one benchmark, with its sub-benchmarks.
func ExactPattern(name string) string {
	parts := strings.Split(name, "/")
	parts[0] = FunctionOf(name)
	for i, part := range parts {
		parts[i] = "^" + regexp.QuoteMeta(part) + "$"
	}
	return strings.Join(parts, "/")
}

// PatternWithin narrows a pattern for -bench to one top-level benchmark. It returns "" if the pattern
// selects nothing of it.
func PatternWithin(pattern, top string) string {
	var alternatives []string
	for _, alternative := range splitOutsideBrackets(pattern, '|') {
		levels := splitOutsideBrackets(alternative, '/')
		if matched, _ := regexp.MatchString(levels[0], FunctionOf(top)); matched {
			levels[0] = ExactPattern(top)
			alternatives = append(alternatives, strings.Join(levels, "/"))
		}
	}
	return strings.Join(alternatives, "|")
}

// splitOutsideBrackets splits a pattern as go test does.
func splitOutsideBrackets(pattern string, separator byte) (parts []string) {
	start, classes, groups := 0, 0, 0
	for i := 0; i < len(pattern); i++ {
		switch c := pattern[i]; {
		case c == '\\':
			i++
		case c == '[':
			classes++
		case c == ']':
			classes = max(0, classes-1)
		case classes > 0:
		case c == '(':
			groups++
		case c == ')':
			groups--
		case c == separator && groups == 0:
			parts, start = append(parts, pattern[start:i]), i+1
		}
	}
	return append(parts, pattern[start:])
}
