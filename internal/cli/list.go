package cli

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/problem/budget"
	"example.com/solvebench/internal/problem/input"
)

func newListCommand() *cobra.Command {
	limits, asJSON := budget.Default(), false
	cmd := &cobra.Command{
		Use:               "list [GAME]",
		Short:             "List games, solvers, bounds, limits and workloads",
		Args:              argsBetween(0, 1),
		ValidArgsFunction: completeGame,
		RunE: func(cmd *cobra.Command, args []string) error {
			games, err := findGames(cmd, args)
			if err != nil {
				return err
			}
			reaches := limits.Reaches(games)
			if asJSON {
				return printJSON(cmd, newListDocument(games, reaches))
			}
			for i, game := range games {
				printListedGame(cmd.OutOrStdout(), game, reaches[i], len(args) > 0)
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

func printListedGame(out io.Writer, game impl.Game, reaches []int64, withIdeas bool) {
	fmt.Fprintln(out, strings.Join(slices.Compact([]string{game.Name, game.Title}), ": "))
	if game.Summary != "" {
		fmt.Fprint(out, display.Wrap("  ", game.Summary))
	}
	setter := "The problem"
	if game.LeetCode.Number != 0 {
		setter = fmt.Sprint("LeetCode ", game.LeetCode.Number)
	}
	fmt.Fprint(out, display.Wrap("  ", setter+" has "+promisedLimits(game)+"."), "\n")
	bound := func(claimed string) string {
		if claimed == "" {
			return "-"
		}
		return "O(" + strings.ReplaceAll(claimed, "n", game.SizeName) + ")"
	}
	bounds, ideas := display.NewTable("solver", "time", "states", "space", "reach").AlignRight(4), display.NewTable("solver", "idea")
	for i, solver := range game.Solvers {
		reach := display.Count(reaches[i])
		if reaches[i] == budget.LargestReach {
			reach = "over " + reach
		}
		bounds.Add(solver.Name, bound(solver.Time), bound(solver.States), bound(solver.Space), reach)
		ideas.Add(solver.Name, solver.Idea)
	}
	fmt.Fprintln(out, bounds.Text("  "))
	if withIdeas {
		fmt.Fprintln(out, ideas.Text(""))
	}
	var workloads []string
	if len(game.Workloads.Default) > 0 {
		workloads = append(workloads, strings.Join(game.Workloads.Default, ", "))
	}
	if game.Workloads.Forms != "" {
		workloads = append(workloads, "any "+game.Workloads.Forms)
	}
	fmt.Fprint(out, display.Wrap("  ", "Workloads: "+cmp.Or(strings.Join(workloads, "; or "), "none")+"."), "\n")
}

func promisedLimits(game impl.Game) string {
	return strings.TrimSuffix(input.Limits(game, game.LeetCode.Limits)+", "+game.LeetCode.Promise, ", ")
}

type listDocument struct {
	Games []listedGame `json:"games"`
}

type listedGame struct {
	Name     string   `json:"name"`
	Title    string   `json:"title"`
	Summary  string   `json:"summary"`
	Params   []string `json:"params"`
	LeetCode struct {
		Number int    `json:"number"`
		Limits string `json:"limits"`
	} `json:"leetcode"`
	Solvers   []listedSolver `json:"solvers"`
	Workloads []string       `json:"workloads"`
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

func newListDocument(games []impl.Game, reaches [][]int64) (document listDocument) {
	for g, game := range games {
		listed := listedGame{Name: game.Name, Title: game.Title, Summary: game.Summary, Params: game.Params, Workloads: game.Workloads.Default}
		listed.LeetCode.Number, listed.LeetCode.Limits = game.LeetCode.Number, promisedLimits(game)
		for i, s := range game.Solvers {
			listed.Solvers = append(listed.Solvers, listedSolver{s.Name, s.Idea, s.File, s.Time, s.States, s.Space, reaches[g][i]})
		}
		document.Games = append(document.Games, listed)
	}
	return document
}
