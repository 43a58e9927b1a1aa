package gamekit

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strconv"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/display"
)

// ValidateHeap accepts the input of a game on one heap of n stones.
func ValidateHeap(in impl.Input) error {
	if len(in) != 1 {
		return fmt.Errorf("want one number, n, but got %d", len(in))
	}
	if in[0] < 1 {
		return fmt.Errorf("n is %d, but must be at least 1", in[0])
	}
	return nil
}

// HeapRules returns the rules of a game in which a player who cannot remove stones loses.
// Takes lists the amounts that may be removed from a heap.
func HeapRules(takes func(stones int64) []int64, work func(n float64) float64) impl.Rules {
	return impl.Rules{
		Start: func(in impl.Input) impl.Position { return impl.Position{A: in[0]} },
		Moves: func(_ impl.Input, at impl.Position) []impl.Move {
			allowed := takes(at.A)
			moves := make([]impl.Move, 0, len(allowed))
			for _, taken := range allowed {
				moves = append(moves, impl.Move{Label: strconv.FormatInt(taken, 10), Next: impl.Position{A: at.A - taken}})
			}
			return moves
		},
		End:  func(impl.Input, impl.Position) int64 { return -1 },
		Work: func(in impl.Input) float64 { return work(float64(in[0])) },
		Show: func(_ impl.Input, at impl.Position) string { return display.Counted(at.A, "stone") },
		Tell: func(move impl.Move) string { return "removes " + move.Label },
		Rest: func(_ impl.Input, at impl.Position) impl.Input { return impl.Input{at.A} },
	}
}

// GenerateHeap draws a heap.
func GenerateHeap(r *rand.Rand, limits impl.Limits) impl.Input {
	return impl.Input{DrawSize(r, limits)}
}

// EnumerateHeaps yields every heap within the limits.
func EnumerateHeaps(limits impl.Limits) iter.Seq[impl.Input] {
	return func(yield func(impl.Input) bool) {
		for n := limits.MinSize; n <= limits.MaxSize; n++ {
			if !yield(impl.Input{n}) {
				return
			}
		}
	}
}

// HeapWorkloads names a heap by its size.
func HeapWorkloads(defaults ...string) impl.Workloads {
	const format, forms = "n%d", "n<stones>"
	return impl.Workloads{
		Default: defaults,
		Forms:   forms,
		Input: func(id string) (impl.Input, error) {
			n, ok := SizeIn(id, format)
			if !ok {
				return nil, UnknownWorkload(id, forms)
			}
			return impl.Input{n}, nil
		},
		OfSize: func(n int64) iter.Seq[string] { return slices.Values([]string{fmt.Sprintf(format, n)}) },
	}
}

// HeapLesson labels each position with its stones.
func HeapLesson() impl.Lesson {
	return impl.Lesson{
		Label:      func(_ impl.Input, at impl.Position) string { return strconv.FormatInt(at.A, 10) },
		LabelShows: "the stones that are left",
	}
}
