package predictwinner

import (
	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit"
	"example.com/solvebench/internal/gamekit/meter"
)

func workloads() impl.Workloads {
	rows := gamekit.RowWorkloads(0, 100_000,
		"random-n11", "random-n20", "random-n201", "random-n1001", "random-n5001", "valley-n501",
		"random-n1000001", "zigzag-n1000001", "random-n10000001")
	rows.Extra = sumBenchmark
	return rows
}

// sumBenchmark adds up a long random row, which is the floor for any solver that has to read it all.
func sumBenchmark(id string) (impl.Benchmark, bool) {
	const shortest = 1_000_000 // only a linear solver takes such a row
	if n, ok := gamekit.SizeIn(id, "random-n%d"); !ok || n < shortest {
		return impl.Benchmark{}, false
	}
	return impl.Benchmark{Name: "Sum", References: []impl.Solver{plainSum()}, Solvers: []impl.Solver{{
		Name:  "sum-pass",
		Cost:  func(row impl.Input) (impl.Cost, error) { return impl.Cost{Steps: float64(len(row))}, nil },
		Solve: gamekit.RowValue(func(row []int64, count *meter.Meter) int64 { count.Add(len(row)); return gamekit.Sum(row) }),
	}}}, true
}
