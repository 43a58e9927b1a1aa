package judge

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize/english"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/proc"
	"example.com/solvebench/internal/judge/lang"
)

// Starter returns a file to practise in: the statement, the limits and a few examples in a comment,
// and a function that is still to be written.
func Starter(game impl.Game, language *lang.Language) (string, error) {
	const mostExamples, longestExample = 3, 12
	game, err := judgeable(game)
	if err != nil {
		return "", err
	}
	// The indent keeps room for the comment's mark.
	paragraph := func(text string) string { return strings.ReplaceAll(display.Wrap("    ", text), "    ", "") + "\n" }
	text := cmp.Or(game.Title, game.Name) + "\n\n"
	if game.Summary != "" {
		text += paragraph(game.Summary)
	}
	text += paragraph(argumentsSentence(game) + " The limits are " + leetCodeLimits(game) + "." + answersSentence(game))
	var examples []string
	for _, example := range game.Checks.Examples {
		if len(examples) < mostExamples && example.Answer != "" && len(example.Input) <= longestExample && game.WithinLeetCode(example.Input) {
			examples = append(examples, fmt.Sprintf("Example: %s gives %s.\n", namedArguments(game, example.Input), example.Answer))
		}
	}
	if examples != nil {
		text += strings.Join(examples, "") + "\n"
	}
	text += "To check your solution: " + proc.ProgramName() + " judge " + game.Name + " FILE"
	return language.Starter(game, strings.Split(text, "\n")), nil
}

// argumentsSentence says which argument is the size that the statement and the limits speak of.
func argumentsSentence(game impl.Game) string {
	first := game.Params[0]
	switch {
	case game.Row && !slices.Contains(game.Params[1:], game.SizeName):
		return fmt.Sprintf("The row is %s, and %s is its length.", first, game.SizeName)
	case !game.Row && first != game.SizeName:
		return fmt.Sprintf("%s is %s.", game.SizeName, first)
	}
	return ""
}

func answersSentence(game impl.Game) string {
	if game.Answers == nil || slices.Contains(game.Answers, impl.Bool(true)) {
		return ""
	}
	var quoted []string
	for _, answer := range game.Answers {
		quoted = append(quoted, strconv.Quote(string(answer)))
	}
	return " Return " + english.WordSeries(quoted, "or") + "."
}

func namedArguments(game impl.Game, in impl.Input) string {
	row, rest := game.Split(in)
	var values []string
	if game.Row {
		values = append(values, strings.ReplaceAll(fmt.Sprint(row), " ", ","))
	}
	for _, number := range rest {
		values = append(values, fmt.Sprint(number))
	}
	for i := range values {
		values[i] = game.Params[i] + " = " + values[i]
	}
	return strings.Join(values, ", ")
}
