package growth

import (
	"math"
	"math/rand/v2"
	"testing"

	"example.com/solvebench/internal/base/bigo"
)

type formula = func(n float64) float64

func linear(n float64) float64       { return n }
func linearithmic(n float64) float64 { return n * math.Log2(n) }
func quadratic(n float64) float64    { return n * n }
func factorial(n float64) float64    { return math.Gamma(n + 1) }

// treeSearch is the calls of a search without a memo on the worst totals of Can I Win, from 4 to 14.
func treeSearch(n float64) float64 {
	return []float64{17, 50, 205, 433, 2790, 5995, 44433, 91795, 860514, 1522623, 15865040}[int(n)-4]
}

// treeInsert is the steps of an insertion into a balanced tree, to which the benchmark adds thousands of keys.
func treeInsert(n float64) float64 {
	return map[float64]float64{10: 107, 1000: 109, 1e5: 123, 1e6: 140}[n]
}

var (
	decades   = []int64{10, 100, 1000, 10_000}
	doublings = []int64{64, 128, 256, 512}
)

// sizes has every size up to dense, and then two to a doubling.
func sizes(first, dense, last int64) (all []int64) {
	for size := first; size < last; size = NextSize(size, size < dense) {
		all = append(all, size)
	}
	return append(all, last)
}

func counted(sizes []int64, steps formula) (e Evidence) {
	for _, size := range sizes {
		e.Points = append(e.Points, Point{Size: size, Steps: math.Round(steps(float64(size)))})
	}
	return e
}

func claim(t *testing.T, text string) *bigo.Bound {
	t.Helper()
	bound, err := bigo.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return &bound
}

