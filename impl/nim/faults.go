package nim

import (
	"math"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit"
)

// faults are wrong on purpose, each in a way that people really get this game wrong.
func faults() []impl.Solver {
	return []impl.Solver{
		gamekit.WinFault("misere", "Solves the variant in which taking the last stone loses.",
			func(in impl.Input) bool { return in[0]%4 != 1 }),
		gamekit.WinFault("float-division", "Asks whether n/4 is whole in single precision.", func(in impl.Input) bool {
			quarter := float64(float32(in[0]) / 4)
			return quarter != math.Trunc(quarter)
		}),
	}
}
