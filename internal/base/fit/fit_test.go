package fit

import (
	"math"
	"math/rand/v2"
	"testing"
)

type formula = func(n float64) float64

func series(sizes []int64, count formula) []Point {
	points := make([]Point, len(sizes))
	for i, size := range sizes {
		points[i] = Point{Size: size, Count: count(float64(size))}
	}
	return points
}

func upTo(last int64) (sizes []int64) {
	for size := int64(4); size <= last; size++ {
		sizes = append(sizes, size)
	}
	return sizes
}

func doublingTo(last int64) (sizes []int64) {
	for size := int64(4); size <= last; size *= 2 {
		sizes = append(sizes, size, size*3/2|1)
	}
	return sizes
}

func factorial(n float64) float64 { return math.Gamma(n + 1) }

// treeSearch is the calls of a search without a memo on the worst totals of Can I Win.
func treeSearch() []Point {
	calls := []float64{17, 50, 205, 433, 2790, 5995, 44433, 91795, 860514, 1522623, 15865040}
	return series(upTo(14), func(n float64) float64 { return calls[int(n)-4] })
}

func TestFitSeesThroughLowerOrderTerms(t *testing.T) {
	wide, dense := doublingTo(16384), upTo(26)
	for name, c := range map[string]struct {
		points    []Point
		class     Class
		parameter float64
	}{
		"7":             {series(wide, func(float64) float64 { return 7 }), Constant, 0},
		"7+20/n":        {series(wide, func(n float64) float64 { return 7 + 20/n }), Constant, 0},
		"3n+50":         {series(wide, func(n float64) float64 { return 3*n + 50 }), Polynomial, 1},
		"n^1.5+4n":      {series(wide, func(n float64) float64 { return n*math.Sqrt(n) + 4*n }), Polynomial, 1.5},
		"n(n+1)/2":      {series(wide, func(n float64) float64 { return n * (n + 1) / 2 }), Polynomial, 2},
		"n^2+30n+500":   {series(wide, func(n float64) float64 { return n*n + 30*n + 500 }), Polynomial, 2},
		"n^3-3n^2":      {series(wide, func(n float64) float64 { return n * n * (n - 3) }), Polynomial, 3},
		"n^6, few":      {series(dense, func(n float64) float64 { return math.Pow(n, 6) + 1000 }), Polynomial, 6},
		"2^n-1":         {series(dense, func(n float64) float64 { return math.Exp2(n) - 1 }), Exponential, 2},
		"2^n+n^2+100":   {series(dense, func(n float64) float64 { return math.Exp2(n) + n*n + 100 }), Exponential, 2},
		"1.62^n+n":      {series(dense, func(n float64) float64 { return math.Pow(1.62, n) + n }), Exponential, 1.62},
		"3^n+5·2^n":     {series(dense, func(n float64) float64 { return math.Pow(3, n) + 5*math.Exp2(n) }), Exponential, 3},
		"odd 10× even":  {series(dense, func(n float64) float64 { return math.Exp2(n) * (1 + 9*math.Mod(n, 2)) }), Exponential, 2},
		"n·2^n+n^2":     {series(dense, func(n float64) float64 { return n*math.Exp2(n) + n*n }), NTimesTwoN, 0},
		"n·2^(n-1)+2^n": {series(dense, func(n float64) float64 { return (n/2 + 1) * math.Exp2(n) }), NTimesTwoN, 0},
		"n!+2^n":        {series(upTo(14), func(n float64) float64 { return factorial(n) + math.Exp2(n) }), Faster, 0},
		"n^n":           {series(upTo(14), func(n float64) float64 { return math.Pow(n, n) }), Faster, 0},
		"2^(n^2/4)":     {series(upTo(14), func(n float64) float64 { return math.Exp2(n * n / 4) }), Faster, 0},
	} {
		fit, _ := FitSeries(c.points)
		if fit.Best.Class != c.class || math.Abs(fit.Best.K+fit.Best.C-c.parameter) > 0.06 {
			t.Errorf("%s: got %v (%v, %v)", name, fit, fit.Best.Misfit, fit.RunnerUp.Misfit)
		}
		if !fit.Decided && name != "n·2^(n-1)+2^n" {
			t.Errorf("%s: undecided: %v (%v, %v)", name, fit, fit.Best.Misfit, fit.RunnerUp.Misfit)
		}
	}
}

