package caniwin

import (
	"iter"
	"math/rand/v2"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit"
)

func checks() impl.Checks {
	return impl.Checks{
		Examples: []impl.Case{
			gamekit.Decided(false, 10, 11),
			gamekit.Decided(true, 10, 0),
			gamekit.Decided(true, 10, 1),
			gamekit.Decided(true, 10, -1),
			gamekit.Decided(true, 4, 6),
			gamekit.Decided(false, 10, 40),
			gamekit.Decided(false, 5, 50),
			gamekit.Decided(true, 20, 11),
			gamekit.Decided(true, 28, 305),
			gamekit.Decided(true, 60, 5),
			gamekit.Decided(true, 60, 70),
			gamekit.Decided(false, 1000, 1_000_000_000),
		},
		Hard:       []impl.Input{{18, 129}, {19, 143}, {20, 132}, {20, 158}, {20, 189}, {20, 210}},
		Laws:       laws(),
		References: []impl.Solver{plainSweep()},
		Recorded:   recordedCases,
		Enumerate:  enumerate,
		Exhaustive: leetCodeLimits(),
		Deep:       impl.Limits{MinSize: 1, MaxSize: 22, MinValue: -1, MaxValue: 300},
		Generate:   generate,
		Random:     impl.Limits{MinSize: 1, MaxSize: 70, MinValue: -3, MaxValue: 2600},
		Shrink:     shrink,
	}
}

// The laws restate the known shortcuts, apart from the code that solvers use for them.
func laws() []impl.Law {
	spread := func(k, n int64) int64 { return max(k, -k) % n }
	return []impl.Law{
		gamekit.AnswerLaw("a total up to M is won", func(in impl.Input, k int64) (impl.Input, bool) {
			return impl.Input{in[0], in[0] - spread(k, in[0]+2)}, true
		}),
		gamekit.AnswerLaw("a total above 1+…+M is not won", func(in impl.Input, k int64) (impl.Input, bool) {
			return impl.Input{in[0], sumUpTo(in[0]) + 1 + spread(k, 4)}, false
		}),
		gamekit.AnswerLaw("the total 1+…+M is won exactly when M is odd", func(in impl.Input, _ int64) (impl.Input, bool) {
			return impl.Input{in[0], sumUpTo(in[0])}, in[0]%2 == 1
		}),
		gamekit.AnswerLaw("for even M, a multiple of M+1 is lost", func(in impl.Input, k int64) (impl.Input, bool) {
			m := in[0] + in[0]%2
			return impl.Input{m, (m + 1) * (1 + spread(k, m/2))}, false
		}),
	}
}

func enumerate(limits impl.Limits) iter.Seq[impl.Input] {
	return func(yield func(impl.Input) bool) {
		for m := limits.MinSize; m <= limits.MaxSize; m++ {
			for total := limits.MinValue; total <= limits.MaxValue; total++ {
				if !yield(impl.Input{m, total}) {
					return
				}
			}
		}
	}
}

// generate favours the edges, and the upper totals, where losses are common.
func generate(r *rand.Rand, limits impl.Limits) impl.Input {
	m := gamekit.DrawSize(r, limits)
	sum := sumUpTo(m)
	var total int64
	switch r.IntN(4) {
	case 0:
		edges := []int64{0, m, sum, sum, (m + 1) * gamekit.Between(r, 1, (m+1)/2)}
		total = edges[r.IntN(len(edges))] + gamekit.Between(r, -1, 1)
	case 1:
		total = gamekit.Between(r, 1, sum)
	default:
		total = gamekit.Between(r, sum/2, sum+1)
	}
	return impl.Input{m, min(max(total, limits.MinValue), limits.MaxValue)}
}

// shrink first lowers M while keeping the total as far below 1+…+M as it was.
func shrink(in impl.Input) iter.Seq[impl.Input] {
	return func(yield func(impl.Input) bool) {
		for m := int64(1); m < min(in[0], maskBits); m++ {
			if !yield(impl.Input{m, sumUpTo(m) - sumUpTo(in[0]) + in[1]}) {
				return
			}
		}
		gamekit.ShrinkNumbers(in)(yield)
	}
}
