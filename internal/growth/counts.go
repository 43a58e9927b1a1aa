package growth

import (
	"iter"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"example.com/solvebench/internal/base/bigo"
)

// ragged is the scatter above which counts are replaced by a fitted curve.
const ragged = 0.03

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
	if verdict := upper.keeps(bound); verdict.Holds() {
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

// trend returns the stretch to judge by, and the fraction by which its counts may be off through the
// luck of their inputs. Ragged counts are replaced by the smooth curve that fits them best.
func (s series) trend() (t stretch, noise float64) {
	const assumed, measurable = 0.05, 7
	t, scatter := s.stretch(), s.scatter()
	switch {
	case len(s) < measurable:
		return t, assumed
	case scatter < ragged:
		return t, 2 * scatter
	}
	fitted := t.fitted()
	var spans, excesses []float64
	for _, at := range s {
		spans, excesses = append(spans, logSpan(s[0], at)), append(excesses, excess(s[0], at, fitted))
	}
	start, slope := stat.LinearRegression(spans, excesses, nil, false)
	if last := len(s) - 1; math.Abs(excesses[last]-start-slope*spans[last]) > 3*scatter { // it would hide a late bend
		return t, assumed
	}
	for i := range 2 {
		t[i].value = t[2].value * math.Exp(fitted.Log(t[i].size)-fitted.Log(t[2].size)-slope*logSpan(t[i], t[2]))
	}
	return t, assumed
}

// scatter estimates the standard deviation of the logarithms of the counts about a smooth curve of any
// shape. Each count lies some way off the chord between the second ones on either side, and on a
// smooth curve its neighbour lies just as far off. It returns 0 for a series that is too short.
func (s series) scatter() float64 {
	const variance = 3 // of the difference between two such distances
	fitted := s.stretch().fitted()
	off := func(i int) float64 {
		return excess(s[i-2], s[i], fitted) - excessPower(s[i-2], s[i+2], fitted)*logSpan(s[i-2], s[i])
	}
	var squares, count float64
	for i := 3; i+2 < len(s); i++ {
		squares, count = squares+math.Pow(off(i)-off(i-1), 2), count+1
	}
	return math.Sqrt(squares / max(1, count) / variance)
}
