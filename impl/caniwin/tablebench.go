package caniwin

import (
	"context"
	"hash/fnv"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit"
)

// tableBenchmark times the table of totals against one search for each total.
func tableBenchmark(id string) (impl.Benchmark, bool) {
	m, ok := gamekit.SizeIn(id, "table-m%d")
	if !ok || m > maskBits {
		return impl.Benchmark{}, false
	}
	return impl.Benchmark{
		Name: "Table", Input: impl.Input{m},
		Solvers: []impl.Solver{eachTotal(arrayMemo()), sweptTable()}, References: []impl.Solver{eachTotal(plainSweep())},
	}, true
}

func sweptTable() impl.Solver {
	return impl.Solver{
		Name: "table",
		Cost: func(in impl.Input) (impl.Cost, error) { return tableCost(in[0]) },
		Solve: func(ctx context.Context, in impl.Input, options impl.Options) (impl.Result, error) {
			losing, err := losingTotals(ctx, int(in[0]), options, nil)
			return digest(losing), err
		},
	}
}

// eachTotal makes the table with one call of the solver for each total.
func eachTotal(solver impl.Solver) impl.Solver {
	return impl.Solver{
		Name: solver.Name,
		Cost: func(in impl.Input) (table impl.Cost, err error) {
			for m, total := in[0], int64(1); total <= sumUpTo(m) && err == nil; total++ {
				var cost impl.Cost
				cost, err = solver.Cost(impl.Input{m, total})
				table = impl.Cost{Steps: table.Steps + cost.Steps, Bytes: max(table.Bytes, cost.Bytes)}
			}
			return table, err
		},
		Solve: func(ctx context.Context, in impl.Input, options impl.Options) (impl.Result, error) {
			var losing []int
			for m, total := in[0], int64(1); total <= sumUpTo(m); total++ {
				result, err := solver.Solve(ctx, impl.Input{m, total}, options)
				if err != nil {
					return result, err
				}
				if result.Answer == impl.Bool(false) {
					losing = append(losing, int(total))
				}
			}
			return digest(losing), nil
		},
	}
}

// digest lets two tables be compared as results.
func digest(losing []int) impl.Result {
	hash := fnv.New64a()
	for _, total := range losing {
		hash.Write([]byte{byte(total), byte(total >> 8)})
	}
	return impl.Result{Value: int64(hash.Sum64())}
}
