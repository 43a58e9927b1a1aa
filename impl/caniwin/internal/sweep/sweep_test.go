package sweep

import (
	"context"
	"errors"
	"math/bits"
	"runtime"
	"testing"

	"example.com/solvebench/impl/internal/simd"
	"example.com/solvebench/impl/internal/simd/simdtest"
	"example.com/solvebench/internal/gamekit/meter"
)

func solve(t *testing.T, s *Sweeper, total int) (wins bool, states int64) {
	t.Helper()
	wins, states, err := meter.Run(t.Context(), func(count *meter.Meter) bool { return s.Wins(total, count) })
	if err != nil {
		t.Fatal(err)
	}
	return wins, states
}

// winsByTotal shares nothing with the sweep, and plays with all M numbers: it gives each set of used
// numbers a word with a bit for each of 64 totals.
func winsByTotal(m int) map[int]bool {
	wins := map[int]bool{}
	lost := make([]uint64, 1<<m)
	for first := 1; first <= m*(m+1)/2; first += 64 {
		for used := len(lost) - 1; used >= 0; used-- {
			var won uint64
			sum := m * (m + 1) / 2
			for unused := uint(len(lost) - 1 - used); unused != 0; unused &= unused - 1 {
				won |= lost[uint(used)|unused&-unused]
				sum -= bits.TrailingZeros(unused) + 1
			}
			reached := uint64(1)<<max(sum-first+1, 0) - 1
			lost[used] = reached | ^won
		}
		for total := first; total < first+64 && total <= m*(m+1)/2; total++ {
			wins[total] = lost[0]>>(total-first)&1 == 0
		}
	}
	return wins
}

func checkEveryTotal(t *testing.T, s *Sweeper, want map[int]bool) {
	t.Helper()
	for total, wins := range want {
		got, states := solve(t, s, total)
		if wantStates := max(int64(s.blocksUnder(total-s.m()))<<s.low, 1); got != wins || states != wantStates {
			t.Fatalf("%+v, %d threads, total %d: got %t after %d states, want %t after %d",
				s.shape, s.workers, total, got, states, wins, wantStates)
		}
	}
}

// checkSingleTotals is checkEveryTotal for the path that may keep its block on the stack.
func checkSingleTotals(t *testing.T, m int, settings simd.Tuning, want map[int]bool) {
	t.Helper()
	s := shapeOf(m, settings.Small)
	for total, wins := range want {
		got, states, _ := meter.Run(t.Context(), func(count *meter.Meter) bool { return Wins(m, total, 1, settings, count) })
		if wantStates := max(int64(s.blocksUnder(total-m))<<s.low, 1); got != wins || states != wantStates {
			t.Fatalf("(%d, %d): got %t after %d states, want %t after %d", m, total, got, states, wins, wantStates)
		}
	}
}

// checkShortcuts holds the sweep, which knows none of them, to the known results.
func checkShortcuts(t *testing.T, m int) {
	t.Helper()
	want := map[int]bool{1: true, m: true, m + 1: false, SumUpTo(m): m%2 == 1}
	for total := m + 1; m%2 == 0 && total <= SumUpTo(m); total += m + 1 {
		want[total] = false
	}
	checkEveryTotal(t, New(m, 2, simd.DefaultTuning()), want)
}

func TestSweepMatchesAllTotalsMethod(t *testing.T) {
	var want []map[int]bool
	for m := 1; m <= 21; m++ {
		want = append(want, winsByTotal(m))
	}
	simdtest.Each(t, func(t *testing.T, set simd.Set) {
		for i, want := range want {
			checkEveryTotal(t, New(i+1, 1, simd.Tuning{Set: set}), want)
			checkSingleTotals(t, i+1, simd.Tuning{Set: set}, want)
			checkEveryTotal(t, New(i+1, []int{1, 2, 7}[i%3], simd.Tuning{Set: set, Small: true}), want)
		}
	})
}

func TestSweepKeepsKnownShortcuts(t *testing.T) {
	for m := 22; m <= 27; m++ {
		checkShortcuts(t, m)
	}
}

func TestASingleBlockStaysOffTheHeap(t *testing.T) {
	simdtest.Each(t, func(t *testing.T, set simd.Set) {
		meter.Run(context.Background(), func(count *meter.Meter) bool {
			for m := 17; m <= 21; m++ {
				if allocations := testing.AllocsPerRun(5, func() { Wins(m, 119, 1, simd.Tuning{Set: set}, count) }); allocations > 0 {
					t.Errorf("M = %d makes %v allocations", m, allocations)
				}
			}
			return true
		})
	})
}

func TestBlocksInMemoryStayWithinTheirBound(t *testing.T) {
	for high := 1; high <= 12; high++ {
		small := shape{low: leafNumbers, high: high, mostWorkers: min(1<<high/blocksPerWorker, maxWorkers)}
		for _, workers := range []int{1, max(1, small.mostWorkers)} {
			s := &Sweeper{shape: small, kernel: portable{}, workers: workers}
			for total := SumUpTo(small.m()); total > 0; total -= 19 {
				solve(t, s, total)
			}
			if got, most := len(s.unused), s.mostBlocks(); got > most {
				t.Errorf("%d high numbers, %d threads: %d blocks, want at most %d", high, workers, got, most)
			}
		}
	}
}

// The cost allows for the larger layout and the most threads, so it may well be above.
func TestCostCoversAllThatIsAllocated(t *testing.T) {
	for _, in := range [][2]int{{17, 119}, {20, 158}, {23, 208}, {28, 60}, {28, 305}, {36, 80}} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		solve(t, New(in[0], 2, simd.DefaultTuning()), in[1])
		runtime.ReadMemStats(&after)
		cost, _ := Cost(int64(in[0]), int64(in[1]), false)
		const runtimeNoise = 16 << 10
		if got := float64(after.TotalAlloc - before.TotalAlloc); got > cost.Bytes+runtimeNoise || got < cost.Bytes/3 {
			t.Errorf("%v allocates %.0f bytes, but its cost is %.0f", in, got, cost.Bytes)
		}
	}
}

func TestCancellingStopsEveryThread(t *testing.T) {
	for _, threads := range []int{1, 4} {
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		s := New(34, threads, simd.DefaultTuning())
		_, _, err := meter.Run(ctx, func(count *meter.Meter) bool { return s.Wins(390, count) })
		if !errors.Is(err, context.Canceled) {
			t.Errorf("%d threads: got error %v", threads, err)
		}
	}
}
