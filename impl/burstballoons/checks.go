package burstballoons

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/kit"
)

func checks() impl.Checks {
	return impl.Checks{
		Examples: []impl.Case{
			{Input: impl.Input{3, 1, 5, 8}, Answer: "167"},
			{Input: impl.Input{1, 5}, Answer: "10"},
			{Input: impl.Input{9, 76, 64, 21, 97, 60}, Answer: "1086136"},
			{Input: impl.Input{7, 9, 8, 0, 7, 1, 3, 5, 5, 2, 3}, Answer: "1654"},
		},
		Hard: []impl.Input{
			slices.Repeat(impl.Input{100}, 300), // the largest answer
			slices.Repeat(impl.Input{0}, 300),   // a memo that takes 0 for "unknown" remembers nothing
		},
		Laws: []impl.Law{
			kit.NumberLaw("reversing the row keeps the answer", checkReversal),
			kit.NumberLaw("a balloon of 0 changes nothing", checkZero),
			kit.NumberLaw("a larger number never pays less", checkRaising),
			kit.NumberLaw("the answer is at least what bursting from left to right pays", checkLeftToRight),
		},
		References: []impl.Solver{rowByRow()},
		Exhaustive: impl.Limits{MinSize: 1, MaxSize: 5, MinValue: 0, MaxValue: 3},
		Deep:       impl.Limits{MinSize: 1, MaxSize: 7, MinValue: 0, MaxValue: 4},
		Generate:   generate,
		Random:     impl.Limits{MinSize: 1, MaxSize: 600, MinValue: 0, MaxValue: largestNumber},
	}
}

// generate also draws slopes, hills and valleys, whose heaviest balloons nest the deepest.
func generate(r *rand.Rand, limits impl.Limits) impl.Input {
	limits.MaxValue = max(limits.MinValue, min(limits.MaxValue, [...]int64{9, 100, largestNumber}[r.IntN(3)]))
	row := kit.RandomRow(r, limits)
	if r.IntN(4) == 0 {
		turn := r.IntN(len(row))
		slopes := [...][]int64{row[:turn], row[turn:]}
		slices.Sort(slopes[0])
		slices.Sort(slopes[1])
		slices.Reverse(slopes[r.IntN(2)])
	}
	return row
}

func workloads() impl.Workloads {
	shape := func(name string, at func(r *rand.Rand, i, n int64) int64) kit.Shape {
		return kit.Shape{Name: name, Make: func(r *rand.Rand, n int64) impl.Input {
			if n > longestRow {
				return nil
			}
			row := make(impl.Input, n)
			for i := range row {
				row[i] = at(r, int64(i), n)
			}
			return row
		}}
	}
	return kit.Workloads([]string{"random-n8", "random-n14", "random-n300", "valley-n300", "random-n3000"},
		shape("random", func(r *rand.Rand, _, _ int64) int64 { return 1 + int64(r.Uint64()%100) }),
		shape("valley", func(_ *rand.Rand, i, n int64) int64 { return min(1+max(2*i-n, n-2*i-1), largestNumber) }),
		shape("equal", func(*rand.Rand, int64, int64) int64 { return 100 }))
}

type ask = func(impl.Input) (int64, bool)

// relate checks the answers for a row and for a changed one against each other.
func relate(solve ask, row, changed impl.Input, change string, holds func(before, after int64) bool) error {
	before, ok := solve(row)
	if !ok {
		return nil
	}
	if after, ok := solve(changed); ok && !holds(before, after) {
		return fmt.Errorf("it answers %d, but %d %s", before, after, change)
	}
	return nil
}

func equal(before, after int64) bool { return before == after }

// place turns a law's arbitrary number into an index below n.
func place(k int64, n int) int { return int(uint64(k) % uint64(n)) }

func checkReversal(row impl.Input, _ int64, solve ask) error {
	reversed := slices.Clone(row)
	slices.Reverse(reversed)
	return relate(solve, row, reversed, "for the reversed row", equal)
}

// A 0 can burst first for nothing, and while it stands, its neighbours pay nothing.
func checkZero(row impl.Input, k int64, solve ask) error {
	if len(row) == longestRow {
		return nil
	}
	i := place(k, len(row)+1)
	return relate(solve, row, slices.Concat(row[:i], impl.Input{0}, row[i:]), fmt.Sprintf("with a 0 put in at place %d", i+1), equal)
}

func checkRaising(row impl.Input, k int64, solve ask) error {
	raised, i := slices.Clone(row), place(k, len(row))
	raised[i] = min(raised[i]+1, largestNumber)
	return relate(solve, row, raised, fmt.Sprintf("with balloon %d raised to %d", i+1, raised[i]),
		func(before, after int64) bool { return after >= before })
}

func checkLeftToRight(row impl.Input, _ int64, solve ask) error {
	least := burstBy(row, func([]int64) int { return 1 })
	if got, ok := solve(row); ok && got < least {
		return fmt.Errorf("it answers %d, but bursting from left to right pays %d", got, least)
	}
	return nil
}
