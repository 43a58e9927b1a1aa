package input

import (
	"fmt"
	"slices"
	"strings"

	"example.com/solvebench/impl"
)

// Counterexample is what is known of a failure. Only Game and Input are required.
type Counterexample struct {
	Game   impl.Game
	Before []impl.Input // the calls that must come first
	Input  impl.Input

	Got, Want *impl.Result
	Witness   string // who gave Want
	Cause     error
	BestPlay  []string
}

// Fact is one labelled line of a description.
type Fact struct{ Label, Text string }

// The labels of the facts, in the order in which they are shown.
const (
	AfterLabel    = "after"
	InputLabel    = "input"
	GotLabel      = "got"
	WantLabel     = "want"
	CauseLabel    = "cause"
	BestPlayLabel = "best play"
)

// Facts describes the counterexample in full, leaving out what is not known.
func (c Counterexample) Facts() []Fact {
	var facts []Fact
	for _, in := range c.Before {
		facts = append(facts, Fact{AfterLabel, Brief(c.Game, in)})
	}
	facts = append(facts, Fact{InputLabel, Brief(c.Game, c.Input)})
	if c.Got != nil {
		facts = append(facts, Fact{GotLabel, c.outcome(c.Got)})
	}
	if c.Want != nil && c.Witness != "" {
		facts = append(facts, Fact{WantLabel, c.outcome(c.Want) + ", by " + c.Witness})
	} else if c.Want != nil {
		facts = append(facts, Fact{WantLabel, c.outcome(c.Want)})
	}
	if c.Cause != nil {
		facts = append(facts, Fact{CauseLabel, c.Cause.Error()})
	}
	if len(c.BestPlay) > 0 {
		facts = append(facts, Fact{BestPlayLabel, strings.Join(c.BestPlay, "; ")})
	}
	return facts
}

// Calls lists the inputs that show the failure, as in "2 2, then 2 3".
func (c Counterexample) Calls() string {
	return c.joinCalls(func(in impl.Input) string { return Brief(c.Game, in) })
}

// Summary fits in a sentence or a table's cell, as in "on (1, 2): got true, want false".
func (c Counterexample) Summary() string {
	calls := "on " + c.joinCalls(func(in impl.Input) string {
		if len(c.Game.Params) == 1 {
			return Brief(c.Game, in)
		}
		return "(" + strings.ReplaceAll(Brief(c.Game, in), " ", ", ") + ")"
	})
	switch {
	case c.Got != nil && c.Want != nil:
		return fmt.Sprintf("%s: got %s, want %s", calls, c.outcome(c.Got), c.outcome(c.Want))
	case c.Cause != nil:
		return fmt.Sprintf("%s: %v", calls, c.Cause)
	}
	return calls
}

func (c Counterexample) joinCalls(show func(impl.Input) string) string {
	var calls []string
	for _, in := range append(slices.Clone(c.Before), c.Input) {
		calls = append(calls, show(in))
	}
	return strings.Join(calls, ", then ")
}

func (c Counterexample) outcome(result *impl.Result) string {
	return Outcome(c.Game, c.Input, *result)
}
