package growth

import (
	"slices"
	"strings"
	"testing"
)

// profiled is a loop whose items take 40, 40 and 50 ns at n = 10, 100 and 1,000, which the total time
// lets pass as linear. Each of the last two sizes has a profile of so many samples, of which f takes a share.
func profiled(f Function, samples, shareAt100, shareAt1000 float64) Evidence {
	e := timed(decades[:3], 40, 40, 50)
	e.Profiled = true
	for i, share := range map[int]float64{1: shareAt100, 2: shareAt1000} {
		if p := &e.Points[i]; samples > 0 {
			p.Profile = Profile{Samples: map[Function]float64{f: share * samples}, Period: p.Seconds[0] / samples}
		}
	}
	return e
}

func TestWorkWithoutStepsMustBeRuledOut(t *testing.T) {
	hash, probe := Function{Name: "hash", Assembly: true}, Function{Name: "probe"}
	long := timed([]int64{1e3, 1e4, 1e5}, 40, 40, 50)
	long.Profiled = true
	for _, c := range []struct {
		name string
		Evidence
		want      Verdict
		toProfile []int64
		says      string
	}{
		{"no profile yet", profiled(hash, 0, 0, 0), Undecided, []int64{1000}, "too short to rule out"},
		{"a profile too short to find anything", profiled(hash, 20, 0, 0), Undecided, []int64{1000}, "too short to rule out"},
		{"nothing but counted work", profiled(hash, 100, 0, 0), Tight, nil, "holds"},
		{"hashing short keys", profiled(hash, 400, 0.1, 0.08), Tight, nil, "holds"},
		{"hashing every suffix", profiled(hash, 800, 0.1, 0.3), Undecided, nil, "multiplies the time in hash by 3.0, where n predicts 2.0"},
		{"the same, in few samples", profiled(hash, 100, 0.1, 0.3), Undecided, []int64{100, 1000}, "the time in hash"},
		{"a rise far below what a loop over the data would cost", profiled(probe, 800, 0.1, 0.3), Tight, nil, "holds"},
		{"items that take less time than a pass over the data", long, Tight, nil, "holds"},
	} {
		got := Analyse(c.Evidence, claim(t, "n"))
		if got.Verdict != c.want || !slices.Equal(got.ToProfile, c.toProfile) || !strings.Contains(got.Reason, c.says) {
			t.Errorf("%s: got %s, profiles at %v, and: %s", c.name, got.Verdict, got.ToProfile, got.Reason)
		}
	}
	// A sort of 1,000 items makes 10,000 comparisons, each of which may now mispredict a branch.
	sorting := profiled(hash, 800, 0.1, 0.4).with(func(p *Point, n float64) { p.Steps = linearithmic(n) })
	if got := Analyse(sorting, claim(t, "n log n")); !got.Verdict.Holds() {
		t.Errorf("sorting: %s", got.Reason)
	}
	if got := Analyse(profiled(hash, 0, 0, 0), claim(t, "n^2")); !got.Verdict.Holds() {
		t.Errorf("a cubic could not be so quick, but got: %s", got.Reason)
	}
}