func TestExactCounts(t *testing.T) {
	wide, dense, leetCode := sizes(4, 4, 16384), sizes(4, 22, 22), sizes(1, 32, 20)
	type verdicts = map[string]Verdict
	for _, c := range []struct {
		name   string
		sizes  []int64
		steps  formula
		class  string
		claims verdicts
	}{
		{"a look-up", decades, func(float64) float64 { return 5 }, "1", verdicts{"1": Tight, "log n": Loose}},
		{"a branch", sizes(1, 32, 1<<30), func(n float64) float64 { return 3 + math.Mod(n, 4) }, "1", verdicts{"1": Tight}},
		{"a search", decades, func(n float64) float64 { return math.Ceil(math.Log2(n)) + 6 }, "log n", verdicts{"log n": Tight, "n": Loose, "1": Undecided}},
		{"a tree that its benchmark fills", []int64{10, 1000, 1e5, 1e6}, treeInsert, "roughly log n", verdicts{"1": Undecided}},
		{"digits", sizes(1, 32, 1<<30), func(n float64) float64 { return 2 + 3*math.Floor(math.Log10(n)) }, "log n", verdicts{"sqrt n": Loose, "1": Broken}},
		{"a loop", decades, func(n float64) float64 { return n + 3 }, "n", verdicts{"n": Tight, "n log n": Loose, "log n": Broken}},
		{"a loop from 1", []int64{4, 16, 64}, func(n float64) float64 { return n - 1 }, "n", verdicts{"n": Tight}},
		{"a short loop", leetCode, func(n float64) float64 { return 40 + 3*n }, "n", verdicts{"n": Tight, "1": Broken}},
		{"the depth of a search", sizes(4, 14, 14), linear, "n", verdicts{"n": Tight, "1": Broken}},
		{"a loop after a table", sizes(1, 32, 50_000), func(n float64) float64 { return 1e6 + 5*n }, "n", verdicts{"n": Tight, "sqrt n": Broken}},
		{"a sort", decades[:3], linearithmic, "n log n", verdicts{"n": Broken, "n log n": Tight, "n^2": Loose}},
		{"a sort of long rows", []int64{1e3, 1e4, 1e5}, linearithmic, "n log n", verdicts{"n": Broken, "n log n": Tight}},
		{"a sort at close sizes", doublings, linearithmic, "n log n", verdicts{"n": Broken}},
		{"a sort at very close sizes", doublings[1:], linearithmic, "n log n", verdicts{"n log n": Tight}},
		{"a sort that skips its last levels", decades, func(n float64) float64 { return n * (math.Log2(n) - 3) }, "n log n", verdicts{"n log n": Tight}},
		{"a sort at many sizes", wide, linearithmic, "n log n", verdicts{"n": Broken, "n log n": Tight}},
		{"a sieve", wide, func(n float64) float64 { return n*math.Sqrt(n) + 4*n }, "n^1.5", verdicts{"n log n": Broken, "n^2": Loose}},
		{"no textbook power", sizes(1, 32, 50_000), func(n float64) float64 { return 9 * math.Pow(n, 1.3) }, "roughly n^1.3", verdicts{"n^1.5": Loose, "n": Broken}},
		{"pairs", []int64{100, 200, 400}, func(n float64) float64 { return n * (n - 1) / 2 }, "n²", verdicts{"n^2": Tight, "n log n": Broken, "n": Broken}},
		{"intervals", wide, func(n float64) float64 { return n * (n + 1) / 2 }, "n²", verdicts{"n^2 log n": Loose, "2^n": Loose, "n^1.5": Broken, "1": Broken}},
		{"a small quadratic term", decades, func(n float64) float64 { return 1000*n + n*n }, "roughly n^1.7", verdicts{"n": Broken}},
		{"a quadratic term that only starts", decades[:3], func(n float64) float64 { return 1000*n + n*n }, "", verdicts{"n": Broken}},
		{"pairs of a short row", leetCode, func(n float64) float64 { return (n-1)*(n-2)/2 + 1 }, "n²", verdicts{"n^2": Tight, "n": Broken}},
		{"pairs and passes", leetCode, func(n float64) float64 { return 2*n*n + 10*n }, "n²", verdicts{"n^3": Loose, "n": Broken}},
		{"a fixed table after a base case", leetCode, func(n float64) float64 { return 4 + min(n-1, 1)*(1e4+n*n) }, "n²", verdicts{"n^2": Tight, "n": Broken}},
		{"a shortcut on even sizes", leetCode, func(n float64) float64 { return 2 + math.Mod(n, 2)*n*n }, "n²", verdicts{"n^2": Tight, "n": Broken}},
		{"a cubic that levels off", wide, func(n float64) float64 { return 50 * n * n * n / (n + 100) }, "n²", verdicts{"n^2": Tight}},
		{"triples", sizes(1, 32, 100), func(n float64) float64 { return n*n*n/6 + 2*n*n }, "n³", verdicts{"n^3": Tight, "n^2": Broken}},
		{"Fibonacci", []int64{10, 15, 20, 25}, func(n float64) float64 { return math.Pow(math.Phi, n) }, "roughly 1.62ⁿ", verdicts{"n^3": Broken, "2^n": Loose}},
		{"subsets at three sizes", []int64{8, 12, 16}, math.Exp2, "2ⁿ", verdicts{"2^n": Tight}},
		{"subsets", dense, math.Exp2, "2ⁿ", verdicts{"n*2^n": Loose, "n!": Loose, "n^4": Broken, "1.8^n": Broken, "n^30": Undecided}},
		{"who moves last", dense, func(n float64) float64 { return math.Exp2(n) * (1 + 0.9*math.Mod(n, 2)) }, "2ⁿ", verdicts{"2^n": Tight}},
		{"lucky sizes", dense, func(n float64) float64 { return math.Exp2(n) * (1 + 0.2*math.Mod(n, 3)) }, "2ⁿ", verdicts{"2^n": Tight, "n!": Loose}},
		{"moves from each subset", dense, func(n float64) float64 { return 5 * (n - 3) * math.Exp2(n) }, "n·2ⁿ", verdicts{"n*2^n": Tight, "2^n": Broken}},
		{"orders", sizes(4, 14, 14), factorial, "n!", verdicts{"100^n": Undecided, "n!": Tight}},
		{"a search without a memo", sizes(4, 14, 14), treeSearch, "roughly 4.35ⁿ", verdicts{"n*2^n": Broken, "3^n": Broken, "5^n": Undecided, "n!": Loose}},
		{"the same up to 12", sizes(4, 12, 12), treeSearch, "", verdicts{"5^n": Undecided, "n!": Loose}},
	} {
		e := counted(c.sizes, c.steps)
		if got := Analyse(e, nil).Class.Name("n"); got != c.class && c.class != "" {
			t.Errorf("%s is named %s, want %s", c.name, got, c.class)
		}
		for text, want := range c.claims {
			if got := Analyse(e, claim(t, text)); got.Verdict != want {
				t.Errorf("%s against %s is %s, want %s. %s", c.name, text, got.Verdict, want, got.Reason)
			}
		}
	}
}

