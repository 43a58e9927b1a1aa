package teach

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/problem/budget"
)

// Totals is the outcome of every total at one size.
type Totals struct {
	Game     string `json:"game"`
	M        int    `json:"m"`
	MaxTotal int    `json:"max_total"`
	Losing   []int  `json:"losing"`
}

// TotalsOptions are the settings of [SolveTotals].
type TotalsOptions struct {
	Threads  int
	Limits   budget.Budget
	Progress func(done, total int, doing string)
}

// GamesWithTotals names those of games that have a table.
func GamesWithTotals(games []impl.Game) []string {
	var names []string
	for _, game := range games {
		if game.Table != nil {
			names = append(names, game.Name)
		}
	}
	return names
}

// RequireTotals fails for a game without a table, and names those of games that have one.
func RequireTotals(game impl.Game, games []impl.Game) error {
	switch others := GamesWithTotals(games); {
	case game.Table != nil:
		return nil
	case len(others) == 0:
		return fmt.Errorf("%s has no table of totals", game.Name)
	default:
		return fmt.Errorf("%s has no table of totals; only %s has", game.Name, strings.Join(others, " or "))
	}
}

// SolveTotals makes the table for a size as a user typed it. The game must have passed [RequireTotals].
func SolveTotals(ctx context.Context, game impl.Game, size string, options TotalsOptions) (Totals, error) {
	m, err := admitSize(game.Table, strings.TrimSpace(size), options.Limits)
	if err != nil {
		return Totals{}, err
	}
	losing, err := game.Table.Losing(ctx, m, impl.Options{Threads: options.Threads}, func(done, total int) {
		options.Progress(done, total, fmt.Sprintf("M = %d", m))
	})
	return Totals{Game: game.Name, M: m, MaxTotal: game.Table.Totals(m), Losing: losing}, err
}

func admitSize(table *impl.Table, size string, limits budget.Budget) (int, error) {
	// Atoi gives 0 for what is no number, and the largest int for a number past it.
	m, _ := strconv.Atoi(size)
	if m < 1 {
		return 0, fmt.Errorf("the largest number M is %q, but must be a whole number from 1 up", size)
	}
	switch err := limits.Check(table.Cost(int64(m))); {
	case budget.IsOverBudget(err):
		return 0, fmt.Errorf("the table for M = %d %s", m, budget.Explain(err))
	case err != nil:
		return 0, fmt.Errorf("the largest number M is %s, but the table %w", size, err)
	}
	return m, nil
}

// Text writes the table for a terminal.
func (t Totals) Text() string {
	const lead = "Losing: "
	if len(t.Losing) == 0 {
		return fmt.Sprintf("M = %d: the first player wins on every total.\n", t.M)
	}
	return fmt.Sprintf("M = %d: the first player loses on %d of the totals from 1 to %d, and wins on the rest.\n", t.M, len(t.Losing), t.MaxTotal) +
		display.Hang(lead, strings.Repeat(" ", len(lead)), strings.Join(runsOf(t.Losing), " "))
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
