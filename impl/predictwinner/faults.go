package predictwinner

import (
	"slices"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit"
)

// faults are wrong on purpose, each in a way that people really get this game wrong.
func faults() []impl.Solver {
	return []impl.Solver{
		gamekit.WinFault("larger-end", "Always takes the larger end.", func(a impl.Input) bool {
			return largerEnds(a) >= 0
		}),
		gamekit.WinFault("odd-even-sums", "Takes the sums of odd and even places for the scores.", oddEvenSums),
		gamekit.WinFault("tie-loses", "Counts a tie as a loss.", func(a impl.Input) bool { return table(a, 1) > 0 }),
		gamekit.ValueFault("wrong-direction", "Updates the 1D table downwards, over cells that it still needs.", wrongDirection),
		gamekit.ValueFault("int32-overflow", "Keeps leads in 32 bits.", func(a impl.Input) int64 {
			narrow := make([]int32, len(a))
			for i, x := range a {
				narrow[i] = int32(x)
			}
			return int64(table(narrow, 1))
		}),
		gamekit.ValueFault("vector-tail", "Fills eight cells at a time, and forgets those left over.",
			func(a impl.Input) int64 { return table(a, 8) }),
		gamekit.ValueFault("fuses-once", "Fuses each peak, but not the new peak that this can make.", fusesOnce),
		gamekit.ValueFault("reverses-input", "Gets the right value, but reverses the caller's row.", func(a impl.Input) int64 {
			slices.Reverse(a)
			return table(a, 1)
		}),
	}
}

func largerEnds(a []int64) int64 {
	return gamekit.PlayEnds(a, func(rest []int64) bool { return rest[0] >= rest[len(rest)-1] })
}

func oddEvenSums(a impl.Input) bool {
	var lead int64
	for _, x := range a {
		lead = x - lead
	}
	return len(a)%2 == 0 || lead >= 0
}

// table is right with one lane. With more, it skips the tail of each length that fills a vector.
func table[Lane int32 | int64](a []Lane, lanes int) Lane {
	lead := slices.Clone(a)
	for length := 2; length <= len(a); length++ {
		cells := len(a) - length + 1
		if cells >= lanes {
			cells -= cells % lanes
		}
		for i := range cells {
			lead[i] = max(a[i]-lead[i+1], a[i+length-1]-lead[i])
		}
	}
	return lead[0]
}

func wrongDirection(a impl.Input) int64 {
	lead := slices.Clone(a)
	for length := 2; length <= len(a); length++ {
		for i := len(a) - length; i >= 0; i-- {
			lead[i] = max(a[i]-lead[i+1], a[i+length-1]-lead[i])
		}
	}
	return lead[0]
}

func fusesOnce(a impl.Input) int64 {
	var fused []int64
	for _, y := range a {
		if n := len(fused); n >= 2 && fused[n-2] <= fused[n-1] && fused[n-1] >= y {
			y, fused = fused[n-2]-fused[n-1]+y, fused[:n-2]
		}
		fused = append(fused, y)
	}
	return largerEnds(fused)
}
