package growth

import (
	"math"
	"slices"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/base/bigo"
)

// allowance is how far the cost of the largest size may exceed what a smaller size predicts.
type allowance struct {
	factor float64
	excess float64 // in seconds or bytes, on top of the factor
	power  float64 // of n; a cost that now rises more slowly than this has levelled off
}

// Slices and maps grow by steps, and the runtime allocates a little of its own.
var bytesAllowance = allowance{factor: 3, excess: 1 << 10, power: 0.25}

// testCosts holds times or bytes against a bound. They break it only if they far outgrow it, and
// leave it undecided if they rise by more than the machine can explain. Where the bound holds although they
// rise, excused is the power of n by which they still outgrow it.
func (e Evidence) testCosts(measure Measure, bound bigo.Bound) (v Verdict, excused float64) {
	const steep, falling = 0.8, -0.25 // powers of n
	const beyondRounding = 2.2        // a table that doubles may be half empty
	s, allowed := e.seriesWithTimeout(measure), bytesAllowance
	// A base case may skip work that all larger sizes have, such as allocating, so it predicts too little.
	if i := slices.IndexFunc(s, func(at sample) bool { return at.size >= pastBaseCases }); i > 0 && s[i:].spans() {
		s = s[i:]
	}
	t, last := s.upper().stretch(), s.last()
	if measure == ByTime {
		allowed = e.timeAllowance(last.size, bound)
	}
	// predicted is the least that any smaller size leads one to expect. Where the steps themselves rise
	// a little faster than the bound, through a lower-order term, the cost may follow them.
	predicted := math.Inf(1)
	for _, from := range s[:len(s)-1] {
		factor := math.Exp(bound.Log(last.size) - bound.Log(from.size))
		if steps := e.at(from.size).Steps; steps > 0 && !e.Untimed {
			factor = min(max(factor, e.at(last.size).Steps/steps), 2*factor)
		}
		predicted = min(predicted, from.value*factor)
	}
	early, late := excessPower(t[0], t[1], bound), excessPower(t[1], t[2], bound)
	rises := last.value > allowed.factor*predicted && late > allowed.power
	unexplained := rises && last.value > allowed.factor*predicted+allowed.excess
	switch {
	case unexplained && e.typicalBelowLast(s, measure).farOutgrows(bound):
		return Broken, 0
	case unexplained, rises && measure == ByTime && min(early, late) > steep:
		return Undecided, 0
	case late < falling && excess(t[0], t[2], bound) < -math.Log(beyondRounding):
		return Loose, 0
	case rises:
		return Tight, late
	}
	return Tight, 0
}

// typicalBelowLast takes the median time at every size but the largest, which keeps its least.
// Noise can then hide a rise, but hardly make one.
func (e Evidence) typicalBelowLast(least series, measure Measure) series {
	if measure != ByTime {
		return least
	}
	s := slices.Clone(least)
	for i := range s[:len(s)-1] {
		s[i].value = benchfile.Median(e.at(s[i].size).Seconds)
	}
	return s
}

const (
	firstCache = 1 << 12 // the items that the fastest cache holds
	branchMiss = 6e-9    // the seconds that a mispredicted branch costs
)

// timeAllowance excuses the mispredicted branches and cache misses that the smaller sizes did not
// have. A step stalls for longer the more data there is, up to a few trips to main memory. Copying or
// scanning that data in each step costs more at any size.
func (e Evidence) timeAllowance(size int64, bound bigo.Bound) allowance {
	const (
		itemBytes, nearCaches      = 16, 1 << 15
		shortest, perItem, longest = 1.5e-9, 1e-12, 500e-9 // seconds of a stall
	)
	p, units := e.at(size), math.Exp(bound.Log(size))
	items := max(float64(size), min(p.Steps, units), p.Bytes/itemBytes)
	// The counters may have missed a sort of the items, or under a bound below n, a search among them.
	steps := min(units, items*math.Log2(items+1))
	if bound.Power < 1 && !bound.Explosive() {
		steps = min(units, math.Log2(items+1))
	}
	if !e.Untimed {
		steps = max(steps, p.Steps)
	}
	switch {
	case items <= firstCache:
		return allowance{factor: 1.5, excess: steps * shortest, power: 0.18}
	case items <= nearCaches:
		return allowance{factor: 2, excess: steps * max(branchMiss, perItem*items), power: 0.25}
	}
	return allowance{factor: 2, excess: steps * min(2*perItem*items, longest), power: 0.25}
}

func (e Evidence) at(size int64) Point {
	return e.Points[slices.IndexFunc(e.Points, func(p Point) bool { return p.Size == size })]
}
