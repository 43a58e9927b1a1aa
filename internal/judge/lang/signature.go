package lang

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/lazy"
)

// answerType is the type that a game's method returns.
type answerType string

const (
	boolean answerType = "boolean"
	integer answerType = "integer"
	word    answerType = "word"
)

// byAnswer holds a piece of source code for each type of answer.
type byAnswer map[answerType]string

func answerTypeOf(game impl.Game) answerType {
	switch {
	case game.Answers == nil:
		return integer
	case slices.Contains(game.Answers, impl.Bool(true)):
		return boolean
	}
	return word
}

// numbersOf returns how many single integers the game's method takes. They follow the row, if there is
// one, and are the last numbers of an input.
func numbersOf(game impl.Game) int {
	if game.Row {
		return len(game.Params) - 1
	}
	return len(game.Params)
}

// signature is how a language writes a game's method.
type signature struct {
	// In usage and starter, NAME, PARAMS and RESULT stand for the parts of the signature, and ZERO
	// for the simplest result.
	usage, starter string
	number, row    string // a parameter, with NAME
	results        byAnswer
	wide           string   // the type of a 64-bit result, if that is another
	zeros          byAnswer // where they are not false, 0 and ""
	comment        string   // what starts a comment
	snakeCase      bool
}

var innerCapital = lazy.Regexp(`([a-z\d])([A-Z])|([A-Z])([A-Z][a-z])`)

// name returns a name in the case that the language uses.
func (s signature) name(camelCase string) string {
	if !s.snakeCase {
		return camelCase
	}
	// Matches cannot overlap, and the I of canIWin is in two of them.
	for innerCapital().MatchString(camelCase) {
		camelCase = innerCapital().ReplaceAllString(camelCase, "${1}${3}_${2}${4}")
	}
	return strings.ToLower(camelCase)
}

// result returns the type that the method returns. Only LeetCode promises that an answer fits 32 bits.
func (s signature) result(game impl.Game) string {
	if answerTypeOf(game) == integer && game.LeetCode.Number == 0 && s.wide != "" {
		return s.wide
	}
	return s.results[answerTypeOf(game)]
}

// fill replaces the placeholders in a template by the parts of the game's method.
func (s signature) fill(template string, game impl.Game) string {
	var params []string
	for i, name := range game.Params {
		param := s.number
		if game.Row && i == 0 {
			param = s.row
		}
		params = append(params, strings.Replace(param, "NAME", s.name(name), 1))
	}
	result := answerTypeOf(game)
	zero := cmp.Or(s.zeros[result], byAnswer{boolean: "false", integer: "0", word: `""`}[result])
	return strings.NewReplacer("RESULT", s.result(game), "NAME", s.name(game.LeetCode.Methods[0]),
		"PARAMS", strings.Join(params, ", "), "ZERO", zero).Replace(template)
}

// Starter returns a solution that is still to be written, under a comment made of the given lines.
func (l *Language) Starter(game impl.Game, comment []string) string {
	var text strings.Builder
	for _, line := range comment {
		fmt.Fprintln(&text, strings.TrimSpace(l.signature.comment+" "+line))
	}
	return text.String() + "\n" + l.signature.fill(l.signature.starter, game) + "\n"
}

// arguments returns the arguments of a call, given the names of the row and of the array of integers.
func (b *build) arguments(row, numbers string) string {
	var args []string
	if b.game.Row {
		args = append(args, row)
	}
	for i := range numbersOf(b.game) {
		args = append(args, fmt.Sprintf("%s[%d]", numbers, i))
	}
	return strings.Join(args, ", ")
}

// shape returns the method's parameters for a harness, with "r" for a row and "n" for each integer.
func (b *build) shape() string {
	shape := strings.Repeat("n", numbersOf(b.game))
	if b.game.Row {
		return "r" + shape
	}
	return shape
}

func (b *build) resultType() string { return b.language.signature.result(b.game) }

func (b *build) missingMethod() error {
	return unusable("has no function %s", b.language.signature.fill(b.language.signature.usage, b.game))
}
