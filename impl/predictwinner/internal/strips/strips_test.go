package strips

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"example.com/solvebench/impl/internal/simd"
	"example.com/solvebench/impl/internal/simd/simdtest"
	"example.com/solvebench/internal/gamekit/meter"
)

func plainScore(row []int64) int64 {
	score := make([]int64, len(row)+1)
	for length := 1; length <= len(row); length++ {
		for i, last := range row[length-1:] {
			if length%2 == 0 {
				score[i] = max(row[i]+score[i+1], last+score[i])
			} else {
				score[i] = min(score[i+1], score[i])
			}
		}
	}
	return score[0]
}

func checkPlan(t *testing.T, p plan, row []int64) {
	t.Helper()
	got, states, err := meter.Run(t.Context(), func(count *meter.Meter) int64 { return p.score(row, count) })
	n := int64(len(row))
	if want := plainScore(row); err != nil || got != want || states != n*(n+1)/2 {
		t.Fatalf("%+v on %v: got %d after %d states, error %v; want %d", p, row, got, states, err, want)
	}
}

func rowOf(n int, at func(i int) int64) []int64 {
	row := make([]int64, n)
	for i := range row {
		row[i] = at(i)
	}
	return row
}

// The lengths pass the ends of the first two of the widest strips, and the numbers nearly fill the lanes.
func TestKernelsMatchTheRecurrence(t *testing.T) {
	simdtest.Each(t, func(t *testing.T, set simd.Set) {
		r := rand.New(rand.NewPCG(1, 2))
		for n := 1; n <= 2*narrowKernel(set).width()+30; n++ {
			for _, narrow := range []bool{false, true} {
				most := map[bool]int64{false: math.MaxInt64, true: math.MaxInt32}[narrow] / int64(n)
				for _, draw := range []func(int) int64{
					func(int) int64 { return r.Int64N(most) },
					func(int) int64 { return -r.Int64N(most) },
					func(int) int64 { return r.Int64N(most) - r.Int64N(most) },
					func(int) int64 { return r.Int64N(3) },
				} {
					checkPlan(t, plan{set: set, narrow: narrow, period: never}, rowOf(n, draw))
				}
			}
		}
	})
}

func TestShortRowsMatchTheRecurrence(t *testing.T) {
	r := rand.New(rand.NewPCG(9, 10))
	for n := 1; n <= shortestForStrips; n++ {
		most := math.MaxInt64 / int64(n)
		row := rowOf(n, func(int) int64 { return r.Int64N(most) - r.Int64N(most) })
		got, states, _ := meter.Run(t.Context(), func(count *meter.Meter) int64 { return shortScore(row, count) })
		if want := plainScore(row); got != want || states != int64(n*(n+1)/2) {
			t.Fatalf("%v: got %d after %d states, want %d", row, got, states, want)
		}
	}
}

// extremeRows have only two values, in the patterns that drive scores apart, up and down fastest.
func extremeRows(r *rand.Rand, n int, least, spread int64) (rows [][]int64) {
	for _, high := range []func(i int) bool{
		func(i int) bool { return i > 0 },
		func(i int) bool { return i == n/2 },
		func(i int) bool { return i < n/2 },
		func(i int) bool { return i >= n/2 },
		func(i int) bool { return i%2 == 0 },
		func(i int) bool { return i%2 == 1 },
		func(i int) bool { return i%2 == i/101%2 },
		func(i int) bool { return i/200%2 == 0 },
		func(i int) bool { return i == 0 || i > 1 && r.IntN(2) == 0 },
	} {
		rows = append(rows, rowOf(n, func(i int) int64 {
			if high(i) {
				return least + spread
			}
			return least
		}))
	}
	return rows
}

func TestMovingTheBaseKeepsTheWidestSpreadWithinTheLanes(t *testing.T) {
	simdtest.Each(t, func(t *testing.T, set simd.Set) {
		r := rand.New(rand.NewPCG(3, 4))
		for i, period := range []int{1, smallPeriod, shortestPeriod, 150} {
			least := []int64{0, -1 << 50, 1 << 50, -7}[i]
			for _, row := range extremeRows(r, 700+i, least, widestSpread(set, period)) {
				checkPlan(t, plan{set: set, narrow: true, shift: least, period: period}, row)
			}
		}
	})
}

// This is the fact that moving the base rests on.
func TestNeighbouringScoresDifferByAtMostTheSpread(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for range 20_000 {
		spread := 1 + r.Int64N(9)
		row := rowOf(2+r.IntN(14), func(int) int64 { return r.Int64N(spread + 1) })
		if gap := plainScore(row[1:]) - plainScore(row[:len(row)-1]); max(gap, -gap) > spread {
			t.Fatalf("the two ends of %v give scores %d apart", row, gap)
		}
	}
}

