package layers

import (
	"context"
	"errors"
	"math"
	"runtime"
	"testing"

	"example.com/solvebench/impl/caniwin/internal/sweep"
	"example.com/solvebench/impl/internal/simd"
	"example.com/solvebench/internal/gamekit/meter"
)

func solve(t *testing.T, m, total, threads int, small bool) (wins bool, states int64) {
	t.Helper()
	wins, states, err := meter.Run(t.Context(), func(count *meter.Meter) bool {
		settings := simd.Tuning{Set: simd.Portable, Small: small}
		if threads == 1 {
			settings.Set = simd.ForLeaves()[0]
		}
		return Wins(int64(m), int64(total), threads, settings, count)
	})
	if err != nil {
		t.Fatal(err)
	}
	return wins, states
}

// search plays by the problem's own rules, with all M numbers, and shares nothing with the sweeps.
func search(m, total int) bool {
	type set [4]uint64
	memo := map[set]bool{}
	var wins func(used set, left int) bool
	wins = func(used set, left int) bool {
		won, known := memo[used]
		if known {
			return won
		}
		for x := m; x >= 1 && !won; x-- {
			if after := used; used[x/64]>>(x%64)&1 == 0 {
				if x >= left {
					return true
				}
				after[x/64] |= 1 << (x % 64)
				won = !wins(after, left-x)
			}
		}
		memo[used] = won
		return won
	}
	return wins(set{}, total)
}

// check holds the normal and the small settings to an answer. Three threads with the portable code
// must count the same states as one thread with vectors.
func check(t *testing.T, m, total int, want bool) {
	t.Helper()
	for _, small := range []bool{false, true} {
		got, states := solve(t, m, total, 1, small)
		threaded, threadedStates := solve(t, m, total, 3, small)
		if got != want || threaded != want || states != threadedStates {
			t.Fatalf("(%d, %d), small %t: got %t after %d states, and on three threads %t after %d; want %t",
				m, total, small, got, states, threaded, threadedStates, want)
		}
	}
}

func TestLayersMatchASearch(t *testing.T) {
	for m := 1; m <= 12; m++ {
		for total := 1; total <= sweep.SumUpTo(m); total++ {
			check(t, m, total, search(m, total))
		}
	}
	// These lie on both sides of the room, of a mask's width and of a word's.
	for _, m := range []int{29, 41, 42, 43, 64, 65, 130} {
		for total := m - 1; total <= m+48; total++ {
			check(t, m, total, search(m, total))
		}
	}
}

func checkAgainstTheFullSweep(t *testing.T, m, first, last, stride int) {
	t.Helper()
	full, losses := sweep.New(m, 2, simd.DefaultTuning()), 0
	for total := first; total <= last; total += stride {
		want, _, _ := meter.Run(t.Context(), func(count *meter.Meter) bool { return full.Wins(total, count) })
		if check(t, m, total, want); !want {
			losses++
		}
	}
	if losses == 0 {
		t.Errorf("M = %d: no total is lost, so a solver that always says true would pass", m)
	}
}

func TestLayersMatchTheFullSweep(t *testing.T) {
	for _, m := range []int{15, 18, 20} {
		checkAgainstTheFullSweep(t, m, 1, sweep.SumUpTo(m), 1)
	}
	checkAgainstTheFullSweep(t, 27, 28, 130, 3)
}

// For an even M, the second player wins a multiple of M+1 by answering x with M+1-x.
func TestLargeInputsWithKnownAnswers(t *testing.T) {
	for _, test := range []struct {
		m, total int
		want     bool
	}{{50, 160, true}, {47, 142, false}, {50, 153, false}, {90, 182, false}, {math.MaxInt32, math.MaxInt32 + 1, false}} {
		check(t, test.m, test.total, test.want)
	}
}

// Without an endgame table, the states are the sets whose sum is below the room.
func TestStatesAreThePositionsThatCanArise(t *testing.T) {
	for in, want := range map[[2]int]int64{{60, 61}: 1, {60, 70}: 33, {10, 55}: 511} {
		if _, states := solve(t, in[0], in[1], 1, false); states != want {
			t.Errorf("%v takes %d states, want %d", in, states, want)
		}
	}
}

func TestCostCoversAllThatIsAllocated(t *testing.T) {
	for _, in := range [][2]int{{20, 158}, {28, 200}, {50, 160}, {60, 190}, {120, 230}} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		solve(t, in[0], in[1], 2, false)
		runtime.ReadMemStats(&after)
		cost, _ := Cost(int64(in[0]), int64(in[1]), false)
		if got := float64(after.TotalAlloc - before.TotalAlloc); got > cost.Bytes || got < cost.Bytes/2 {
			t.Errorf("%v allocates %.0f bytes, but its cost is %.0f", in, got, cost.Bytes)
		}
	}
}

func TestCostRefusesOnlyARoomPastTheLimit(t *testing.T) {
	for _, m := range []int64{33, 600, math.MaxInt32} {
		if cost, err := Cost(m, m+MaxRoom, false); err != nil || cost.Steps < 1e9 || cost.Bytes < 1e7 {
			t.Errorf("M = %d: the largest room costs %+v, error %v", m, cost, err)
		}
		if _, err := Cost(m, m+MaxRoom+1, false); err == nil {
			t.Errorf("M = %d: a room past the limit is not refused", m)
		}
	}
}

func TestCancellingStopsEveryThread(t *testing.T) {
	for _, threads := range []int{1, 4} {
		ctx, cancel := context.WithCancel(t.Context())
		const cancelAt = 20_000_000
		var last int64
		probed := meter.WithProbe(ctx, func(states int64) int64 {
			if last = states; states > cancelAt {
				cancel()
			}
			return states + 1
		})
		_, _, err := meter.Run(probed, func(count *meter.Meter) bool { return Wins(48, 220, threads, simd.Tuning{}, count) })
		if cancel(); !errors.Is(err, context.Canceled) || last < cancelAt {
			t.Errorf("%d threads: got error %v after %d states", threads, err, last)
		}
	}
}
