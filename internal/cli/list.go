package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/problem/budget"
	"example.com/solvebench/internal/problem/input"
)

type listedGame struct {
	Name      string         `json:"name"`
	Title     string         `json:"title"`
	Summary   string         `json:"summary"`
	Params    []string       `json:"params"`
	LeetCode  listedLeetCode `json:"leetcode"`
	Solvers   []listedSolver `json:"solvers"`
	Workloads []string       `json:"workloads"`
}

type listedLeetCode struct {
	Number int    `json:"number"`
	Limits string `json:"limits"`
}

type listedSolver struct {
	Name    string `json:"name"`
	Idea    string `json:"idea"`
	File    string `json:"file"`
	Time    string `json:"time"`
	States  string `json:"states"`
	Space   string `json:"space"`
	MaxSize int64  `json:"max_size"`
}

func newListCommand() *cobra.Command {
	limits, asJSON := budget.Default(), false
	cmd := &cobra.Command{
		Use:               "list [GAME]",
		Short:             "List games, solvers, bounds, limits and workloads",
		Args:              argsBetween(0, 1),
		ValidArgsFunction: completeGame,
		RunE: func(cmd *cobra.Command, args []string) error {
			games, err := gamesNamed(args)
			if err != nil {
				return err
			}
			var document struct {
				Games []listedGame `json:"games"`
			}
			for _, game := range games {
				document.Games = append(document.Games, describeGame(game, limits))
			}
			if asJSON {
				return printJSON(cmd, document)
			}
			for i, game := range games {
				printGame(cmd.OutOrStdout(), game, document.Games[i], len(args) > 0)
			}
			fmt.Fprintf(cmd.OutOrStdout(), "Reach: the largest size whose hard input is estimated to fit in %s and %s.\n",
				display.Seconds(limits.Time.Seconds()), display.Bytes(float64(limits.Bytes)))
			return nil
		},
	}
	addBudgetFlags(cmd, &limits)
	addJSONFlag(cmd, &asJSON)
	return cmd
}

func describeGame(game impl.Game, limits budget.Budget) listedGame {
	listed := listedGame{
		Name: game.Name, Title: game.Title, Summary: game.Summary, Params: game.Params,
		LeetCode:  listedLeetCode{game.LeetCode.Number, describeLeetCodeLimits(game)},
		Workloads: game.Workloads.Default,
	}
	for _, solver := range game.Solvers {
		listed.Solvers = append(listed.Solvers, listedSolver{
			solver.Name, solver.Idea, solver.File, solver.Time, solver.States, solver.Space,
			limits.Reach(game, solver, listedSizeCap),
		})
	}
	return listed
}

// listedSizeCap is where the search for a solver's reach ends, since it has to build such a row.
const listedSizeCap = 1_000_000

func describeLeetCodeLimits(game impl.Game) string {
	text := input.Limits(game, game.LeetCode.Limits)
	if game.LeetCode.Promise != "" {
		text += ", " + game.LeetCode.Promise
	}
	return text
}

func printGame(out io.Writer, game impl.Game, listed listedGame, withIdeas bool) {
	fmt.Fprintf(out, "%s: %s\n%s", game.Name, game.Title, display.Wrap("  ", game.Summary))
	fmt.Fprint(out, display.Wrap("  ", fmt.Sprintf("LeetCode %d has %s.", listed.LeetCode.Number, listed.LeetCode.Limits)), "\n")
	bounds, ideas := display.NewTable("solver", "time", "states", "space", "reach").AlignRight(4), display.NewTable("solver", "idea")
	for _, solver := range listed.Solvers {
		bound := func(text string) string { return "O(" + strings.ReplaceAll(text, "n", game.SizeName) + ")" }
		reach := display.Count(solver.MaxSize)
		if solver.MaxSize == listedSizeCap {
			reach = "over " + reach
		}
		bounds.Add(solver.Name, bound(solver.Time), bound(solver.States), bound(solver.Space), reach)
		ideas.Add(solver.Name, solver.Idea)
	}
	fmt.Fprintln(out, bounds.Text("  "))
	if withIdeas {
		fmt.Fprintln(out, ideas.Text(""))
	}
	fmt.Fprint(out, display.Wrap("  ", "Workloads: "+strings.Join(listed.Workloads, ", ")+"; or any "+game.Workloads.Forms+"."), "\n")
}
