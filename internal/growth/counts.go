package growth

import (
	"iter"
	"maps"
	"math"
	"slices"

	"example.com/solvebench/internal/base/bigo"
)

// testSteps holds the steps against a bound, in all and then function by function. One function's
// quadratic shows long before it bends the total.
func (e Evidence) testSteps(steps series, bound bigo.Bound) ruling {
	r := ruling{verdict: steps.testCounts(bound), measure: BySteps, series: steps}
	for name, part := range e.parts() {
		// A function that runs less often than the bound allows may only be coming into use.
		const clearly = 4
		exceeds := math.Log(part.last().value/clearly) > bound.Log(part.last().size)
		if r.verdict == Broken || !exceeds || !part.upper().farOutgrows(bound) {
			continue
		}
		if r.part, r.series = name, part; r.verdict.Holds() {
			r.verdict = Undecided
		} else {
			r.verdict = Broken
		}
		break
	}
	return r
}

// parts yields the steps of each function that runs at the largest counted size, the busiest first.
func (e Evidence) parts() iter.Seq2[string, series] {
	var largest Point
	for _, p := range e.Points {
		if p.Steps > 0 {
			largest = p
		}
	}
	return func(yield func(string, series) bool) {
		const negligible = 0.002
		names := slices.Sorted(maps.Keys(largest.Parts))
		slices.SortStableFunc(names, func(a, b string) int { return int(largest.Parts[b] - largest.Parts[a]) })
		for _, name := range names {
			part := e.seriesOf(func(p Point) float64 { return p.Parts[name] })
			if largest.Parts[name] >= negligible*largest.Steps && part.spans() && !yield(name, part) {
				return
			}
		}
	}
}

// testCounts holds exact counts against a bound. The series must span.
func (s series) testCounts(bound bigo.Bound) Verdict {
	upper := s.upper()
	if verdict := upper.keeps(bound); verdict.Holds() && !s.climbsThroughScatter(bound) {
		return verdict
	}
	t, _ := upper.trend()
	for first := range len(s) - len(upper) + 1 {
		wider, _ := s[first:].trend()
		explicable := wider.explicable(bound)
		if len(s[first:]) >= manySizes { // among which rounding shows as scatter
			explicable = min(explicable, math.Ln2)
		}
		unexplained := excess(wider[0], wider[2], bound) > explicable+4*s[first:].scatter()
		if t.risesSteadily(bound) && wider.risesSteadily(bound) && unexplained {
			return Broken
		}
	}
	return Undecided
}

// keeps returns Tight or Loose if the counts of an upper series keep to the bound, and else Undecided.
func (s series) keeps(bound bigo.Bound) Verdict {
	t, noise := s.trend()
	if bound == (bigo.Bound{}) {
		if t[2].value <= max(t[0].value, t[1].value)*(1+noise)+0.5 {
			return Tight
		}
		return Undecided
	}
	// The line between holding and not lies halfway to the next class.
	const leastDrift, leastMarginal = 0.1, 0.04
	next := nextFactor(bound)
	allowedDrift := max(leastDrift, (next.Log(t[2].size)-next.Log(t[0].size))/2)
	allowed := max(leastMarginal, (next.Log(t[2].size)-next.Log(t[1].size))/2)
	if !t.risesSteadily(bound) && !bound.Explosive() {
		allowed += 1 / float64(t[1].size) // for a lower-order term, such as the n in n²−n
	}
	drift := excess(t[0], t[2], bound)
	if drift > allowedDrift {
		noise = 0 // then only a marginal cost that is level as it stands can excuse the rise
	}
	switch {
	case t.marginalDrift(bound, noise) > allowed:
		return Undecided
	case drift < -allowedDrift && t.marginalDrift(bound, 0) < -1.4*allowed:
		return Loose
	}
	return Tight
}

// pairOutgrows reports whether two counts rise by over half of the way to the next class. If they
// include work that is not timed, a rise by a whole power of n is left to the times, which can show it.
func (s series) pairOutgrows(bound bigo.Bound, untimed bool) bool {
	next := nextFactor(bound)
	allowed := (next.Log(s[1].size)-next.Log(s[0].size))/2 + 1/float64(s[0].size)
	return excess(s[0], s[1], bound) > allowed && (!untimed || excessPower(s[0], s[1], bound) < 0.5)
}

// nextFactor returns the factor that leads to the next class: log n, or n for an exponential.
func nextFactor(bound bigo.Bound) bigo.Bound {
	if bound.Explosive() {
		return bigo.Bound{Power: 1}
	}
	return bigo.Bound{Logs: 1}
}

// marginalDrift returns the logarithm of the factor by which the steps for each further unit of the
// bound change from the first half of the stretch to the second. The middle count is first raised
// by a fraction, so that noise of that size cannot pass for a rise.
func (t stretch) marginalDrift(bound bigo.Bound, raised float64) float64 {
	middle, atMiddle := t[1].value*(1+raised), bound.Log(t[1].size)
	early := (middle - t[0].value) / -math.Expm1(bound.Log(t[0].size)-atMiddle)
	late := (t[2].value - middle) / math.Expm1(bound.Log(t[2].size)-atMiddle)
	switch {
	case late <= 0:
		return math.Inf(-1)
	case early <= 0:
		return math.Inf(1)
	}
	return math.Log(late / early)
}

// risesSteadily reports whether count ÷ bound rises, and gains nearly as much for each doubling in
// the second half as in the first. A missing factor, even log n, does; a lower-order term dies away.
func (t stretch) risesSteadily(bound bigo.Bound) bool {
	const share = 0.7
	early := -math.Expm1(-excess(t[0], t[1], bound)) / logSpan(t[0], t[1])
	late := math.Expm1(excess(t[1], t[2], bound)) / logSpan(t[1], t[2])
	return early > 0 && late >= share*early
}

// explicable returns the largest excess that code which keeps to the bound may show over the stretch.
// Most of it comes from tables that double: those round the size up, by as much as the sizes fall
// short of being a power of two apart. Below n, a depth or a load factor can double the count.
func (t stretch) explicable(bound bigo.Bound) float64 {
	const least, margin = 0.22, 0.13
	if bound.Explosive() || bound.Power < 1 {
		return math.Ln2
	}
	doublings := logSpan(t[0], t[2]) / math.Ln2
	rounding := (math.Ceil(doublings-0.01) - doublings) * math.Ln2 * bound.Power
	return max(least, rounding+margin) + 1/float64(t[0].size)
}
