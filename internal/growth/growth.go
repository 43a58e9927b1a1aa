// Package growth is the one engine for questions of complexity. [Analyse] takes what was measured at
// rising sizes, and returns the class of its growth, the verdict on a claimed bound and the sentences
// that explain both. It is a pure function. The subpackages and the judge gather the evidence.
//
// Exact counts are read at three sizes near the largest (counts.go). They keep to a bound if each
// further unit of the bound costs no more steps than the last did, which leaves out any fixed cost.
// The class is the lowest textbook bound that they keep to, so a name never contradicts a verdict.
// Counts that depend on the luck of their inputs are smoothed first (scatter.go).
//
// Times and allocated bytes are held against the claim too (costs.go), because no counter sees
// copying, hashing or assembly. They can overrule the steps, but only towards a worse verdict. Where
// such work could hide in the total time, CPU profiles test each uncounted function alone (profile.go).
//
// Every answer is evidence about the sizes measured, and no proof about larger ones.
package growth

import (
	"cmp"
	"math"
	"slices"

	"example.com/solvebench/internal/base/bigo"
)

// Point is what one operation cost at one size. A figure that was not measured is 0.
type Point struct {
	Size  int64
	Steps float64            // an exact count
	Parts map[string]float64 // the steps of each function, where they are known
	Bytes float64
	// Seconds has a value for each timing.
	Seconds []float64
	// TimeLimit, in seconds, is set for a size that did not finish within it.
	TimeLimit float64
	Profile   Profile
}

// Evidence is the input of [Analyse].
type Evidence struct {
	Points []Point // in ascending order of size, from 1 up
	// SizeName and Subject are words for the sentences. They default to "n" and to a noun for the measure.
	SizeName, Subject string
	// Untimed says that the steps include work that the times leave out, and the claim is not about.
	Untimed bool
	// Profiled says that profiles can be taken, so a claim must pass their test too.
	Profiled bool
}

// Measure is a kind of evidence.
type Measure string

const (
	BySteps Measure = "steps"
	ByTime  Measure = "time"
	ByBytes Measure = "bytes"
)

// Conclusion is the output of [Analyse].
type Conclusion struct {
	// Measure is what Class rests on. It is empty if the sizes are too few to show any growth.
	Measure Measure
	Class   Class
	// Outpaced marks steps that miss work: the time or the bytes grow faster than they do.
	Outpaced bool
	// Fastest is the part whose steps grow fastest, if any grows.
	Fastest *Part
	// Growth is a sentence that names the class, or says that the sizes are too few.
	Growth string

	// Verdict is empty without a claim. Reason is the sentence that explains it.
	Verdict Verdict
	Reason  string
	// Excused is the power of n by which the time outgrows a claim that holds, since caches may be the
	// cause. It is usually 0. Without profiles, only larger sizes can tell that from work that has no steps.
	Excused float64
	// Add names the sizes that would tell more, as in "n = 256 and 1024". It is set where the claim is
	// undecided or the sizes are too few, unless no smaller size is left below one that timed out.
	Add string
	// Uncounted is a function without steps whose time may outgrow the claim, if profiles show one.
	Uncounted string
	// ToProfile are the sizes at which further profiles could decide the claim.
	ToProfile []int64
}

// Analyse names the growth of the evidence, and tests the claim if there is one.
func Analyse(e Evidence, claim *bigo.Bound) Conclusion {
	e.SizeName = cmp.Or(e.SizeName, "n")
	c := Conclusion{Growth: tooFewSizes}
	for _, measure := range []Measure{BySteps, ByTime, ByBytes} {
		if s := e.series(measure); c.Measure == "" && s.spans() {
			c.Measure, c.Class = measure, classify(s, measure)
		}
	}
	if c.Measure == BySteps {
		c.Fastest = e.fastestPart()
		e.checkSteps(&c)
	}
	if c.Measure != "" {
		c.Growth = e.growthSentence(c)
	}
	if claim != nil {
		r, excused := e.test(*claim, c)
		if r.verdict.Holds() && e.Profiled && e.series(ByTime).spans() {
			var profiled ruling
			if profiled, c.ToProfile = e.testProfiles(*claim); !profiled.verdict.Holds() {
				r, c.Uncounted = profiled, profiled.part
			}
		}
		c.Verdict, c.Reason = r.verdict, e.reasonSentence(*claim, r)
		if r.verdict.Holds() {
			c.Excused = excused
		}
	}
	if c.Measure == "" || c.Verdict == Undecided {
		c.Add = e.sizesToAdd(c.Class.Bound.Explosive())
	}
	return c
}

