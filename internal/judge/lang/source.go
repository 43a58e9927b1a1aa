package lang

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/files"
)

const maxSourceBytes = 1 << 20

// readSource also undoes what copying from a web page does to spaces.
func readSource(path string) (string, error) {
	text, err := files.ReadText(path, maxSourceBytes)
	if err != nil {
		return "", err
	}
	if slices.Contains(text, 0) {
		return "", &Unusable{Reason: "is not a text file"}
	}
	source := strings.ToValidUTF8(string(text), "?")
	return files.WithoutStrays(source) + "\n", nil
}

// answerType is the type that a game's method returns.
type answerType string

const (
	boolean answerType = "boolean"
	integer answerType = "integer"
	word    answerType = "word"
)

func answerTypeOf(game impl.Game) answerType {
	switch {
	case game.Answers == nil:
		return integer
	case slices.Contains(game.Answers, impl.Bool(true)):
		return boolean
	}
	return word
}

// spelling is how a language writes a method's signature.
type spelling struct {
	form        string // with RESULT, NAME and PARAMS
	number, row string // a parameter, with NAME
	results     map[answerType]string
}

func (s spelling) signature(game impl.Game) string {
	param := s.number
	if game.Row {
		param = s.row
	}
	var params []string
	for _, name := range game.Params {
		params = append(params, strings.Replace(param, "NAME", name, 1))
	}
	return strings.NewReplacer("RESULT", s.results[answerTypeOf(game)], "NAME", game.LeetCode.Methods[0],
		"PARAMS", strings.Join(params, ", ")).Replace(s.form)
}

// arguments spreads an array over the method's parameters, in Go or C++.
func (b *build) arguments(array string) string {
	if b.game.Row {
		return array
	}
	args := make([]string, len(b.game.Params))
	for i := range args {
		args[i] = fmt.Sprintf("%s[%d]", array, i)
	}
	return strings.Join(args, ", ")
}

// shape tells a harness what the method takes: "row", or how many numbers.
func (b *build) shape() string {
	if b.game.Row {
		return "row"
	}
	return strconv.Itoa(len(b.game.Params))
}

func missingFunction(signature string) error {
	return &Unusable{Reason: "has no function " + signature}
}

// findMethods picks the game's method among names, in any case and with any underscores.
// LeetCode's own spellings come first.
func findMethods(game impl.Game, names []string) []string {
	var found []string
	for _, name := range slices.Concat(game.LeetCode.Methods, names) {
		if slices.Contains(names, name) && !slices.Contains(found, name) &&
			strings.EqualFold(strings.ReplaceAll(name, "_", ""), game.LeetCode.Methods[0]) {
			found = append(found, name)
		}
	}
	return found
}

var (
	commentOrLiteral = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/|""".*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\[^\n][^'\n]*|[^'\\\n])'`)
	calledName       = regexp.MustCompile(`(\w+)\s*\(`)
)

// codeOnly blanks the comments and literals of Java or C++, leaving all else in its place.
func codeOnly(source string) string {
	return commentOrLiteral.ReplaceAllStringFunc(source, blank)
}

// calledNames lists the names in Java or C++ that may be those of functions.
func calledNames(code string) []string {
	var names []string
	for _, match := range calledName.FindAllStringSubmatch(code, -1) {
		names = append(names, match[1])
	}
	return names
}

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