func TestRoundingUpToAPowerOfTwoBreaksNoBound(t *testing.T) {
	r, bound := rand.New(rand.NewPCG(1, 2)), claim(t, "n")
	for range 500 {
		sizes := []int64{10 + r.Int64N(100)}
		for range 2 + r.IntN(4) {
			sizes = append(sizes, sizes[len(sizes)-1]*2+r.Int64N(8*sizes[len(sizes)-1]))
		}
		e := counted(sizes, func(n float64) float64 { return math.Exp2(math.Ceil(math.Log2(n))) })
		if Analyse(e, bound).Verdict == Broken {
			t.Fatalf("broken on %v", e.Points)
		}
	}
}

func TestScatterNeverBreaksATrueBound(t *testing.T) {
	r, bound := rand.New(rand.NewPCG(1, 2)), claim(t, "2^n")
	for range 500 {
		e := counted(sizes(4, 40, 9+r.Int64N(20)), func(n float64) float64 { return math.Exp2(n) * (10 + 15*r.Float64()) })
		if Analyse(e, bound).Verdict == Broken {
			t.Fatalf("broken on %v", e.Points)
		}
	}
}

func TestLuckAtTheLargestSizesLetsNoLowerClaimHold(t *testing.T) {
	// A search of Stone Game IV that stops at its first win, and so takes from 2,066 to 1.8 million steps near the top.
	var e Evidence
	for _, p := range [][2]int64{
		{4, 4}, {8, 22}, {13, 40}, {22, 58}, {45, 90}, {64, 180}, {91, 298}, {128, 562}, {181, 680}, {256, 1160}, {363, 268},
		{512, 1822}, {725, 7648}, {1024, 1436}, {1449, 5440}, {2048, 23204}, {2897, 25328}, {4096, 21300}, {5793, 27298},
		{8192, 121258}, {11585, 82234}, {16384, 329526}, {23171, 2066}, {32768, 1171902}, {46341, 767882}, {65536, 413318},
		{92681, 1799410}, {100000, 92704},
	} {
		e.Points = append(e.Points, Point{Size: p[0], Steps: float64(p[1])})
	}
	for text, holds := range map[string]bool{"sqrt n": false, "n": false, "n log n": false, "n^1.5": true} {
		if got := Analyse(e, claim(t, text)); got.Verdict.Holds() != holds {
			t.Errorf("%s: %s", text, got.Reason)
		}
	}
}

func TestOneFunctionsQuadraticShowsBeforeItBendsTheTotal(t *testing.T) {
	for perItem, want := range map[float64]Verdict{100: Broken, 50_000: Undecided} {
		e := counted(decades[:3], func(n float64) float64 { return perItem*n + n*n })
		for i, p := range e.Points {
			n := float64(p.Size)
			e.Points[i].Parts = map[string]float64{"parse": perItem * n, "contains": n * n}
		}
		got := Analyse(e, claim(t, "n"))
		if got.Verdict != want || got.Fastest.Name != "contains" || got.Fastest.Class.Name("n") != "n²" {
			t.Errorf("at %v steps an item: got %s, with %+v", perItem, got.Verdict, got.Fastest)
		}
	}
}
