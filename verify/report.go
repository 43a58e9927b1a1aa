package verify

import (
	"fmt"
	"strings"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/problem/counterexample"
)

// Report is what a run covered and found.
type Report struct {
	Layers []Layer
	Reach  Reach
	// Answers counts the answers to random inputs. If one is rare, those inputs test little.
	Answers map[impl.Answer]int
	// Unchecked holds the indexes of the [Options.Cases] that the solver refused, or that nothing
	// could judge.
	Unchecked []int
	// Judged counts the results that were held against one known in another way. If it is zero,
	// passing shows only that the solver is consistent and keeps the game's laws.
	Judged int
	// Notes say what was skipped because the game leaves a part out.
	Notes []string

	// Failure is the first fault found in the solver, if any.
	Failure *Failure
	// PeerFailure is a fault in another solver, which showed when it was asked to cross-check.
	PeerFailure *Failure
}

// Cases is the number of checks made in all layers.
func (r Report) Cases() int {
	cases := 0
	for _, layer := range r.Layers {
		cases += layer.Cases
	}
	return cases
}

// Reach is how far the checks went, in terms of [impl.Game.Size]. An input that the solver settles by a
// shortcut, for far less than the hard input of the same size would cost, does not count.
type Reach struct {
	Enumerated   impl.Limits // the range of the exhaustive layer
	Exhaustive   int64       // up to this size, all of that range that the method applies to was checked
	CrossChecked int64       // the largest input judged by the minimax, a second method or another solver
	Threaded     int64       // the largest that was judged so on more than one thread
	Laws         int64       // the largest input held to a law
}

// Layer is one kind of check.
type Layer struct {
	// Name is "examples", "exhaustive", "properties", "fuzz corpus", "hard inputs", "conduct",
	// "large inputs" or "thresholds". With an [Options.TimeBudget], "edges" and "sample" take the
	// place of the last two. For [Options.Cases] it is "cases".
	Name     string
	Cases    int    // checked, up to and including a failure
	Skipped  int    // too costly for the solver, or for anything that could judge it
	Coverage string // for people: what the cases were, where the counts do not tell
	Failure  *Failure
}

// Kind is the way in which a solver failed.
type Kind string

const (
	WrongAnswer  Kind = "wrong answer"
	BrokenLaw    Kind = "broken law"
	Crash        Kind = "crash" // a panic or an error
	Hang         Kind = "hang"  // or an error that wraps context.DeadlineExceeded
	ChangedInput Kind = "changed input"
	KeptState    Kind = "kept state"   // it fails only after other calls
	Inconsistent Kind = "inconsistent" // the same input gave different results
	Refusal      Kind = "refusal"      // of an input within the solver's reach
	WrongCase    Kind = "wrong case"   // the evidence backs the solver against a given case
)

// Failure is a fault, on the smallest input found to show it.
type Failure struct {
	Kind   Kind
	Solver string
	Input  impl.Input
	// Before holds the calls that must come first, after a Reset, for KeptState.
	Before []impl.Input

	// Got and Want are nil where there is no such result. Witness names who gave Want.
	Got, Want *impl.Result
	Witness   string
	// Err is the solver's own error, or says what else went wrong.
	Err error

	// Hint, if set, names a cause that lies outside the solver.
	Hint string

	Line   []string // one game of best play, if the input is within the minimax's reach
	Replay string   // a command that shows the failure again, for a solver of the game's own

	game       impl.Game
	priorCalls int
	setting    setting
}

// Error describes the failure over several lines.
func (f *Failure) Error() string {
	const indent = "             "
	var out strings.Builder
	fmt.Fprintf(&out, "%s: %s\n", strings.TrimSpace(f.game.Name+" "+f.Solver), f.Kind)
	shown := counterexample.Counterexample{
		Game: f.game, Before: f.Before, Input: f.Input, Got: f.Got, Want: f.Want, Witness: f.Witness, Cause: f.Err, BestPlay: f.Line,
	}
	for _, fact := range shown.Facts() {
		out.WriteString(display.Hang(fmt.Sprintf("%-*s", len(indent), "  "+fact.Label+":"), indent, fact.Text))
	}
	if f.Hint != "" {
		out.WriteString(display.Hang("  hint:      ", indent, f.Hint))
	}
	if f.Replay != "" {
		fmt.Fprintf(&out, "  replay:    %s\n", f.Replay)
	}
	return strings.TrimSuffix(out.String(), "\n")
}

// Unwrap returns Err.
func (f *Failure) Unwrap() error { return f.Err }
