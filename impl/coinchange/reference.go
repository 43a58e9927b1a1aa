package coinchange

import (
	"example.com/solvebench/impl"
	"example.com/solvebench/impl/kit"
)

// queueSearch is a second method for inputs past the minimax's reach. It shares no code with the
// ladder, and walks down from the amount where the tables walk up to it.
func queueSearch() impl.Solver {
	return impl.Solver{
		Name: "queue-search",
		Cost: func(in impl.Input) (impl.Cost, error) {
			return impl.Cost{Steps: 3 * cells(in), Bytes: 20 * float64(in[len(in)-1])}, nil
		},
		Solve: kit.Number(func(in impl.Input, count *kit.Meter) int64 {
			coins, amount := in[:len(in)-1], in[len(in)-1]
			seen := make([]bool, amount+1)
			for used, level := int64(0), []int64{amount}; len(level) > 0; used++ {
				var next []int64
				for _, left := range level {
					if count.Tick(); left == 0 {
						return used
					}
					for _, coin := range coins {
						if coin <= left && !seen[left-coin] {
							seen[left-coin], next = true, append(next, left-coin)
						}
					}
				}
				level = next
			}
			return impossible
		}),
	}
}
