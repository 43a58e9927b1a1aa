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
			from := make([][]int64, len(row)+1)
			for start := len(row); start >= 0; start-- {
				from[start] = make([]int64, len(row)-start+1)
				for length := 1; start+length <= len(row); length++ {
					walls := at(start-1) * at(start+length)
					for before, x := range row[start : start+length] {
						total := from[start][before] + walls*x + from[start+before+1][length-before-1]
						from[start][length] = max(from[start][length], total)
					}
					count.Add(length)
				}
			}
			return from[0][len(row)]
		}),
	}
}
