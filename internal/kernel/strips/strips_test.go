package strips

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/solvebench/internal/kernel/avx2"
	"example.com/solvebench/internal/kernel/avx2/avx2test"
	"example.com/solvebench/internal/kernel/meter"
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

func checkPath(t *testing.T, p path, row []int64) {
	t.Helper()
	got, states, err := meter.Run(t.Context(), func(count *meter.Meter) int64 { return p.score(row, count) })
	n := int64(len(row))
	if want := plainScore(row); err != nil || got != want || states != n*(n+1)/2 {
		t.Fatalf("path %d on %v: got %d after %d states, error %v; want %d", p, row, got, states, err, want)
	}
}

// The lengths pass the ends of the first three strips, and the numbers nearly fill the lanes.
func TestPathsMatchTheRecurrence(t *testing.T) {
	limits := map[path]int64{portable: math.MaxInt64}
	if avx2.Available() {
		limits[narrowLanes], limits[wideLanes] = math.MaxInt32, math.MaxInt64
	}
	for p, limit := range limits {
		r := rand.New(rand.NewPCG(1, 2))
		for n := int64(1); n <= 300; n++ {
			for _, draw := range []func() int64{
				func() int64 { return r.Int64N(limit / n) },
				func() int64 { return -r.Int64N(limit / n) },
				func() int64 { return r.Int64N(limit/n) - r.Int64N(limit/n) },
				func() int64 { return r.Int64N(3) },
			} {
				row := make([]int64, n)
				for i := range row {
					row[i] = draw()
				}
				checkPath(t, p, row)
			}
		}
	}
}

func TestLanesAreNarrowExactlyWhereNothingCanOverflow(t *testing.T) {
	for _, test := range []struct {
		numbers []int64
		want    path
	}{
		{[]int64{math.MaxInt32}, narrowLanes},
		{[]int64{math.MaxInt32 + 1}, wideLanes},
		{[]int64{math.MaxInt32, 0, 1}, wideLanes},
		{[]int64{math.MinInt32}, narrowLanes},
		{[]int64{math.MinInt32, 0, -1}, wideLanes},
		{[]int64{math.MaxInt32, math.MinInt32}, narrowLanes},
		{[]int64{math.MaxInt32, -5, 1}, wideLanes},
		{[]int64{math.MaxInt64}, wideLanes},
		{[]int64{-math.MaxInt64}, wideLanes},
	} {
		if !avx2.Available() {
			test.want = portable
		}
		for before := range 2 * shortRow {
			for _, after := range []int{shortRow, shortRow + 1} {
				row := slices.Concat(make([]int64, before), test.numbers, make([]int64, after))
				if got := pathFor(row); got != test.want {
					t.Fatalf("%v takes path %d, want %d", test.numbers, got, test.want)
				}
				checkPath(t, test.want, row)
			}
		}
	}
}

func TestVectorKernelsWriteOnlyTheirEdge(t *testing.T) {
	avx2test.Require(t)
	checkGuards(t, avx2.Strip32)
	checkGuards(t, avx2.Strip64)
}

func checkGuards[Lane int32 | int64](t *testing.T, strip func(ends, edge *Lane, rounds int)) {
	const rounds, guard = 5, 16
	ends := make([]Lane, (2*rounds+avx2.StripVectors)*8)
	guards := slices.Repeat([]Lane{-7}, guard)
	want := slices.Concat(guards, make([]Lane, 2*rounds), guards)
	edge := slices.Clone(want)
	if strip(&ends[0], &edge[guard], rounds); !slices.Equal(edge, want) {
		t.Errorf("a row of zeros leaves the edge as %v", edge)
	}
}
