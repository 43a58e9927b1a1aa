package cli

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/catalog"
	"example.com/solvebench/internal/cli/progress"
	"example.com/solvebench/internal/problem/budget"
	"example.com/solvebench/internal/teach/lessons"
)

const tableGame = "can-i-win"

type totalsTable struct {
	Game     string `json:"game"`
	M        int    `json:"m"`
	MaxTotal int    `json:"max_total"`
	Losing   []int  `json:"losing"`
}

func newTableCommand() *cobra.Command {
	var (
		options lessons.TableOptions
		limits  = budget.Default()
		asJSON  bool
	)
	cmd := &cobra.Command{
		Use:   "table " + tableGame + " M",
		Short: "Solve Can I Win for every total from 1 to 1+…+M",
		Long: `Solve Can I Win for every total from 1 to 1+…+M, and list the totals on which the first
player loses. The first player wins on all the others.`,
		Example:           "  solvebench table can-i-win 20\n  solvebench table can-i-win 30 --json",
		Args:              argsBetween(2, 2),
		ValidArgsFunction: completeTableGame,
		RunE: func(cmd *cobra.Command, args []string) error {
			m, err := admitTable(args[0], args[1], limits)
			if err != nil {
				return err
			}
			bar := progress.New(cmd.ErrOrStderr(), "table")
			options.Progress = func(done, total int) { bar.Update(done, total, fmt.Sprintf("M = %d", m)) }
			losing, err := lessons.LosingTotals(cmd.Context(), m, options)
			bar.Clear()
			if err != nil {
				return err
			}
			result := totalsTable{Game: tableGame, M: m, MaxTotal: m * (m + 1) / 2, Losing: losing}
			if asJSON {
				return printJSON(cmd, result)
			}
			result.print(cmd.OutOrStdout())
			return nil
		},
	}
	addThreadsFlag(cmd, &options.Threads)
	addBudgetFlags(cmd, &limits)
	addJSONFlag(cmd, &asJSON)
	return cmd
}

func completeTableGame(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	return []string{tableGame}, cobra.ShellCompDirectiveNoFileComp
}

// admitTable returns M if the arguments ask for a table that is within the limits.
func admitTable(gameName, size string, limits budget.Budget) (int, error) {
	game, err := catalog.Find(gameName)
	if err != nil {
		return 0, err
	}
	if game.Name != tableGame {
		return 0, fmt.Errorf("%s has no table of totals; only %s has", game.Name, tableGame)
	}
	size = strings.TrimSpace(size)
	// Atoi gives 0 for what is no number, and the largest int for a number past it.
	m, _ := strconv.Atoi(size)
	if m < 1 {
		return 0, fmt.Errorf("the largest number M is %q, but must be a whole number from 1 up", size)
	}
	method := impl.Solver{Cost: func(in impl.Input) (impl.Cost, error) { return lessons.TableCost(in[0]) }}
	if _, err := limits.Admit(method, impl.Input{int64(m)}); err != nil {
		if refusal, ok := errors.AsType[*budget.Refusal](err); ok && refusal.Flag != "" {
			return 0, fmt.Errorf("the table for M = %d %w (%s raises it)", m, err, refusal.Flag)
		}
		return 0, fmt.Errorf("the largest number M is %s, but the table %w", size, err)
	}
	return m, nil
}

func (t totalsTable) print(out io.Writer) {
	const width = 100
	if len(t.Losing) == 0 {
		fmt.Fprintf(out, "M = %d: the first player wins on every total.\n", t.M)
		return
	}
	fmt.Fprintf(out, "M = %d: the first player loses on %d of the totals from 1 to %d, and wins on the rest.\n",
		t.M, len(t.Losing), t.MaxTotal)
	line := "Losing:"
	for _, run := range runsOf(t.Losing) {
		if len(line)+1+len(run) > width {
			fmt.Fprintln(out, line)
			line = strings.Repeat(" ", len("Losing:"))
		}
		line += " " + run
	}
	fmt.Fprintln(out, line)
}

// runsOf writes ascending numbers, with three or more in a row as "48-55".
func runsOf(numbers []int) []string {
	var runs []string
	for len(numbers) > 0 {
		n := 1
		for n < len(numbers) && numbers[n] == numbers[0]+n {
			n++
		}
		if n >= 3 {
			runs = append(runs, fmt.Sprintf("%d-%d", numbers[0], numbers[n-1]))
		} else {
			runs, n = append(runs, strconv.Itoa(numbers[0])), 1
		}
		numbers = numbers[n:]
	}
	return runs
}
