package input

import (
	"fmt"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/problem/budget"
)

// This file refuses an input that is past a limit before its memory is taken.

const (
	// MaxTextBytes is the limit for a file of any number of numbers. It holds about 100 million.
	MaxTextBytes = 1 << 30
	// smallBytes is too little to be worth refusing. It is also ample for a few arguments, however
	// many titles and comments stand around them.
	smallBytes     = 1 << 20
	bytesPerNumber = 8
)

// TextLimit is the size of the largest file that is read as one input of the game.
func TextLimit(game impl.Game, limits budget.Budget) int64 {
	if !game.Row {
		return smallBytes
	}
	return int64(max(smallBytes, min(MaxTextBytes, limits.Bytes)))
}

// ParseWithin is [Parse], but first refuses a text whose numbers would not fit in the budget.
func ParseWithin(game impl.Game, text []byte, limits budget.Budget) (impl.Input, []string, error) {
	if err := checkLength(int64(countWords(text)), limits); err != nil {
		return nil, nil, err
	}
	return Parse(game, text)
}

// CheckNamed refuses a long named row, without building it, if the row alone would not fit in the
// budget, or if none of the solvers takes even a far shorter one.
func CheckNamed(game impl.Game, name string, limits budget.Budget, solvers ...impl.Solver) error {
	// The costs of two rows of one length differ by less than margin, which is also what is saved.
	const shorter, margin = 1 << 20, 8
	if !game.Row || game.Workloads.Size == nil || len(game.Params) > 1 {
		return nil
	}
	length, known := game.Workloads.Size(name)
	if !known {
		return nil
	}
	if err := checkLength(length, limits); err != nil {
		return fmt.Errorf("input %s: %w", name, err)
	}
	if length < shorter*margin || len(solvers) == 0 || game.Workloads.OfSize == nil {
		return nil
	}
	for shorterName := range game.Workloads.OfSize(shorter) {
		row, err := game.Workloads.Input(shorterName)
		if err != nil {
			return err
		}
		for _, solver := range solvers {
			if _, err = limits.Admit(solver, row); err == nil {
				return nil
			}
		}
		return fmt.Errorf("%s cannot take %s: for only %s it %s", solvers[len(solvers)-1].Name, name,
			display.Counted(shorter, "number"), budget.Explain(err))
	}
	return nil
}

func checkLength(length int64, limits budget.Budget) error {
	bytes := float64(length) * bytesPerNumber
	if err := limits.Check(impl.Cost{Bytes: bytes}, nil); err != nil && bytes > smallBytes {
		return fmt.Errorf("a row of %s %s", display.Counted(length, "number"), budget.Explain(err))
	}
	return nil
}
