package gamekit

import (
	"context"

	"example.com/solvebench/impl"
)

// WinFault makes a planted fault that gives only an answer.
func WinFault(name, idea string, wins func(impl.Input) bool) impl.Solver {
	return fault(name, idea, true, func(in impl.Input) impl.Result { return impl.Result{Answer: impl.Bool(wins(in))} })
}

// ValueFault makes a planted fault that gives a value.
func ValueFault(name, idea string, value func(impl.Input) int64) impl.Solver {
	return fault(name, idea, false, func(in impl.Input) impl.Result { return impl.Result{Value: value(in)} })
}

// fault assumes at most quadratic time in the length of the input. A slower fault sets its own Cost.
func fault(name, idea string, answerOnly bool, solve func(impl.Input) impl.Result) impl.Solver {
	return impl.Solver{
		Name: "fault-" + name, Idea: idea, AnswerOnly: answerOnly,
		Cost: func(in impl.Input) (impl.Cost, error) {
			n := float64(len(in))
			return impl.Cost{Steps: n * n, Bytes: 8 * n}, nil
		},
		Solve: func(_ context.Context, in impl.Input, _ impl.Options) (impl.Result, error) { return solve(in), nil },
	}
}

// PlayEnds returns the first player's lead when both take from the end that takesLeft picks.
func PlayEnds(row []int64, takesLeft func(rest []int64) bool) int64 {
	var lead int64
	for sign := int64(1); len(row) > 0; sign = -sign {
		if last := len(row) - 1; takesLeft(row) {
			lead, row = lead+sign*row[0], row[1:]
		} else {
			lead, row = lead+sign*row[last], row[:last]
		}
	}
	return lead
}
