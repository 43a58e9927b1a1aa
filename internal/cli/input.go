package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/files"
	"example.com/solvebench/internal/problem/input"
)

// maxInputBytes holds about 100 million numbers.
const maxInputBytes = 1 << 30

func addFileFlag(cmd *cobra.Command, file *string) {
	cmd.Flags().StringVar(file, "file", "", "read the input from this file (- for stdin)")
}

// readInput takes a valid input from the arguments, from file, or else from stdin.
func readInput(cmd *cobra.Command, game impl.Game, args []string, file string) (impl.Input, error) {
	switch {
	case len(args) > 0 && file != "":
		return nil, errors.New("give the input either as arguments or with --file, not both")
	case len(args) > 0 && (len(args) > 1 || args[0] != "-"):
		return parseInputArgument(cmd, game, strings.Join(args, " "))
	case file != "":
		return readInputFile(cmd, game, file)
	}
	if stdin, ok := cmd.InOrStdin().(*os.File); ok && len(args) == 0 && term.IsTerminal(int(stdin.Fd())) {
		return nil, fmt.Errorf("no input; try: %s %s '%s'", cmd.CommandPath(), game.Name,
			input.Format(game, game.Checks.Examples[0].Input))
	}
	return readInputFile(cmd, game, "-")
}

// parseInputArgument takes the numbers themselves, or a name such as m20-t158.
func parseInputArgument(cmd *cobra.Command, game impl.Game, text string) (impl.Input, error) {
	text = strings.TrimSpace(text)
	named, nameErr := game.Workloads.Input(text)
	if nameErr == nil {
		return named, nil
	}
	decoded, err := files.DecodeText([]byte(text))
	if err != nil {
		return nil, err
	}
	in, notes, err := input.Parse(game, decoded)
	if err == nil {
		printNotes(cmd, notes)
		return in, nil
	}
	if _, statErr := os.Stat(text); statErr == nil && cmd.Flag("file") != nil {
		return nil, fmt.Errorf("%q is a file; read it with --file", text)
	}
	if text != "" && text[0] >= 'a' && text[0] <= 'z' && !strings.ContainsAny(text, " =:,") {
		return nil, nameErr
	}
	return nil, fmt.Errorf("input: %w", err)
}

func readInputFile(cmd *cobra.Command, game impl.Game, path string) (impl.Input, error) {
	return parseFile(cmd, path, func(text []byte) (impl.Input, []string, error) { return input.Parse(game, text) })
}

// parseFile reads a text file, or stdin for "-", and names it in errors and notes.
func parseFile[T any](cmd *cobra.Command, path string, parse func([]byte) (T, []string, error)) (T, error) {
	name := path
	if path == "-" {
		name = "stdin"
	}
	var notes []string
	parsed, err := files.UntilInterrupted(cmd.Context(), func() (parsed T, err error) {
		var text []byte
		if path == "-" {
			text, err = files.ReadTextFrom(cmd.InOrStdin(), name, maxInputBytes)
		} else {
			text, err = files.ReadText(path, maxInputBytes)
		}
		if err != nil {
			return parsed, err
		}
		if parsed, notes, err = parse(text); err != nil {
			return parsed, fmt.Errorf("%s: %w", name, err)
		}
		return parsed, nil
	})
	if err == nil {
		for _, note := range notes {
			printNote(cmd, name+": "+note)
		}
	}
	return parsed, err
}

func printNotes(cmd *cobra.Command, notes []string) {
	for _, note := range notes {
		printNote(cmd, note)
	}
}

func untilInterrupted[T any](ctx context.Context, work func() (T, error)) (T, error) {
	return files.UntilInterrupted(ctx, work)
}
