package lang

import (
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/lazy"
)

// usualClass is what LeetCode calls the class of a solution.
const usualClass = "Solution"

// findMethods returns those of the names that are the game's method, in any case and with any underscores.
// LeetCode's own spellings come first.
func findMethods(game impl.Game, names []string) []string {
	var found []string
	for _, name := range slices.Concat(game.LeetCode.Methods, names) {
		if isMethod(game, name) && slices.Contains(names, name) && !slices.Contains(found, name) {
			found = append(found, name)
		}
	}
	return found
}

func isMethod(game impl.Game, name string) bool {
	return slices.ContainsFunc(game.LeetCode.Methods, func(method string) bool {
		return strings.EqualFold(strings.ReplaceAll(name, "_", ""), strings.ReplaceAll(method, "_", ""))
	})
}

// owner is a place that defines the game's method. The zero value is the top level of the file.
type owner struct {
	path    []string // the namespaces and classes around the method, the outermost first
	isClass bool     // the last of them is a class, and not a namespace
}

func (o owner) name() string {
	if len(o.path) == 0 {
		return ""
	}
	return o.path[len(o.path)-1]
}

// scopeHeading matches the last such name before a brace, so that `template <class T> class A` is A.
var scopeHeading = lazy.Regexp(`(?s)^[^(]*\b(class|struct|interface|enum|impl|namespace|mod)\s+([\w:]+)[^(]*$`)

// ownersIn returns the places that define the method, in masked code of a language with braces.
func ownersIn(game impl.Game, code string) []owner {
	var owners []owner
	open := []*owner{{}} // nil for the inside of a function
	start := 0
	for at, c := range []byte(code) {
		switch inside := open[len(open)-1]; {
		case c == '{':
			heading := code[start:at]
			// JavaScript needs no semicolon after a call on an earlier line.
			named := scopeHeading().FindStringSubmatch(heading[strings.LastIndex(heading, ")")+1:])
			if inside != nil && named != nil {
				open = append(open, &owner{append(slices.Clone(inside.path), strings.TrimRight(named[2], ":")), named[1] != "namespace" && named[1] != "mod"})
				break
			}
			if inside != nil && findMethods(game, calledNames(heading)) != nil {
				owners = append(owners, *inside)
			}
			open = append(open, nil)
		case c == '}' && len(open) > 1:
			open = open[:len(open)-1]
		case c != ';':
			continue
		}
		start = at + 1
	}
	return owners
}

// chooseOwner returns class Solution, or else the first place that has the method. It notes the other
// classes, so that the verdict is not mistaken for one on them.
func (b *build) chooseOwner(owners []owner) owner {
	if len(owners) == 0 {
		return owner{}
	}
	chosen := owners[max(0, slices.IndexFunc(owners, func(o owner) bool { return o.name() == usualClass }))]
	var others []string
	for _, other := range owners {
		if other.isClass && other.name() != chosen.name() && !slices.Contains(others, other.name()) {
			others = append(others, other.name())
		}
	}
	if others != nil {
		judged := "the function outside any class"
		if chosen.isClass {
			judged = "class " + chosen.name()
		}
		b.note("only %s was judged, not %s", judged, english.WordSeries(others, "or"))
	}
	return chosen
}
