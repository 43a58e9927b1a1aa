package growth

import (
	"math"
	"strings"
	"testing"
)

// timed is a loop of n steps, each of which takes so many nanoseconds at each size.
func timed(sizes []int64, nanoseconds ...float64) Evidence {
	e := counted(sizes, linear)
	for i, p := range e.Points {
		e.Points[i].Seconds = []float64{p.Steps * nanoseconds[i] / 1e9}
	}
	return e
}

func (e Evidence) with(change func(p *Point, n float64)) Evidence {
	for i := range e.Points {
		change(&e.Points[i], float64(e.Points[i].Size))
	}
	return e
}

func uncounted(p *Point, _ float64) { p.Steps = 0 }

func TestCostsCanOverruleTheSteps(t *testing.T) {
	large := []int64{1e3, 1e4, 1e5, 1e6}
	untimed := func(e Evidence, steps formula) Evidence {
		e.Untimed = true
		return e.with(func(p *Point, n float64) { p.Steps = steps(n) })
	}
	timedOut := func(e Evidence) Evidence {
		e.Points = append(e.Points, Point{Size: 1e5, TimeLimit: 10})
		return e
	}
	for _, c := range []struct {
		name string
		Evidence
		want Verdict
		says string
	}{
		{"a loop", timed(decades, 3, 2, 2, 2), Tight, "holds up to n = 10,000: doubling n multiplies the work by 2.0, as n predicts."},
		{"a map that outgrows the caches", timed(large, 5, 8, 25, 130), Tight, "The work grows like n:"},
		{"branches that are no longer predicted", timed(decades, 1, 1, 1.5, 7), Tight, "holds"},
		{"a copy in each step", timed(decades, 3, 5, 40, 500), Broken, "multiplies the time by 4.3, but n allows only 2.0"},
		{"a copy that only starts to show", timed(decades[:3], 3, 5, 25), Undecided, "Add n = 10000"},
		{"a scan that doubles the time of a small size", timed(decades[:3], 5.4, 6.8, 13.8), Undecided, "Add n = 10000"},
		{"a small map", timed(decades[:3], 57, 67, 82), Tight, "holds"},
		{"a copy at sizes that outgrow the caches", timed(large[1:], 50, 500, 9000), Broken, "The time grows roughly like n²"},
		{"times alone", timed(decades, 3, 2, 2, 2).with(uncounted), Tight, "Times cannot show a factor of log n"},
		{"quadratic times alone", timed(decades, 10, 100, 1000, 1e4).with(uncounted), Broken, "roughly like n²"},
		{"two counts against the times", timed(decades[:3], 3, 2, 2).with(func(p *Point, n float64) { p.Steps = n * n * min(1, 1000-n) }), Undecided, "the work by 4.0"},
		{"one slow timing", timed(decades, 3, 2, 2, 2).with(func(p *Point, n float64) { p.Seconds = append(p.Seconds, n*n) }), Tight, "holds"},
		{"a slice that grows", timed(decades, 3, 2, 2, 2).with(func(p *Point, n float64) { p.Bytes = n * (20 + n/500) }), Tight, "holds"},
		{"a string that is rebuilt", timed(decades, 3, 2, 2, 2).with(func(p *Point, n float64) { p.Bytes = n * n }), Broken, "the allocated memory by 4.0"},
		{"quadratic setup with the timer off", untimed(timed(decades, 3, 2, 2, 2), quadratic), Tight, "The time grows roughly like n:"},
		{"a sort that may be the setup", untimed(timed(decades, 3, 6, 9, 12), linearithmic), Undecided, "cannot tell"},
		{"a size that timed out", timedOut(timed(decades, 3, 2, 2, 2)), Undecided, "n = 100,000 did not finish in 10"},
		{"a quadratic that timed out", timedOut(timed([]int64{1e3, 1e4}, 1e3, 1e4)), Broken, "multiplies the time by"},
		{"two sizes", timed(decades[:2], 1, 1), Undecided, "Too few sizes"},
		{"one size", timed([]int64{64}, 1), Undecided, "Add n = 256 and 1024"},
		{"sizes close together", timed([]int64{10, 11, 12}, 1, 1, 1), Undecided, "Add n = 48"},
		{"no size", Evidence{}, Undecided, "too few sizes"},
	} {
		got := Analyse(c.Evidence, claim(t, "n"))
		if text := got.Growth + " " + got.Reason + " Add " + got.Add; got.Verdict != c.want || !strings.Contains(text, c.says) {
			t.Errorf("%s: got %s, want %s and %q in: %s", c.name, got.Verdict, c.want, c.says, text)
		}
	}
}

