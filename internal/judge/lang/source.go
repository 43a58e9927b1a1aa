package lang

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/files"
	"example.com/solvebench/internal/base/lazy"
)

const maxSourceBytes = 1 << 20

// readSource returns the text of a file, without the odd spaces that copying from a web page leaves.
// Bytes that are not UTF-8 do no harm in a comment, so they become "?". Misencoded describes the first
// of them, in case the compiler then refuses the file.
func readSource(path string) (source, misencoded string, err error) {
	text, err := files.ReadText(path, maxSourceBytes)
	if err != nil {
		return "", "", err
	}
	if slices.Contains(text, 0) {
		return "", "", unusable("is not a text file")
	}
	source = string(text)
	for at, r := range source {
		if r == utf8.RuneError && !strings.HasPrefix(source[at:], string(utf8.RuneError)) {
			misencoded = fmt.Sprintf("the byte 0x%02X on line %d is not UTF-8; save the file as UTF-8", source[at], lineAt(source, at))
			break
		}
	}
	return files.WithoutStrays(strings.ToValidUTF8(source, "?")) + "\n", misencoded, nil
}

func lineAt(source string, offset int) int { return 1 + strings.Count(source[:offset], "\n") }

var (
	// submitted is the part of a file that leetgo, leetcode.nvim and the plugins for VS Code and
	// IntelliJ send to LeetCode.
	submitted = lazy.Regexp(`(?:@lc code=(?:begin|start)|@leet start|leetcode submit region begin).*\n` +
		`((?s:.*?))(?m:^).*(?:@lc code=end|@leet end|leetcode submit region end)`)
	definition = lazy.Regexp(`(?m)^(?:(?:def|class|function) +(\w+)|(?:(?:const|let|var) +)?([A-Z][A-Z_]+) *=)`)
	identifier = lazy.Regexp(`[\w$]+`)
	calledName = lazy.Regexp(`(\w+)\s*(?:<[^<>()]*>\s*)?\(`)
)

// reading is the part of a file that is taken for the solution. The rest is blank, so that lines keep
// their numbers.
type reading struct {
	source string
	notes  []string
}

func (r *reading) note(format string, args ...any) {
	r.notes = append(r.notes, fmt.Sprintf(format, args...))
}

// readings returns the readings of a file to try, from the likeliest to the file as it is.
func readings(game impl.Game, language *Language, source string) []reading {
	var all []reading
	for _, region := range regions(source) {
		if language.detach != nil {
			region = language.detach(language.syntax, game, region)
		}
		all = append(all, trim(game, language.syntax, region))
	}
	return slices.CompactFunc(append(all, reading{source: source}), func(a, b reading) bool { return a.source == b.source })
}

// regions returns the file, and the part of it that markers set apart, the likelier solution first.
// What lies outside the markers is usually a main program that needs libraries which we lack.
func regions(source string) []string {
	at := submitted().FindStringSubmatchIndex(source)
	if at == nil {
		return []string{source}
	}
	inside := strings.Repeat("\n", lineAt(source, at[2])-1) + source[at[2]:at[3]]
	used, own := identifiers(inside), capturedNames(definition(), inside)
	for _, name := range capturedNames(definition(), source) {
		if slices.Contains(used, name) && !slices.Contains(own, name) && name != usualClass {
			return []string{source, inside} // an interpreter would miss that helper only when it is called
		}
	}
	return []string{inside, source}
}

// capturedNames returns what each match of a pattern captures, in whichever of its groups.
func capturedNames(pattern *regexp.Regexp, text string) []string {
	var names []string
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		names = append(names, strings.Join(match[1:], ""))
	}
	return names
}

func identifiers(text string) []string { return identifier().FindAllString(text, -1) }

// calledNames returns the names in code that may be those of functions.
func calledNames(code string) []string { return capturedNames(calledName(), code) }

// blank replaces text with as many spaces, so that no line or column moves.
func blank(text string) string {
	blanked := []byte(text)
	for i, c := range blanked {
		if c != '\n' {
			blanked[i] = ' '
		}
	}
	return string(blanked)
}

func blankBetween(text string, from, to int) string {
	return text[:from] + blank(text[from:to]) + text[to:]
}
