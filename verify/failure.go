package verify

import (
	"fmt"
	"slices"
	"strings"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/proc"
	"example.com/solvebench/internal/gamekit"
	"example.com/solvebench/internal/problem/input"
	"example.com/solvebench/internal/problem/perfect"
)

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
	shown := input.Counterexample{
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

// explain adds to a failure, if there is one, what a person needs to believe and repeat it.
func (c checker) explain(failure *Failure) *Failure {
	if failure == nil || c.undiagnosed {
		return failure
	}
	failure.nameSetting()
	failure.game, failure.Replay = c.game, c.replay(failure)
	if len(c.options.Cases) == 0 && failure.Kind != Refusal && !gamekit.HasOwnValidate(c.game) {
		failure.Hint = "the checks build and shrink inputs themselves. If this one breaks a promise that the generator keeps, " +
			"such as a sorted row, write the game a Validate that refuses it"
	}
	if failure.Want != nil {
		failure.Line = perfect.Narrate(c.ctx, c.game, failure.Input)
	}
	return failure
}

// replay returns a command that shows the failure again. It gives the inputs themselves where
// that is enough and they fit on a command line.
func (c checker) replay(failure *Failure) string {
	const longest = 20_000
	if !slices.ContainsFunc(slices.Concat(c.game.Solvers, c.game.Faults), func(s impl.Solver) bool { return s.Name == failure.Solver }) {
		return ""
	}
	command := fmt.Sprintf("%s verify %s --impl %s", proc.ProgramName(), c.game.Name, failure.Solver)
	var inputs strings.Builder
	for _, in := range append(slices.Clone(failure.Before), failure.Input) {
		fmt.Fprintf(&inputs, " --input '%s'", input.Format(c.game, in[:min(len(in), longest)]))
	}
	givenCases := len(c.options.Cases) > 0
	switch {
	case failure.Kind == WrongCase, givenCases && inputs.Len() > longest:
		return "" // only the caller knows where the cases came from
	case givenCases || inputs.Len() <= longest && failure.setting.isPlain() && failure.Kind != BrokenLaw && failure.Kind != Inconsistent:
		return command + inputs.String()
	}
	effort := map[Effort]string{Quick: " --quick", Deep: " --deep"}[c.options.Effort]
	return fmt.Sprintf("%s --seed %d%s", command, c.options.Seed, effort)
}
