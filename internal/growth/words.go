package growth

import (
	"cmp"
	"fmt"
	"math"

	"example.com/solvebench/internal/base/bigo"
	"example.com/solvebench/internal/base/display"
)

// NoProof goes with every verdict that is shown to people.
const NoProof = `A bound "holds" when no size that was measured contradicts it. That is evidence, not a proof: ` +
	"a larger input, or one of another shape, could still break it."

var tooFewSizes = fmt.Sprintf("Too few sizes: growth needs %d, with the largest at least %d times the smallest.", fewestSizes, narrowestSpan)

func (e Evidence) noun(measure Measure) string {
	nouns := map[Measure]string{BySteps: "the work", ByTime: "the time", ByBytes: "the allocated memory"}
	if e.fixedSteps() > 0 {
		nouns[BySteps] = "the work beyond a fixed cost"
	}
	return cmp.Or(e.Subject, nouns[measure])
}

func (e Evidence) growthSentence(c Conclusion) string {
	noun, n := e.noun(c.Measure), e.SizeName
	grows, change := "grows like "+c.Class.Name(n), e.changeOf(e.series(c.Measure), c.Class.Bound)
	switch constant := c.Class.Bound == (bigo.Bound{}); {
	case constant && math.Round(100*change.factor(nil)) > 100:
		grows = "hardly grows with " + n
	case constant:
		grows = "does not grow with " + n
	case c.Class.Rough:
		grows = "grows roughly like " + c.Class.Bound.Pretty(n)
	}
	text := fmt.Sprintf("T%s %s: %s.", noun[1:], grows, change.effect(noun))
	switch {
	case c.Measure == ByTime:
		text += fmt.Sprintf(" Times cannot show a factor of log %s.", n)
	case !c.Class.Rough && !c.Class.Decided:
		text += fmt.Sprintf(" These sizes cannot tell that from %s.", c.Class.Above.Pretty(n))
	}
	return text
}

func (e Evidence) reasonSentence(claim bigo.Bound, r ruling) string {
	n := e.SizeName
	text := fmt.Sprintf("The claim O(%s) ", claim.Pretty(n))
	if p, timedOut := e.timeout(); timedOut && r.verdict == Undecided {
		return text + fmt.Sprintf("is undecided: %s = %s did not finish in %s.", n, display.Count(p.Size), display.Seconds(p.TimeLimit))
	}
	if r.unprofiled {
		return text + "is undecided: the profiles are too short to rule out work that has no steps."
	}
	if r.series == nil {
		return text + "is undecided: too few sizes were measured."
	}
	noun := e.noun(r.measure)
	if r.part != "" {
		noun += " in " + r.part
	}
	change, name := e.changeOf(r.series, claim), claim.Pretty(n)
	if claim == (bigo.Bound{}) {
		name = "a constant"
	}
	measured, allowed := factorText(change.factor(nil)), factorText(change.factor(&claim))
	more := measured != allowed && change.factor(nil) > change.factor(&claim)
	switch r.verdict {
	case Broken, Undecided:
		text += fmt.Sprintf("is %s: %s", r.verdict, change.effect(noun))
	default:
		text += fmt.Sprintf("holds up to %s = %s: %s", n, display.Count(e.Points[len(e.Points)-1].Size), change.effect(noun))
	}
	switch {
	case r.verdict == Broken && more:
		return text + fmt.Sprintf(", but %s allows only %s.", name, allowed)
	case r.verdict == Broken:
		return text + fmt.Sprintf(", but over all the sizes it outgrows %s.", name)
	case r.verdict == Undecided:
		return text + fmt.Sprintf(", where %s predicts %s; these sizes cannot tell whether it keeps to that.", name, allowed)
	case measured == allowed:
		return text + fmt.Sprintf(", as %s predicts.", name)
	case more:
		return text + fmt.Sprintf(", where %s predicts %s; so slight an excess does not count against it.", name, allowed)
	}
	return text + fmt.Sprintf(", less than the %s that %s allows.", allowed, name)
}

// change is how a value grows over the largest sizes.
type change struct {
	from, to sample
	sizeName string
	byOne    bool // factors are for each 1 added to the size, and not for each doubling
}

func (e Evidence) changeOf(s series, bound bigo.Bound) change {
	const small = 100
	t := stretch{s[0], s[0], s.last()}
	if ragged := s.veryRagged(); ragged != nil {
		t = ragged.stretch()
	} else if s.spans() {
		t = s.upper().stretch()
	}
	steep := s.spans() && t.fitted().Explosive() || bound.Explosive() && t[2].size < small
	return change{t[1], t[2], e.SizeName, steep}
}

// factor returns the factor of the values, or else that of the given bound.
func (c change) factor(bound *bigo.Bound) float64 {
	logFactor := math.Log(c.to.value / c.from.value)
	if bound != nil {
		logFactor = bound.Log(c.to.size) - bound.Log(c.from.size)
	}
	if c.byOne {
		return math.Exp(logFactor / float64(c.to.size-c.from.size))
	}
	return math.Exp(logFactor * math.Ln2 / logSpan(c.from, c.to))
}

// effect returns a clause such as "doubling n multiplies the work by 4.0".
func (c change) effect(noun string) string {
	cause := "doubling " + c.sizeName
	if c.byOne {
		cause = "adding 1 to " + c.sizeName
	}
	if factor := factorText(c.factor(nil)); factor != factorText(1) {
		return cause + " multiplies " + noun + " by " + factor
	}
	return cause + " leaves " + noun + " the same"
}

// factorText keeps a second decimal for the factors of slow growth, such as that of log n.
func factorText(factor float64) string {
	switch {
	case factor >= 1e15:
		return "over 10^15"
	case factor >= 100:
		return display.ShortCount(factor)
	case factor >= 1.5:
		return fmt.Sprintf("%.1f", factor)
	}
	return fmt.Sprintf("%.2f", factor)
}
