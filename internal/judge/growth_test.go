package judge

import (
	"strings"
	"testing"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/bigo"
	"example.com/solvebench/internal/growth"
	"example.com/solvebench/verify"
)

func TestTheRungAndTheNextIdea(t *testing.T) {
	for _, test := range []struct {
		game, class string
		fits        bool
		want        []string
	}{
		{"can-i-win", "n*2^n", true, []string{"grows like array-memo: about M·2^M.", "from map-memo, pruned-bitmask", "next rung is pruned-bitmask, which"}},
		{"can-i-win", "3.6^n", false, []string{"grows like naive: roughly 3.6^M, within that solver's bound of M·M!", "next rung is map-memo, with the bound M·2^M. The order"}},
		{"predict-the-winner", "n^2", true, []string{"grows like array-memo: about n².", "next rung is fusion, with the bound n."}},
		{"predict-the-winner", "n^3", true, []string{"No solver on our ladder grows in the same way", "next rung is map-memo"}},
		{"predict-the-winner", "n", true, []string{"grows like fusion", "No solver on our ladder grows more slowly"}},
	} {
		game := findGame(t, test.game)
		bound, _ := bigo.Parse(test.class)
		c := growth.Conclusion{Class: growth.Class{Bound: bound, Rough: !test.fits, Decided: test.fits}}
		g := &Growth{Conclusion: c, Standing: standingOf(ladderOf(game), c, nil)}
		text := strings.Join(standingSentences(game, g), " ")
		for _, want := range test.want {
			if !strings.Contains(text, want) {
				t.Errorf("want %q in: %s", want, text)
			}
		}
	}
}

func TestRaggedCountsOfAMemoAreNotTakenForAPlainSearch(t *testing.T) {
	// These are the steps of a cached search of Can I Win in Python, which fit 2.09^M.
	var points []growth.Point
	for i, steps := range []float64{13, 29, 53, 111, 253, 637, 999, 2669, 4487, 9817, 21275, 42411, 63337, 215213, 410511} {
		points = append(points, growth.Point{Size: int64(i + 1), Steps: steps})
	}
	c := growth.Analyse(growth.Evidence{Points: points}, nil)
	if like := standingOf(ladderOf(findGame(t, "can-i-win")), c, points).Like; like == nil || like.Name != "array-memo" {
		t.Errorf("%s grows like %+v; want array-memo", c.Class.Name("M"), like)
	}
}

func TestATimeoutOnOneShapeIsNotPutDownToTheSize(t *testing.T) {
	s := &session{options: DefaultOptions(), Result: Result{
		Game: findGame(t, "burst-balloons"), Verdict: TooSlow,
		Failure: &verify.Failure{Kind: verify.Hang, Input: make(impl.Input, 80)}, Largest: &Call{Input: make(impl.Input, 80)},
	}}
	for size := 5.0; size <= 40; size *= 2 {
		s.sizes = append(s.sizes, measured{Point: growth.Point{Size: int64(size), Steps: size * size * size, Seconds: []float64{size * size * size * 1e-9}}})
	}
	if c, _ := s.analyse(); c.Outpaced {
		t.Error("the timeout counts as work inside a library")
	}
	var text page
	if text.failure(s.Result); !strings.Contains(text.String(), "at n = 80, although it answered another input with n = 80") {
		t.Error(text.String())
	}
}

func TestAClaimInTwoSizesIsNamed(t *testing.T) {
	var text page
	text.growth(Result{Claim: &Claim{Bound: "n+amount", Verdict: growth.Broken, Reasons: []string{"One holds.", "One is broken."}}})
	if !strings.Contains(text.String(), "The claim O(n+amount) is broken.") {
		t.Error(text.String())
	}
}
