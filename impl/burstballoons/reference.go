package burstballoons

import (
	"example.com/solvebench/impl"
	"example.com/solvebench/impl/kit"
)

// rowByRow is a second method for inputs past the minimax's reach. It shares no code with the
// ladder: it indexes parts by their first balloon and their length, and pads nothing.
func rowByRow() impl.Solver {
	return impl.Solver{
		Name: "row-by-row",
		Cost: func(row impl.Input) (impl.Cost, error) {
			return impl.Cost{Steps: 3 * triples(row), Bytes: tableBytes(row)}, nil
		},
		Solve: kit.Number(func(row impl.Input, count *kit.Meter) int64 {
			at := func(i int) int64 {
				if i < 0 || i >= len(row) {
					return 1
				}
				return row[i]
			}
			// Each part is kept twice, so that the inner loop reads both of its sides in order.
			from, until := make([][]int64, len(row)+1), make([][]int64, len(row)+1) // [start][length], [end][start]
			for start := len(row); start >= 0; start-- {
				from[start], until[start] = make([]int64, len(row)-start+1), make([]int64, start+1)
				for end := start + 1; end <= len(row); end++ {
					part, walls := row[start:end], at(start-1)*at(end)
					left, right := from[start][:len(part)], until[end][start+1:][:len(part)]
					var best int64
					for before, x := range part {
						best = max(best, left[before]+walls*x+right[before])
					}
					from[start][end-start], until[end][start] = best, best
					count.Add(end - start)
				}
			}
			return from[0][len(row)]
		}),
	}
}
