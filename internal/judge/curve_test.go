package judge

import (
	"math"
	"strings"
	"testing"

	"example.com/solvebench/internal/base/fit"
)

func curveOf(t *testing.T, largest int64, steps func(n float64) float64) curve {
	t.Helper()
	var series []counted
	for size := int64(1); len(series) == 0 || series[len(series)-1].Size < largest; size = min(nextSize(series, size), largest) {
		series = append(series, counted{Point: fit.Point{Size: size, Count: math.Round(steps(float64(size)))}})
	}
	c, ok := newCurve(pointsOf(series))
	if !ok {
		t.Fatalf("no curve in %v", series)
	}
	return c
}

func TestStepsAreNamedAndHeldToClaims(t *testing.T) {
	for _, test := range []struct {
		largest              int64
		steps                func(n float64) float64
		class, holds, breaks string
	}{
		{1 << 30, func(n float64) float64 { return 3 + math.Mod(n, 4) }, "1", "1", ""},
		{1 << 30, func(n float64) float64 { return 2 + 3*math.Floor(math.Log2(n)) }, "log(n)", "sqrt n", "1"},
		{20, func(n float64) float64 { return 40 + 3*n }, "n", "n", "1"},
		{50_000, func(n float64) float64 { return 1e6 + 5*n }, "n", "n log n", "sqrt n"},
		{50_000, func(n float64) float64 { return 9 * math.Pow(n, 1.2) }, "roughly n^1.2", "n^1.5", "n"},
		{20, func(n float64) float64 { return n*(n-1)/2 + 1 }, "n^2", "n^2", "n"},
		{20, func(n float64) float64 { return 2*n*n + 10*n }, "n^2", "n^3", "n"},
		{20, func(n float64) float64 { return 4 + min(n-1, 1)*(1e4+n*n) }, "n^2", "n^2", "n"}, // a fixed table, after a base case
		{20, func(n float64) float64 { return 2 + math.Mod(n, 2)*n*n }, "n^2", "n^2", "n"},    // even sizes take a shortcut
		{100, func(n float64) float64 { return n*n*n/6 + 2*n*n }, "n^3", "n^3", "n^2"},
		{17, math.Exp2, "2^n", "2^n", "n^3"},
		{25, func(n float64) float64 { return 5 * math.Pow(1.5, n) }, "roughly 1.5^n", "2^n", "n^2"},
	} {
		c := curveOf(t, test.largest, test.steps)
		class, fits := c.class([]fit.Bound{mustBound("2^n")})
		got := class.String()
		if !fits {
			got = "roughly " + got
		}
		if got != test.class {
			t.Errorf("%s was named %s", test.class, got)
		}
		if verdict := c.judge(mustBound("%s", test.holds), class); verdict != fit.Tight && verdict != fit.Loose {
			t.Errorf("%s against %s is %s", test.class, test.holds, verdict)
		}
		if test.breaks != "" && c.judge(mustBound("%s", test.breaks), class) != fit.Broken {
			t.Errorf("%s does not break %s", test.class, test.breaks)
		}
	}
}

func TestAnExponentialIsNeverSaidToKeepAHighPower(t *testing.T) {
	if verdict := curveOf(t, 17, math.Exp2).judge(mustBound("n^12"), mustBound("2^n")); verdict != fit.Undecided {
		t.Errorf("got %s", verdict)
	}
}

func TestTheRungAndTheNextIdea(t *testing.T) {
	for _, test := range []struct {
		game, class string
		fits        bool
		want        []string
	}{
		{"can-i-win", "n*2^n", true, []string{"grows like array-memo: about M·2^M.", "from map-memo, pruned-bitmask", "next rung is pruned-bitmask, which"}},
		{"can-i-win", "3.6^n", false, []string{"grows like naive: roughly 3.6^M, within that solver's bound of M·M!", "next rung is map-memo, with the bound M·2^M. The order"}},
		{"predict-the-winner", "n^2", true, []string{"grows like array-memo: about n^2.", "next rung is fusion, with the bound n."}},
		{"predict-the-winner", "n^3", true, []string{"No solver on our ladder grows in the same way", "next rung is map-memo"}},
		{"predict-the-winner", "n", true, []string{"grows like fusion", "No solver on our ladder grows more slowly"}},
	} {
		game := findGame(t, test.game)
		growth := &Growth{Curve: test.class, Steps: []fit.Point{}, Rough: !test.fits, Standing: standingOf(ladderOf(game), mustBound("%s", test.class), test.fits)}
		text := strings.Join(standingSentences(game, growth), " ")
		for _, want := range test.want {
			if !strings.Contains(text, want) {
				t.Errorf("want %q in: %s", want, text)
			}
		}
	}
}

func TestAClaimMayUseTheGamesOwnWord(t *testing.T) {
	game := findGame(t, "coin-change")
	for text, want := range map[string]string{"O(amount)": "n", "amount^2": "n^2", "n log n": "n*log(n)", "n*amount": "", "fast": "", "": ""} {
		if bound, err := ParseClaim(game, text); (err != nil) != (want == "") || err == nil && bound.String() != want {
			t.Errorf("%q gave %v, %v", text, bound, err)
		}
	}
}
