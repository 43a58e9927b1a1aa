package cli

import (
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"example.com/solvebench/internal/gamekit"
	"example.com/solvebench/internal/problem/budget"
	"example.com/solvebench/internal/problem/input"
	"example.com/solvebench/internal/problem/perfect"
	"example.com/solvebench/internal/teach"
)

type playFlags struct {
	file          string
	second, hints bool
	limits        budget.Budget
}

func newPlayCommand() *cobra.Command {
	flags := playFlags{limits: budget.Default()}
	cmd := &cobra.Command{
		Use:   "play GAME INPUT...",
		Short: "Play against perfect play, and learn which move lost the game",
		Long: `Play against perfect play, and learn which move lost the game.

Moves are read from stdin, one a line. In place of a move, type hint, undo or quit.`,
		Example: `  solvebench play predict-the-winner '[1,5,233,7]'
  solvebench play can-i-win 10 11 --second --hints`,
		Args:              argsBetween(1, -1),
		ValidArgsFunction: completeGame,
		RunE:              flags.run,
	}
	cmd.Flags().StringVar(&flags.file, "file", "", "read the input from this file")
	cmd.Flags().BoolVar(&flags.second, "second", false, "let the solver move first")
	cmd.Flags().BoolVar(&flags.hints, "hints", false, "show a hint before every move")
	addBudgetFlags(cmd, &flags.limits)
	return cmd
}

func (f *playFlags) run(cmd *cobra.Command, args []string) error {
	game, err := findGame(cmd, args[0])
	if err != nil {
		return err
	}
	if err := teach.RequirePlayable(game); err != nil {
		return err
	}
	if len(args) == 1 && f.file == "" || f.file == "-" || slices.Equal(args[1:], []string{"-"}) {
		return fmt.Errorf("stdin is for your moves, so give the input as arguments or with --file; try: %s %s '%s'",
			cmd.CommandPath(), game.Name, input.Format(game, gamekit.Sample(game)))
	}
	in, err := readInput(cmd, game, args[1:], f.file)
	if err != nil {
		return err
	}
	player, err := perfect.New(game, in, f.limits)
	if err != nil {
		return fmt.Errorf("this input is %w; try a smaller one, or 'solvebench solve' for the answer alone", err)
	}
	stdin, isFile := cmd.InOrStdin().(*os.File)
	options := teach.PlayOptions{Hints: f.hints, Echo: !isFile || !term.IsTerminal(int(stdin.Fd()))}
	if f.second {
		options.Side = perfect.Second
	}
	return teach.Play(cmd.Context(), player, cmd.InOrStdin(), cmd.OutOrStdout(), options)
}
