package fit

import (
	"math"
	"math/rand/v2"
	"testing"
)

func at(sizes []int64, count func(n float64) float64) []Point {
	var points []Point
	for _, size := range sizes {
		points = append(points, Point{Size: size, Count: count(float64(size))})
	}
	return points
}

func boundOf(t *testing.T, text string) Bound {
	t.Helper()
	bound, err := ParseBound(text)
	if err != nil {
		t.Fatal(err)
	}
	return bound
}

var (
	decades   = []int64{10, 100, 1000, 10_000}
	doublings = []int64{64, 128, 256, 512}
)

func TestFewExactCounts(t *testing.T) {
	for _, c := range []struct {
		name           string
		sizes          []int64
		count          func(n float64) float64
		nearest, claim string
		want           Verdict
	}{
		{"a loop", decades, func(n float64) float64 { return n + 3 }, "n", "n", Tight},
		{"a loop from 1", []int64{4, 16, 64}, func(n float64) float64 { return n - 1 }, "n", "n", Tight},
		{"a loop under n²", decades, func(n float64) float64 { return n }, "n", "n^2", Loose},
		{"pairs", doublings, func(n float64) float64 { return n * (n - 1) / 2 }, "n²", "n^2", Tight},
		{"pairs under n", []int64{100, 200, 400}, func(n float64) float64 { return n * (n - 1) / 2 }, "n²", "n", Broken},
		{"pairs under n log n", doublings, func(n float64) float64 { return n * n }, "n²", "n log n", Broken},
		{"a small quadratic term", decades, func(n float64) float64 { return 1000*n + n*n }, "n^1.5", "n", Broken},
		{"a quadratic term that only starts", decades[:3], func(n float64) float64 { return 1000*n + n*n }, "n^1.1", "n", Undecided},
		{"a sort", decades, func(n float64) float64 { return n*math.Log2(n) - n }, "n log n", "n log n", Tight},
		{"a sort under n", decades, func(n float64) float64 { return n * math.Log2(n) }, "n log n", "n", Broken},
		{"a sort under n, narrowly", doublings, func(n float64) float64 { return n * math.Log2(n) }, "n log n", "n", Undecided},
		{"a search", decades, func(n float64) float64 { return math.Ceil(math.Log2(n)) + 6 }, "log n", "n", Loose},
		{"a look-up", decades, func(float64) float64 { return 5 }, "1", "1", Tight},
		{"Fibonacci", []int64{10, 15, 20, 25}, func(n float64) float64 { return math.Pow(math.Phi, n) }, "1.62ⁿ", "n^3", Broken},
		{"subsets", []int64{8, 12, 16}, math.Exp2, "2ⁿ", "2^n", Tight},
	} {
		points := at(c.sizes, c.count)
		if got := JudgeFew(points, boundOf(t, c.claim)); got != c.want {
			t.Errorf("%s against %s: got %s, want %s", c.name, c.claim, got, c.want)
		}
		if got := Nearest(points).Pretty(); got != c.nearest {
			t.Errorf("%s: nearest is %s, want %s", c.name, got, c.nearest)
		}
	}
}

func TestRoundingUpToAPowerOfTwoBreaksNoBound(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		sizes := []int64{10 + r.Int64N(100)}
		for range 2 + r.IntN(4) {
			sizes = append(sizes, sizes[len(sizes)-1]*2+r.Int64N(8*sizes[len(sizes)-1]))
		}
		points := at(sizes, func(n float64) float64 { return math.Exp2(math.Ceil(math.Log2(n))) })
		if JudgeFew(points, boundOf(t, "n")) == Broken {
			t.Fatalf("broken on %v", points)
		}
	}
}

func TestRoughValuesRefuteOnlyWhatNoiseCannotExplain(t *testing.T) {
	linear := boundOf(t, "n")
	sizes := []int64{1000, 10_000, 100_000, 1_000_000}
	slowerMemory := at(sizes, func(n float64) float64 { return n * map[float64]float64{1e3: 1, 1e4: 1.5, 1e5: 4, 1e6: 12}[n] })
	quadratic := at(sizes, func(n float64) float64 { return n * n })
	narrow := at([]int64{100, 200, 400}, func(n float64) float64 { return n * n })
	scattered := at(sizes, func(n float64) float64 { return 9 * n * n })
	for i, c := range []struct {
		least, typical []Point
		want           Verdict
	}{
		{slowerMemory, slowerMemory, Tight}, {quadratic, quadratic, Broken}, {narrow, narrow, Undecided},
		{quadratic, scattered, Undecided}, {quadratic[:2], quadratic[:2], Undecided},
	} {
		if got := JudgeRough(c.least, c.typical, linear); got != c.want {
			t.Errorf("case %d: got %s, want %s", i, got, c.want)
		}
	}
}

func TestSentences(t *testing.T) {
	quadratic := Step{From: Point{Size: 100, Count: 1e4}, To: Point{Size: 1000, Count: 1e6}}
	subsets := Step{From: Point{Size: 10, Count: 1 << 10}, To: Point{Size: 14, Count: 1 << 14}, ByOne: true}
	flat := Step{From: Point{Size: 10, Count: 3}, To: Point{Size: 40, Count: 3}}
	for want, got := range map[string]string{
		"doubling n multiplies the work by 4.0, as n² predicts":                   quadratic.Against("the work", boundOf(t, "n^2"), Tight),
		"doubling n multiplies the work by 4.0, but n allows only 2.0":            quadratic.Against("the work", boundOf(t, "n"), Broken),
		"doubling n multiplies the work by 4.0, less than the 8.0 that n³ allows": quadratic.Against("the work", boundOf(t, "n^3"), Loose),
		"adding 1 to n multiplies the work by 2.0, as 2ⁿ predicts":                subsets.Against("the work", boundOf(t, "2^n"), Tight),
		"doubling n leaves the work the same, as a constant predicts":             flat.Against("the work", Bound{}, Tight),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestPrettyBoundsReadBack(t *testing.T) {
	for _, bound := range append(textbook, Bound{power: 2.5}, Bound{power: 0.5, logs: 1}, Bound{towers: 1}, Bound{power: 1, factorials: 1}) {
		if got := boundOf(t, bound.Pretty()); got.String() != bound.String() {
			t.Errorf("%s is written %s, which reads as %s", bound, bound.Pretty(), got)
		}
	}
}
