package fit

import (
	"fmt"
	"math"
	"strings"

	"example.com/solvebench/internal/base/display"
)

var prettier = strings.NewReplacer("*log(n)", " log n", "log(n)", "log n", "^n", "ⁿ", "*", "·")

// Pretty writes the bound as a textbook would: n², n log n, n·2ⁿ. [ParseBound] reads it back.
func (b Bound) Pretty() string {
	if b.logs != 0 && b.logs != 1 {
		return b.String()
	}
	text := b.String()
	if short, ok := map[float64]string{0.5: "√n", 2: "n²", 3: "n³", 4: "n⁴"}[b.power]; ok {
		text = strings.Replace(text, Bound{power: b.power}.String(), short, 1)
	}
	return prettier.Replace(text)
}

// Explosive tells whether the bound is exponential or worse, so that adding 1 to n is a large step.
func (b Bound) Explosive() bool { return b.logBase+b.factorials+b.towers > 0 }

// Step is how a count changes between two sizes.
type Step struct {
	From, To Point
	// ByOne gives factors for each 1 added to the size, in place of each doubling.
	ByOne bool
}

// Power is the k for which the count changes as n^k does.
func (s Step) Power() float64 { return math.Log(s.To.Count/s.From.Count) / logSpan(s.From, s.To) }

// Factor is the mean factor of the count for each doubling of the size, or each 1 added.
func (s Step) Factor() float64 { return s.each(math.Log(s.To.Count / s.From.Count)) }

// Predicted is the [Step.Factor] of a count that follows the bound exactly.
func (s Step) Predicted(bound Bound) float64 {
	return s.each(bound.Log(s.To.Size) - bound.Log(s.From.Size))
}

func (s Step) each(logFactor float64) float64 {
	if s.ByOne {
		return math.Exp(logFactor / float64(s.To.Size-s.From.Size))
	}
	return math.Exp(logFactor * math.Ln2 / logSpan(s.From, s.To))
}

// Effect is a clause such as "doubling n multiplies the work by 4.0".
func (s Step) Effect(what string) string {
	const unnoticed = 0.02 // less than log n gains at any size that fits in memory
	change := "doubling n"
	if s.ByOne {
		change = "adding 1 to n"
	}
	if factorText(s.Factor()) == factorText(1) {
		return change + " leaves " + what + " the same"
	}
	if math.Abs(s.Factor()-1) < unnoticed {
		return change + " leaves " + what + " about the same"
	}
	return change + " multiplies " + what + " by " + factorText(s.Factor())
}

// Against is the [Step.Effect] beside what a bound allows, in words that suit its verdict:
// "doubling n multiplies the work by 4.0, as n² predicts".
func (s Step) Against(what string, bound Bound, verdict Verdict) string {
	name, measured, predicted := bound.Pretty(), s.Factor(), s.Predicted(bound)
	if bound == (Bound{}) {
		name = "a constant"
	}
	effect, allowed := s.Effect(what), factorText(predicted)
	differs := allowed != factorText(measured)
	switch {
	case verdict == Tight && !differs:
		return fmt.Sprintf("%s, as %s predicts", effect, name)
	case verdict == Tight && math.Abs(math.Log(measured/predicted)) < math.Log(float64(Exact)):
		return fmt.Sprintf("%s, close to the %s that %s predicts", effect, allowed, name)
	case verdict == Tight && measured < predicted:
		return fmt.Sprintf("%s, within the %s that %s allows", effect, allowed, name)
	case verdict == Loose && differs && measured < predicted:
		return fmt.Sprintf("%s, less than the %s that %s allows", effect, allowed, name)
	case verdict == Broken && differs && measured > predicted && bound == Bound{}:
		return effect + ", but a constant would not grow"
	case verdict == Broken && differs && measured > predicted:
		return fmt.Sprintf("%s, but %s allows only %s", effect, name, allowed)
	}
	// The verdict rests on more sizes than this one step shows.
	return fmt.Sprintf("%s, where %s predicts %s; %s", effect, name, allowed, map[Verdict]string{
		Tight:     "that excess is too slight or too irregular to count against the bound",
		Loose:     "over all the sizes it falls further and further below the bound",
		Broken:    "over all the sizes it rises further and further above the bound",
		Undecided: "these sizes cannot tell whether it keeps to the bound",
	}[verdict])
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

// NoProof goes with every verdict that is shown to people.
const NoProof = `A bound "holds" when no size that was measured contradicts it. That is evidence, not a proof: ` +
	"a larger input, or one of another shape, could still break it."
