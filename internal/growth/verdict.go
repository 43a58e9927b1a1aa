package growth

import (
	"fmt"
	"slices"
)

// Verdict is what the evidence says of an upper bound.
type Verdict string

const (
	Loose     Verdict = "loose"     // it holds, and is higher than it need be
	Tight     Verdict = "tight"     // it holds
	Undecided Verdict = "undecided" // too few sizes, too slight a rise, or evidence that disagrees
	Broken    Verdict = "broken"    // the work outgrows it
)

// Holds reports whether the verdict is a pass.
func (v Verdict) Holds() bool { return v == Tight || v == Loose }

func (v Verdict) worseThan(other Verdict) bool {
	order := []Verdict{Loose, Tight, Undecided, Broken}
	return slices.Index(order, v) > slices.Index(order, other)
}

// Worse returns the conclusion with the worse verdict, or the first if they have the same.
func Worse(a, b Conclusion) Conclusion {
	if b.Verdict.worseThan(a.Verdict) {
		return b
	}
	return a
}

// Tally names the bounds of a run by their verdicts.
type Tally map[Verdict][]string

// Add records the verdict on a bound.
func (t Tally) Add(name string, verdict Verdict) { t[verdict] = append(t[verdict], name) }

// Holding returns the number of bounds that are tight or loose.
func (t Tally) Holding() int { return len(t[Tight]) + len(t[Loose]) }

// String counts the verdicts in one line.
func (t Tally) String() string {
	text := fmt.Sprintf("bounds: %d hold (%d tight, %d loose), %d broken", t.Holding(), len(t[Tight]), len(t[Loose]), len(t[Broken]))
	if len(t[Undecided]) > 0 {
		text += fmt.Sprintf(", %d undecided", len(t[Undecided]))
	}
	return text
}