func TestLanesAreNarrowOnBothSidesOfEachSpread(t *testing.T) {
	simdtest.Each(t, func(t *testing.T, set simd.Set) {
		if set == simd.Portable {
			return
		}
		r := rand.New(rand.NewPCG(7, 8))
		n := shortestRow[set] + 500
		for _, spread := range []int64{0, 1, widestSpread(set, shortestPeriod), widestSpread(set, shortestPeriod) + 1} {
			row := extremeRows(r, n, -1<<40, spread)[6]
			p := planFor(row, simd.Tuning{Set: set})
			if want := spread <= widestSpread(set, shortestPeriod); (p.narrow && p.set == set) != want || p.period < shortestPeriod {
				t.Errorf("a spread of %d gets %+v", spread, p)
			}
			if p.narrow && spread > widestSpread(p.set, p.period) {
				t.Errorf("a spread of %d is too wide for %+v", spread, p)
			}
			if n < 1000 || spread > 1 {
				checkPlan(t, p, row)
			}
		}
	})
}

func TestLeetCodesNumbersAlwaysGetNarrowLanes(t *testing.T) {
	row := rowOf(50_001, func(i int) int64 { return int64(i % 2 * 10_000_000) })
	for _, set := range []simd.Set{simd.AVX2, simd.AVX512, simd.NEON} {
		if p := planFor(row, simd.Tuning{Set: set}); !p.narrow {
			t.Errorf("%v gets %+v", set, p)
		}
	}
}

func TestAFewHugeNumbersGetNarrowLanesExactlyWhereNothingCanOverflow(t *testing.T) {
	simdtest.Each(t, func(t *testing.T, set simd.Set) {
		for _, test := range []struct {
			numbers []int64
			narrow  bool
		}{
			{[]int64{math.MaxInt32}, true},
			{[]int64{math.MaxInt32 + 1}, false},
			{[]int64{math.MaxInt32, 0, 1}, false},
			{[]int64{math.MinInt32}, true},
			{[]int64{math.MinInt32 - 1}, false},
			{[]int64{math.MinInt32, 0, -1}, false},
			{[]int64{math.MaxInt32, math.MinInt32}, true},
			{[]int64{math.MaxInt32, -5, 1}, false},
			{[]int64{math.MaxInt64}, false},
			{[]int64{-math.MaxInt64}, false},
		} {
			for before := range 100 {
				row := slices.Concat(make([]int64, before), test.numbers, make([]int64, 48+before/2%2))
				p := planFor(row, simd.Tuning{Set: set, Small: true})
				if p.narrow != test.narrow {
					t.Fatalf("%v gets %+v", test.numbers, p)
				}
				checkPlan(t, p, row)
			}
		}
	})
}

func TestKernelsWriteOnlyTheirScoresAndTheirEdge(t *testing.T) {
	simdtest.Each(t, func(t *testing.T, set simd.Set) {
		checkGuards(t, narrowKernel(set))
		checkGuards(t, wideKernel(set))
	})
}

func checkGuards[Lane lane](t *testing.T, k kernel[Lane]) {
	const lengths, guard = 10, 32
	ends, guards := make([]Lane, (lengths+k.vectors)*k.lanes), slices.Repeat([]Lane{-7}, guard)
	want := slices.Concat(guards, make([]Lane, k.width()), guards, make([]Lane, lengths), guards)
	memory := slices.Clone(want)
	k.fill(&simd.Strip[Lane]{Scores: memory[guard:][:k.width()], Left: ends, Right: ends, Edge: memory[2*guard+k.width():][:lengths]})
	if !slices.Equal(memory, want) {
		t.Errorf("a row of zeros leaves the memory as %v", memory)
	}
}

func TestBytesCoverAllThatIsAllocated(t *testing.T) {
	for _, n := range []int{shortestRow[simd.AVX512] - 1, 3 * shortestRow[simd.AVX512]} {
		row := rowOf(n, func(i int) int64 { return int64(i%2) << 40 })
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		meter.Run(t.Context(), func(count *meter.Meter) int64 { return Value(row, simd.DefaultTuning(), count) })
		runtime.ReadMemStats(&after)
		const runtimeNoise = 16 << 10
		if got := float64(after.TotalAlloc - before.TotalAlloc); got > Bytes(n, false)+runtimeNoise {
			t.Errorf("%d numbers take %.0f bytes, but the estimate is %.0f", n, got, Bytes(n, false))
		}
	}
}
