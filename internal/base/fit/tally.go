package fit

import "fmt"

// Tally names the bounds of a run by their verdicts.
type Tally map[Verdict][]string

// Add records the verdict on a bound.
func (t Tally) Add(name string, verdict Verdict) { t[verdict] = append(t[verdict], name) }

// Holding is the number of bounds that are tight or loose.
func (t Tally) Holding() int { return len(t[Tight]) + len(t[Loose]) }

// String counts the verdicts in one line.
func (t Tally) String() string {
	text := fmt.Sprintf("bounds: %d hold (%d tight, %d loose), %d broken", t.Holding(), len(t[Tight]), len(t[Loose]), len(t[Broken]))
	if len(t[Undecided]) > 0 {
		text += fmt.Sprintf(", %d undecided", len(t[Undecided]))
	}
	return text
}

// Plain is a predicate for a bound, as in "the claim n is broken".
func (v Verdict) Plain() string {
	return map[Verdict]string{
		Tight: "holds at these sizes", Loose: "holds at these sizes, with room to spare", Broken: "is broken", Undecided: "is undecided",
	}[v]
}