func TestARiseThatCachesMayExplainIsMarked(t *testing.T) {
	for want, nanoseconds := range map[float64][]float64{0: {3, 2, 2, 2}, 0.7: {5, 8, 25, 130}} {
		got := Analyse(timed([]int64{1e3, 1e4, 1e5, 1e6}, nanoseconds...), claim(t, "n"))
		if !got.Verdict.Holds() || math.Abs(got.Excused-want) > 0.05 {
			t.Errorf("%v: got %s with n^%.2f excused, want n^%v", nanoseconds, got.Verdict, got.Excused, want)
		}
	}
}

func TestLinearTimeIsNeverExcusedUnderALowerClaim(t *testing.T) {
	// A hash in assembly, at 0.08 ns a byte.
	hash := func(steps formula) Evidence {
		return timed([]int64{4, 16, 100, 4096, 10 << 20}, 0.86, 0.29, 0.15, 0.078, 0.076).with(func(p *Point, n float64) { p.Steps = steps(n) })
	}
	for name, e := range map[string]Evidence{
		"no steps":                   hash(func(float64) float64 { return 0 }),
		"a few steps":                hash(func(float64) float64 { return 22 }),
		"a step for each 64th of √n": hash(func(n float64) float64 { return 20 + math.Sqrt(n)/64 }),
	} {
		for _, bound := range []string{"1", "log n", "sqrt(n)", "n^0.7"} {
			if got := Analyse(e, claim(t, bound)); got.Verdict.Holds() {
				t.Errorf("%s: %s", name, got.Reason)
			}
		}
		if got := Analyse(e, claim(t, "n")); got.Verdict != Tight {
			t.Errorf("%s: %s", name, got.Reason)
		}
	}
}

func TestHiddenWorkWithinTheClaimHolds(t *testing.T) {
	got := Analyse(timed(decades, 3, 5, 40, 500), claim(t, "n^2"))
	if !got.Verdict.Holds() || !got.Outpaced || got.Class.Name("n") != "roughly n²" {
		t.Errorf("got %+v", got)
	}
}

func TestTimesAreNamedApartFromTheCostOfACall(t *testing.T) {
	for want, work := range map[string]formula{
		"1":          func(n float64) float64 { return 20 * math.Sin(n) },
		"roughly n²": func(n float64) float64 { return 30 * n * n },
		"roughly 2ⁿ": func(n float64) float64 { return 3000 * math.Exp2(n) },
	} {
		e := counted([]int64{3, 5, 8, 13, 20}, linear).with(func(p *Point, n float64) { p.Steps, p.Seconds = 0, []float64{500 + work(n)} })
		if got := Analyse(e, nil).Class.Name("n"); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestOneOddTimeDoesNotRenameTheGrowth(t *testing.T) {
	for _, nanoseconds := range [][]float64{{0.34, 0.48, 0.32}, {410, 574, 940}} {
		e := timed([]int64{4096, 16384, 65536}, nanoseconds...).with(uncounted)
		if got := Analyse(e, nil).Class.Name("n"); got != "roughly n" {
			t.Errorf("%v: got %s", nanoseconds, got)
		}
	}
}

func TestASlightRiseIsNotCalledNoGrowth(t *testing.T) {
	for last, want := range map[float64]string{
		20e-9: "The time does not grow with n: doubling n leaves the time the same.",
		24e-9: "The time hardly grows with n: doubling n multiplies the time by 1.06.",
	} {
		e := Evidence{Points: []Point{{Size: 10, Seconds: []float64{20e-9}}, {Size: 100, Seconds: []float64{20e-9}}, {Size: 1000, Seconds: []float64{last}}}}
		if got := Analyse(e, nil).Growth; !strings.HasPrefix(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestABaseCaseBreaksNoClaim(t *testing.T) {
	// A memo in a map, which Go keeps on the stack while it is tiny.
	var e Evidence
	for i, size := range []int64{2, 5, 10, 20} {
		steps := float64(2*size*size - 2*size + 1)
		e.Points = append(e.Points, Point{Size: size, Steps: steps, Seconds: []float64{steps * []float64{4e-9, 13e-9, 19e-9, 22e-9}[i]}})
	}
	if got := Analyse(e, claim(t, "n^2")); got.Verdict == Broken {
		t.Error(got.Reason)
	}
}
