package lessons

import (
	"context"
	"fmt"
	"strconv"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/kernel/gamekit"
)

// Figures is what the report can show of a game only by knowing it. Every part is optional.
type Figures struct {
	Tree *TreeFigure
	// IntervalTables is set where players take from the ends of a row. It is the row to start with.
	IntervalTables impl.Input
	// WinMap returns, for each M from 1 and each total from 1 to 1+…+M, whether the first player loses.
	WinMap func(context.Context) ([][]bool, error)
}

// TreeFigure is a small input whose search repeats itself, and a short label for its positions.
type TreeFigure struct {
	Input impl.Input
	Label func(impl.Input, impl.Position) string
	Shows string // completes "Each box shows …"
}

// FiguresOf returns the figures of the named game.
func FiguresOf(game string) Figures {
	const numbersLeft = "the numbers that are left"
	switch game {
	case "can-i-win":
		return Figures{Tree: &TreeFigure{impl.Input{4, 10}, unusedLabel, "the numbers not yet picked"}, WinMap: winMap}
	case "predict-the-winner":
		return Figures{Tree: &TreeFigure{impl.Input{1, 5, 233, 7}, intervalLabel, numbersLeft}, IntervalTables: impl.Input{1, 5, 233, 7}}
	case "stone-game":
		return Figures{Tree: &TreeFigure{impl.Input{5, 3, 4, 7}, intervalLabel, numbersLeft}, IntervalTables: impl.Input{3, 9, 1, 2, 7, 5}}
	case "stone-game-ii":
		return Figures{Tree: &TreeFigure{impl.Input{2, 7, 9, 4, 4}, suffixAndKLabel, numbersLeft + ", and K"}}
	case "stone-game-iii":
		return Figures{Tree: &TreeFigure{impl.Input{1, 2, 3, 7, 4}, suffixLabel, numbersLeft}}
	case "stone-game-iv", "nim":
		return Figures{Tree: &TreeFigure{Label: heapLabel, Shows: "the stones that are left"}}
	}
	return Figures{}
}

func unusedLabel(in impl.Input, at impl.Position) string {
	var unused []int64
	for x := int64(1); x <= in[0]; x++ {
		if at.A&(1<<(x-1)) == 0 {
			unused = append(unused, x)
		}
	}
	return gamekit.JoinNumbers(unused, " ")
}

func intervalLabel(row impl.Input, at impl.Position) string {
	return gamekit.JoinNumbers(row[at.A:at.B], " ")
}

func suffixLabel(row impl.Input, at impl.Position) string {
	return gamekit.JoinNumbers(row[at.A:], " ")
}

func suffixAndKLabel(row impl.Input, at impl.Position) string {
	return fmt.Sprintf("%s\nK=%d", suffixLabel(row, at), at.B)
}

func heapLabel(_ impl.Input, at impl.Position) string { return strconv.FormatInt(at.A, 10) }

func winMap(ctx context.Context) ([][]bool, error) {
	const largestM = 20 // as on LeetCode
	var rows [][]bool
	for m := 1; m <= largestM; m++ {
		losing, err := LosingTotals(ctx, m, TableOptions{})
		if err != nil {
			return nil, err
		}
		row := make([]bool, m*(m+1)/2)
		for _, total := range losing {
			row[total-1] = true
		}
		rows = append(rows, row)
	}
	return rows, nil
}

// StepTopic names what changes from one solver to the next of equal complexity, or returns "".
func StepTopic(from, to string) string {
	return map[[2]string]string{
		{"naive", "bitmask"}:             "Bits in place of an array",
		{"map-memo", "array-memo"}:       "An array in place of a hash map",
		{"array-memo", "pruned-bitmask"}: "Pruning",
		{"pruned-bitmask", "bit-sweep"}:  "Vectors in place of a search",
		{"array-memo", "dp-2d"}:          "Loops in place of recursion",
		{"dp-2d", "dp-1d"}:               "Less allocation",
		{"dp-1d", "dp-simd"}:             "Vectors",
		{"memo", "rolling"}:              "A few variables in place of a memo",
		{"dp", "sieve"}:                  "Work from the lost positions only",
	}[[2]string{from, to}]
}
