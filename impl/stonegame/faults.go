package stonegame

import (
	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit"
)

// faults are wrong on purpose, each in a way that people really get this game wrong.
func faults() []impl.Solver {
	return []impl.Solver{
		gamekit.WinFault("lookahead-greed", "Looks one move ahead, and takes the end that uncovers the smaller pile.", lookaheadGreed),
		gamekit.WinFault("turn-from-length", "Takes an even number of piles left to mean the first player's turn.", turnFromLength),
		gamekit.WinFault("always-true", "Applies the parity argument to rows for which it does not hold.",
			func(impl.Input) bool { return true }),
	}
}

func lookaheadGreed(piles impl.Input) bool {
	return gamekit.PlayEnds(piles, func(rest []int64) bool {
		last := len(rest) - 1
		return last < 2 && rest[0] >= rest[last] || last >= 2 && rest[1] <= rest[last-1]
	}) > 0
}

func turnFromLength(piles impl.Input) bool {
	// lead[i] is the first player's lead on the piles of the current length from i.
	lead := make([]int64, len(piles)+1)
	for length := 1; length <= len(piles); length++ {
		for i, j := 0, length-1; j < len(piles); i, j = i+1, j+1 {
			if length%2 == 0 {
				lead[i] = max(piles[i]+lead[i+1], piles[j]+lead[i])
			} else {
				lead[i] = min(lead[i+1]-piles[i], lead[i]-piles[j])
			}
		}
	}
	return lead[0] > 0
}
