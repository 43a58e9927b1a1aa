package predictwinner

import (
	"context"

	"example.com/solvebench/impl"
)

// plainFusion is the second method for rows that are too long for a table. It uses the rule that
// fusion's file states, but none of its code: it skips nothing and has no threads.
func plainFusion() impl.Solver {
	return impl.Solver{
		Name: "plain-fusion",
		Cost: func(row impl.Input) (impl.Cost, error) {
			return impl.Cost{Steps: 12 * float64(len(row)), Bytes: 8 * float64(len(row))}, nil
		},
		Solve: func(_ context.Context, row impl.Input, _ impl.Options) (impl.Result, error) {
			return impl.Result{Value: plainFusionValue(row)}, nil
		},
	}
}

func plainFusionValue(row []int64) int64 {
	stack, top := make([]int64, len(row)), -1
	for _, number := range row {
		top++
		stack[top] = number
		for top >= 2 && stack[top-1] >= max(stack[top-2], stack[top]) {
			stack[top-2] += stack[top] - stack[top-1]
			top -= 2
		}
	}
	// What is left falls and then rises, so the players take it in order of size. Going outwards
	// from its least number undoes their moves, from the last to the first.
	rest, least := stack[:top+1], 0
	for least < top && rest[least+1] <= rest[least] {
		least++
	}
	var lead int64
	for left, right := least, least+1; left >= 0 || right <= top; {
		if right > top || left >= 0 && rest[left] <= rest[right] {
			lead, left = rest[left]-lead, left-1
		} else {
			lead, right = rest[right]-lead, right+1
		}
	}
	return lead
}

// plainSum confirms the benchmark that only adds up a row.
func plainSum() impl.Solver {
	return impl.Solver{
		Name: "plain-sum",
		Cost: func(row impl.Input) (impl.Cost, error) { return impl.Cost{Steps: float64(len(row))}, nil },
		Solve: func(_ context.Context, row impl.Input, _ impl.Options) (result impl.Result, _ error) {
			for _, number := range row {
				result.Value += number
			}
			return result, nil
		},
	}
}
