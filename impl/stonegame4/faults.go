package stonegame4

import (
	"math"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit"
)

// faults are wrong on purpose, each in a way that people really get this game wrong.
func faults() []impl.Solver {
	return []impl.Solver{
		gamekit.WinFault("largest-square", "Always removes the largest square.", largestSquare),
		gamekit.WinFault("mod-five", "Extends the pattern of the first heaps: lost at 0 and 2 modulo 5.",
			func(in impl.Input) bool { return in[0]%5 != 0 && in[0]%5 != 2 }),
	}
}

func largestSquare(in impl.Input) bool {
	wins := false
	for stones := in[0]; stones > 0; wins = !wins {
		root := int64(math.Sqrt(float64(stones)))
		stones -= root * root
	}
	return wins
}