func TestFitSaysWhenItCannotDecide(t *testing.T) {
	fit, _ := FitSeries(treeSearch())
	classes := map[Class]bool{fit.Best.Class: true, fit.RunnerUp.Class: true}
	if fit.Decided || !classes[Exponential] || !classes[Faster] {
		t.Errorf("got %v (%v, %v)", fit, fit.Best.Misfit, fit.RunnerUp.Misfit)
	}
	if _, ok := FitSeries(treeSearch()[:5]); ok {
		t.Error("fitted five points")
	}
}

func TestJudge(t *testing.T) {
	wide, dense := doublingTo(16384), upTo(22)
	intervals := series(wide, func(n float64) float64 { return n * (n + 1) / 2 })
	sets := series(dense, func(n float64) float64 { return 0.7 * math.Exp2(n) })
	moves := series(dense, func(n float64) float64 { return n * math.Exp2(n) })
	for i, c := range []struct {
		points []Point
		bound  string
		want   Verdict
	}{
		{intervals, "n^2", Tight},
		{intervals, "n^2 log n", Loose},
		{intervals, "2^n", Loose},
		{intervals, "n^1.95", Undecided},
		{intervals, "n^1.5", Broken},
		{intervals, "n log n", Broken},
		{intervals, "1", Broken},
		{intervals[:5], "1", Undecided},
		{sets, "2^n", Tight},
		{sets, "n*2^n", Loose},
		{sets, "n!", Loose},
		{sets, "n^4", Broken},
		{sets, "1.8^n", Broken},
		{sets, "n^30", Undecided},
		{series(upTo(14), factorial), "100^n", Undecided},
		{moves, "2^n", Broken},
		{treeSearch(), "n*2^n", Broken},
		{treeSearch(), "3^n", Broken},
		{treeSearch(), "4.4^n", Undecided},
		{treeSearch(), "n!", Loose},
		{series(wide, func(n float64) float64 { return n * math.Log2(n) }), "n", Broken},
		{series(wide, func(n float64) float64 { return 1e6 * n }), "n", Tight},
		{series(wide, func(n float64) float64 { return 50 * n * n * n / (n + 100) }), "n^2", Tight},
		{series(wide, func(n float64) float64 { return n*n + 100*n }), "n^2", Tight},
		{series(wide, func(n float64) float64 { return n*n + 2000*n }), "n^1.5", Undecided},
		{series(dense, func(n float64) float64 { return 5 * (n - 3) * math.Exp2(n) }), "n*2^n", Tight},
	} {
		bound, _ := ParseBound(c.bound)
		if got := Judge(c.points, bound, Exact); got != c.want {
			t.Errorf("case %d, %s: got %s, want %s", i, c.bound, got, c.want)
		}
	}
}

func TestScatterNeverBreaksATrueBound(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		points := series(upTo(9+r.Int64N(20)), func(n float64) float64 { return math.Exp2(n) * (10 + 15*r.Float64()) })
		if Judge(points, Bound{logBase: math.Ln2}, Exact) == Broken {
			t.Fatalf("broken: %v", points)
		}
	}
}

func TestACountThatMayFallShortShowsOnlyARise(t *testing.T) {
	for factor, want := range map[float64]Verdict{0.5: Tight, 2: Broken} {
		points := series(upTo(24), func(n float64) float64 { return math.Exp2(n) * math.Pow(factor, max(0, n-16)) })
		for i := range points {
			points[i].AtLeast = points[i].Size > 16
		}
		if got := Judge(points, Bound{logBase: math.Ln2}, Exact); got != want {
			t.Errorf("factor %v: got %s, want %s", factor, got, want)
		}
	}
}

func TestParseBound(t *testing.T) {
	for text, want := range map[string]string{
		"1": "1", "O(1)": "1", "N": "n", "3n^2": "n^2", "n²": "n^2", "n**2": "n^2", "n*n": "n^2",
		"n^1.5": "n^1.5", "n sqrt(n)": "n^1.5", "n log n": "n*log(n)", "1.84^n": "1.84^n", "n^2 2^n": "n^2*2^n",
		"n*2^n": "n*2^n", " O(2^M · M) ": "n*2^n", "n·2ⁿ": "n*2^n", "2^{n}": "2^n", "n*n!": "n*n!", "n^n": "n^n",
	} {
		if bound, err := ParseBound(text); err != nil || bound.String() != want {
			t.Errorf("%q: got %v, %v, want %s", text, bound, err, want)
		}
	}
	for _, text := range []string{"", "O()", "x", "n+1", "n^", "n^-1", "n*", "0", "0.5^n", "2^(n/2)", "n!!", "2^n^2", "n^99999", "n2", "2^2n"} {
		if bound, err := ParseBound(text); err == nil {
			t.Errorf("%q: read as %v", text, bound)
		}
	}
}
