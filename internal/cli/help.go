package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/catalog"
	"example.com/solvebench/internal/base/lazy"
	"example.com/solvebench/internal/base/proc"
)

// adaptHelp makes the help that of a program with its own games. It shows the program's name, and
// leaves out the commands and the examples that those games cannot run.
func adaptHelp(root *cobra.Command, games []impl.Game) {
	hasAny := func(has func(impl.Game) bool) bool { return slices.ContainsFunc(games, has) }
	unusable := map[string]bool{
		"table": !hasAny(func(game impl.Game) bool { return game.Table != nil }),
		"play":  !hasAny(func(game impl.Game) bool { return game.Rules.Moves != nil && !game.Solo }),
	}
	absent := map[string]bool{}
	for _, ours := range catalog.Games() {
		absent[ours.Name] = !hasAny(func(game impl.Game) bool { return game.Name == ours.Name })
	}
	namesAbsentGame := func(example string) bool {
		return slices.ContainsFunc(strings.Fields(example), func(word string) bool { return absent[word] })
	}
	root.Use = proc.ProgramName()
	for _, cmd := range root.Commands() {
		examples := slices.DeleteFunc(strings.Split(cmd.Example, "\n"), namesAbsentGame)
		cmd.Example, cmd.Long = withProgramName(strings.Join(examples, "\n")), withProgramName(cmd.Long)
		cmd.Hidden = cmd.Hidden || unusable[cmd.Name()]
	}
}

// commandToType matches our name where it starts a command: in quotes, on an indented line, or after
// a colon or a pipe.
var commandToType = lazy.Regexp(`(?m)(^ +|['|:] ?)solvebench( [a-z])`)

// withProgramName puts this program's name into the commands that a text suggests.
func withProgramName(text string) string {
	return commandToType().ReplaceAllString(text, "${1}"+strings.ReplaceAll(proc.ProgramName(), "$", "$$")+"${2}")
}
