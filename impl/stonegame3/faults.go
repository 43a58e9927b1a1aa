package stonegame3

import (
	"math"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit"
)

// faults are wrong on purpose, each in a way that people really get this game wrong.
func faults() []impl.Solver {
	return []impl.Solver{
		gamekit.ValueFault("best-starts-at-0", "Starts the search for the best move at 0, as if one could pass.",
			func(row impl.Input) int64 { return tabulate(row, 0) }),
		gamekit.ValueFault("small-infinity", "Starts it at -1000, the least value of one stone.",
			func(row impl.Input) int64 { return tabulate(row, -1000) }),
		gamekit.ValueFault("greedy-prefix", "Takes whichever of the next 1, 2 or 3 stones sum highest.", greedyPrefix),
	}
}

// tabulate is right if floor is below every lead.
func tabulate(row impl.Input, floor int64) int64 {
	lead := make([]int64, len(row)+1)
	for i := len(row) - 1; i >= 0; i-- {
		lead[i] = floor
		for j := i + 1; j <= min(i+3, len(row)); j++ {
			lead[i] = max(lead[i], gamekit.Sum(row[i:j])-lead[j])
		}
	}
	return lead[0]
}

func greedyPrefix(row impl.Input) int64 {
	var lead int64
	for sign := int64(1); len(row) > 0; sign = -sign {
		best, count := int64(math.MinInt64), 0
		for n := 1; n <= min(3, len(row)); n++ {
			if sum := gamekit.Sum(row[:n]); sum > best {
				best, count = sum, n
			}
		}
		lead, row = lead+sign*best, row[count:]
	}
	return lead
}
