package lessons

import (
	"context"
	"fmt"
	"hash/fnv"
	"slices"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/kernel/gamekit"
	"example.com/solvebench/internal/kernel/meter"
)

// Yardstick is work that is timed beside a game's solvers but does not solve one input.
// Its solvers must agree with each other, and their results mean nothing else.
type Yardstick struct {
	Benchmark string
	Input     impl.Input // nil for the game's own input of that name
	Solvers   []impl.Solver
}

// DefaultYardsticks names the inputs that only a yardstick of the game takes.
func DefaultYardsticks(game impl.Game) []string {
	if game.Name == "can-i-win" {
		return []string{"table-m16"}
	}
	return nil
}

// YardstickFor returns the yardstick that goes with the name of an input, if there is one.
func YardstickFor(game impl.Game, id string) (Yardstick, bool) {
	var size int64
	named := func(format string) bool {
		_, err := fmt.Sscanf(id, format, &size)
		return err == nil && size >= 1 && id == fmt.Sprintf(format, size)
	}
	switch {
	case game.Name == "can-i-win" && named("table-m%d") && size <= 64:
		return Yardstick{"Table", impl.Input{size}, []impl.Solver{eachTotal(game, "array-memo"), sweptTable()}}, true
	case game.Name == "predict-the-winner" && named("random-n%d") && size >= 1_000_000:
		return Yardstick{"Sum", nil, []impl.Solver{sumPass()}}, true
	}
	return Yardstick{}, false
}

// sumPass is the floor for any solver that has to read the whole row.
func sumPass() impl.Solver {
	return impl.Solver{
		Name:  "sum-pass",
		Cost:  func(row impl.Input) (impl.Cost, error) { return impl.Cost{Steps: float64(len(row))}, nil },
		Solve: gamekit.RowValue(func(row []int64, count *meter.Meter) int64 { count.Add(len(row)); return gamekit.Sum(row) }),
	}
}

func sweptTable() impl.Solver {
	return impl.Solver{
		Name: "table",
		Cost: func(in impl.Input) (impl.Cost, error) { return TableCost(in[0]) },
		Solve: func(ctx context.Context, in impl.Input, options impl.Options) (impl.Result, error) {
			losing, err := LosingTotals(ctx, int(in[0]), TableOptions{Threads: options.Threads})
			return digest(losing), err
		},
	}
}

// eachTotal makes the table with one call of the named solver for each total.
func eachTotal(game impl.Game, name string) impl.Solver {
	solver := game.Solvers[slices.IndexFunc(game.Solvers, func(s impl.Solver) bool { return s.Name == name })]
	return impl.Solver{
		Name: name,
		Cost: func(in impl.Input) (table impl.Cost, err error) {
			for m, total := in[0], int64(1); total <= m*(m+1)/2 && err == nil; total++ {
				var cost impl.Cost
				cost, err = solver.Cost(impl.Input{m, total})
				table = impl.Cost{Steps: table.Steps + cost.Steps, Bytes: max(table.Bytes, cost.Bytes)}
			}
			return table, err
		},
		Solve: func(ctx context.Context, in impl.Input, options impl.Options) (impl.Result, error) {
			var losing []int
			for m, total := in[0], int64(1); total <= m*(m+1)/2; total++ {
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
