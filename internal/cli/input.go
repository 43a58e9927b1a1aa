package cli

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/files"
	"example.com/solvebench/internal/base/lazy"
	"example.com/solvebench/internal/gamekit"
	"example.com/solvebench/internal/problem/budget"
	"example.com/solvebench/internal/problem/input"
)

func addFileFlag(cmd *cobra.Command, file *string) {
	cmd.Flags().StringVar(file, "file", "", "read the input from this file (- for stdin)")
}

// readInput takes a valid input from the arguments, from file, or else from stdin. If only some
// solvers may get it, naming them lets a long named row be refused before it is built.
func readInput(cmd *cobra.Command, game impl.Game, args []string, file string, solvers ...impl.Solver) (impl.Input, error) {
	switch {
	case len(args) > 0 && file != "":
		return nil, errors.New("give the input either as arguments or with --file, not both")
	case len(args) > 0 && (len(args) > 1 || args[0] != "-"):
		return parseInputArgument(cmd, game, strings.Join(args, " "), solvers...)
	case file != "":
		return readInputFile(cmd, game, file)
	}
	if stdin, ok := cmd.InOrStdin().(*os.File); ok && len(args) == 0 && term.IsTerminal(int(stdin.Fd())) {
		return nil, fmt.Errorf("no input; try: %s %s '%s'", cmd.CommandPath(), game.Name, input.Format(game, gamekit.Sample(game)))
	}
	return readInputFile(cmd, game, "-")
}

var likeFileName = lazy.Regexp(`\.\pL[\pL\d]{0,4}$|[/\\]\pL`)

// parseInputArgument takes the numbers themselves, or a name such as m20-t158.
func parseInputArgument(cmd *cobra.Command, game impl.Game, text string, solvers ...impl.Solver) (impl.Input, error) {
	text = strings.TrimSpace(text)
	if err := input.CheckNamed(game, text, limitsOf(cmd), solvers...); err != nil {
		return nil, err
	}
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
	_, statErr := os.Stat(text)
	switch takesFile := cmd.Flag("file") != nil; {
	case takesFile && statErr == nil:
		return nil, fmt.Errorf("%q is a file; read it with --file", text)
	case takesFile && likeFileName().MatchString(text):
		return nil, fmt.Errorf("%q looks like the name of a file, but there is no such file; check the path, and read it with --file", text)
	case text != "" && text[0] >= 'a' && text[0] <= 'z' && !strings.ContainsAny(text, " =:,"):
		return nil, nameErr
	}
	return nil, fmt.Errorf("input: %w", err)
}

func readInputFile(cmd *cobra.Command, game impl.Game, path string) (impl.Input, error) {
	limits := limitsOf(cmd)
	limit := input.TextLimit(game, limits)
	in, err := parseFileWithin(cmd, path, limit, func(text []byte) (impl.Input, []string, error) {
		return input.ParseWithin(game, text, limits)
	})
	if errors.Is(err, files.ErrTooLarge) && game.Row && limit < input.MaxTextBytes {
		err = fmt.Errorf("%w (%s raises it)", err, limits.Settings.Memory)
	}
	return in, err
}

// limitsOf returns the limits that the command's flags set, or else the default ones.
func limitsOf(cmd *cobra.Command) budget.Budget {
	if flag := cmd.Flag("memory-limit"); flag != nil {
		if memory, ok := flag.Value.(memoryLimit); ok {
			return *memory.of
		}
	}
	return budget.Default()
}

// parseFile reads a text file, or stdin for "-", and names it in errors and notes.
func parseFile[T any](cmd *cobra.Command, path string, parse func([]byte) (T, []string, error)) (T, error) {
	return parseFileWithin(cmd, path, input.MaxTextBytes, parse)
}

func parseFileWithin[T any](cmd *cobra.Command, path string, limit int64, parse func([]byte) (T, []string, error)) (T, error) {
	name := display.Printable(path)
	if path == "-" {
		name = "stdin"
	}
	var notes []string
	parsed, err := files.UntilInterrupted(cmd.Context(), func() (parsed T, err error) {
		var text []byte
		if path == "-" {
			text, err = files.ReadTextFrom(cmd.InOrStdin(), name, limit)
		} else {
			text, err = files.ReadText(path, limit)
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