// checkSteps names the growth by the time or the bytes instead where those far outgrow the steps,
// or where the steps include much work that is not timed.
func (e Evidence) checkSteps(c *Conclusion) {
	for _, measure := range []Measure{ByTime, ByBytes} {
		s := e.series(measure)
		if !s.spans() {
			continue
		}
		verdict, _ := e.testCosts(measure, c.Class.Bound)
		c.Outpaced = c.Outpaced || !verdict.Holds()
		if verdict == Broken || verdict == Loose && measure == ByTime && e.Untimed {
			c.Measure, c.Class, c.Fastest = measure, classify(s, measure), nil
			return
		}
	}
}

// ruling is a verdict with the evidence that it rests on.
type ruling struct {
	verdict Verdict
	measure Measure
	part    string // if one function decides
	series  series
	// unprofiled says that the claim lacks only the profiles that it needs.
	unprofiled bool
}

// test returns the worst ruling that any kind of evidence gives, and [Conclusion.Excused].
func (e Evidence) test(claim bigo.Bound, c Conclusion) (r ruling, excused float64) {
	r = ruling{verdict: Undecided}
	if steps := e.series(BySteps); steps.spans() && (!e.Untimed || c.Measure == BySteps) {
		r = e.testSteps(steps, claim)
		if e.Untimed && r.verdict == Broken {
			r.verdict = Undecided // the excess may lie in the work that is not timed
		}
	} else if len(steps) == 2 && steps.pairOutgrows(claim, e.Untimed) {
		// Two counts break no claim, but they are reason enough not to trust times that bear it out.
		r = ruling{verdict: Undecided, measure: BySteps, series: steps}
	}
	for _, measure := range []Measure{ByTime, ByBytes} {
		s := e.seriesWithTimeout(measure)
		if !s.spans() {
			continue
		}
		verdict, rise := e.testCosts(measure, claim)
		if measure == ByTime {
			excused = rise
		}
		// Where the steps miss work, they cannot say whether a claim that holds is tight.
		names := (measure == c.Measure || measure == ByTime && c.Outpaced) && (r.measure == "" || r.verdict.Holds())
		if names || !verdict.Holds() && verdict.worseThan(r.verdict) {
			if finished := e.series(measure); finished.spans() {
				s = finished // a time limit gives no true factor
			}
			r = ruling{verdict: verdict, measure: measure, series: s}
		}
	}
	// A claim never holds beside a named growth that is clearly faster, whatever could excuse that.
	const clearly = 0.25 // a power of n
	if r.verdict.Holds() && c.Measure != BySteps && !claim.Explosive() && c.Class.Bound.Power > claim.Power+clearly {
		r = ruling{verdict: Undecided, measure: c.Measure, series: e.series(c.Measure)}
	}
	if _, timedOut := e.timeout(); r.verdict.Holds() && (timedOut || c.Class.mayOvertake(claim, r.series.last().size)) {
		r.verdict = Undecided
	}
	return r, excused
}

// mayOvertake reports whether explosive growth may outgrow the claim beyond the sizes measured, as 2^n
// does n^20 after losing ground at first. A fitted base of √n or more may be the start of a factorial.
func (c Class) mayOvertake(claim bigo.Bound, largest int64) bool {
	const fitError = 0.1 // in the logarithm of a base
	class := c.Bound
	if c.Rough && class.Rate >= math.Log(float64(largest))/2 {
		class = bigo.Bound{Factorials: 0.5}
	}
	return class.Explosive() && (!claim.Explosive() || bigo.Compare(class, claim.Times(bigo.Bound{Rate: fitError})) > 0)
}

// timeout returns the first size that did not finish.
func (e Evidence) timeout() (Point, bool) {
	if i := slices.IndexFunc(e.Points, func(p Point) bool { return p.TimeLimit > 0 }); i >= 0 {
		return e.Points[i], true
	}
	return Point{}, false
}
