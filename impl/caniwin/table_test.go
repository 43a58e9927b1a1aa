package caniwin

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"

	"example.com/solvebench/impl"
)

func TestLosingTotals(t *testing.T) {
	span := func(first, last int) (totals []int) {
		for total := first; total <= last; total++ {
			totals = append(totals, total)
		}
		return totals
	}
	for m, want := range map[int][]int{
		1:  {},
		2:  {3},
		10: slices.Concat([]int{11, 22, 27, 33, 37, 40, 42, 44}, span(48, 55)),
		15: {16, 31, 32, 36, 46, 61, 66, 70, 71, 76, 87, 89, 91, 106},
		20: slices.Concat([]int{21, 41, 42, 46, 63, 84, 94, 95, 104, 105, 109, 126, 129, 130, 132, 133, 134, 147,
			150, 152, 153, 155, 156, 158, 168}, span(174, 185), []int{187, 189}, span(193, 210)),
	} {
		for _, threads := range []int{0, 1, 3, 100} {
			var reported []int
			got, err := losingTotals(t.Context(), m, impl.Options{Threads: threads}, func(done, total int) {
				if total == m*(m+1)/2 {
					reported = append(reported, done)
				}
			})
			if err != nil || got == nil || !slices.Equal(got, want) {
				t.Errorf("M = %d, %d threads: got %v, %v, want %v", m, threads, got, err, want)
			}
			if !slices.Equal(reported, span(1, m*(m+1)/2)) {
				t.Errorf("M = %d, %d threads: progress went %v", m, threads, reported)
			}
		}
	}
}

func TestLosingTotalsStopsWhenCancelled(t *testing.T) {
	const threads = 2
	for _, m := range []int{20, 34} {
		ctx, cancel := context.WithCancel(t.Context())
		solved := 0
		_, err := losingTotals(ctx, m, impl.Options{Threads: threads}, func(done, _ int) {
			solved = done
			cancel()
		})
		if !errors.Is(err, context.Canceled) || solved > threads {
			t.Errorf("M = %d: got error %v after %d totals", m, err, solved)
		}
	}
}

func TestTableCostRefusesAnyLargeM(t *testing.T) {
	for _, m := range []int64{45, 1 << 32, math.MaxInt64} {
		if _, err := tableCost(m); err == nil {
			t.Errorf("M = %d is not refused", m)
		}
	}
}
