package growth

import (
	"math"
	"slices"

	"example.com/solvebench/internal/base/bigo"
)

// Class is a name for the growth of a series.
type Class struct {
	Bound bigo.Bound
	// Rough marks a class that rests on times or bytes, or on counts that follow no textbook bound.
	Rough bool
	// Above is the next higher textbook bound, and Decided says that the evidence rules it out.
	Above   bigo.Bound
	Decided bool
	// Misfit and AboveMisfit are the fractions by which value ÷ bound moves over the largest sizes.
	Misfit, AboveMisfit float64
}

// Name writes the class in a few words: "n log n", "roughly 1.84ⁿ".
func (c Class) Name(size string) string {
	if c.Rough && c.Bound != (bigo.Bound{}) {
		return "roughly " + c.Bound.Pretty(size)
	}
	return c.Bound.Pretty(size)
}

// textbook are the bounds that name a class, in ascending order.
var textbook = []bigo.Bound{
	{}, {Logs: 1}, {Power: 0.5}, {Power: 1}, {Power: 1, Logs: 1}, {Power: 1.5}, {Power: 2}, {Power: 2, Logs: 1},
	{Power: 3}, {Power: 3, Logs: 1}, {Power: 4},
	{Rate: math.Ln2}, {Power: 1, Rate: math.Ln2}, {Power: 2, Rate: math.Ln2}, {Rate: math.Log(3)},
	{Factorials: 1}, {Power: 1, Factorials: 1}, {Towers: 1},
}

// classify names the growth of a series that spans.
func classify(s series, measure Measure) Class {
	upper := s.upper()
	t := upper.stretch()
	c := Class{Bound: t.fitted(), Rough: true}
	if measure != BySteps {
		c.Bound = t.nearestPower()
	} else if bound, ok := upper.lowestKept(c.Bound); ok && !s.climbsThroughScatter(bound) {
		c.Bound, c.Rough = bound, false
	} else if c.Bound == (bigo.Bound{}) { // the counts rise, though by too little for a power of n
		c.Bound.Logs = 1
	}
	c.Above = c.Bound.Times(nextFactor(c.Bound))
	if i := slices.IndexFunc(textbook, func(b bigo.Bound) bool { return bigo.Compare(b, c.Bound) > 0 }); i >= 0 && c.Rough {
		c.Above = textbook[i]
	}
	c.Decided = !c.Rough && upper.scatter() < ragged && upper.keeps(c.Above) == Loose
	misfit := func(bound bigo.Bound) float64 {
		const hopeless, digits = 20, 1e4 // keeps it finite, and the same on every processor
		return math.Round(math.Expm1(min(hopeless, math.Abs(excess(t[0], t[2], bound))))*digits) / digits
	}
	c.Misfit, c.AboveMisfit = misfit(c.Bound), misfit(c.Above)
	return c
}

// lowestKept returns the lowest textbook bound that the counts keep to, if they also keep pace with it.
func (s series) lowestKept(fitted bigo.Bound) (bigo.Bound, bool) {
	const small = 64 // up to here, lower-order terms can pass for any factor below n
	for _, bound := range textbook {
		between := bound.Power > 0 && (bound.Logs > 0 || bound.Power != math.Trunc(bound.Power))
		if between && s.last().size < small {
			continue
		}
		if verdict := s.keeps(bound); verdict.Holds() {
			// Over a few sizes, one base times a power of n can pass for a quite different base.
			const sameBase = 0.03
			t := s.stretch()
			drift := math.Abs(excess(t[0], t[2], bound)) / float64(t[2].size-t[0].size)
			return bound, verdict == Tight && (!fitted.Explosive() || drift < sameBase)
		}
	}
	return bigo.Bound{}, false
}

// fitted returns n^k to one decimal of k, or c^n to two decimals of c.
func (t stretch) fitted() bigo.Bound {
	// Code is seldom a higher power of n than this, and an exponential's apparent power keeps rising.
	const highPower, rising, highestPower = 3.5, 1.1, 7
	var one bigo.Bound
	power, early, late := excessPower(t[0], t[2], one), excessPower(t[0], t[1], one), excessPower(t[1], t[2], one)
	if power > highestPower || power > highPower && late > rising*early {
		base := math.Exp(excess(t[0], t[2], one) / float64(t[2].size-t[0].size))
		if base = math.Round(100*base) / 100; base > 1 {
			return bigo.Bound{Rate: math.Log(base)}
		}
	}
	if span := t[2].size / t[1].size; span >= narrowestSpan || span >= 2 && late > power { // a fixed cost bends it less
		power = late
	}
	return bigo.Bound{Power: max(0, math.Round(10*power)/10)}
}

// nearestPower rounds the power of times or bytes to a whole one where it can. Caches add to it more
// often than a fixed cost takes from it. If the largest sizes give none, the whole stretch may.
func (t stretch) nearestPower() bigo.Bound {
	const below, above, logarithm = 0.25, 0.35, 0.15
	fitted := t.fitted()
	for _, power := range []float64{fitted.Power, excessPower(t[0], t[2], bigo.Bound{})} {
		switch whole := math.Floor(power + below); {
		case fitted.Explosive() || power > whole+above:
		case power < logarithm:
			return bigo.Bound{}
		case whole == 0:
			return bigo.Bound{Logs: 1}
		default:
			return bigo.Bound{Power: whole}
		}
	}
	return fitted
}

// Part is a function, and how its steps grow.
type Part struct {
	Name  string
	Class Class
	Share float64 // of the steps at the largest size that was counted
}

// fastestPart returns the function whose steps grow fastest, or nil if none grows. Of two that
// grow about alike it takes the busier.
func (e Evidence) fastestPart() (fastest *Part) {
	const alike = 0.25 // a power of n
	highest := math.Inf(-1)
	for name, part := range e.parts() {
		t := part.upper().stretch()
		if power := excessPower(t[1], t[2], bigo.Bound{}); power > highest+alike {
			highest, fastest = power, &Part{name, classify(part, BySteps), t[2].value / e.at(t[2].size).Steps}
		}
	}
	if fastest != nil && fastest.Class.Bound == (bigo.Bound{}) {
		return nil
	}
	return fastest
}
