package funcs

import (
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"time"

	"example.com/solvebench/internal/ladder/funcs/harness"
)

// A Counterexample is an input on which two versions differ. It is also the error that ends a check.
type Counterexample struct {
	Args []string `json:"args"` // each a Go literal
	// Before holds the arguments of earlier calls, if the difference shows only after them.
	Before     [][]string `json:"before,omitempty"`
	Difference string     `json:"difference"`
	Versions   [2]string  `json:"versions"` // that differ, the more trusted first
	Outcomes   []Outcome  `json:"outcomes"` // of all versions that reach the input
	Replay     string     `json:"replay"`   // the flag that finds it again

	found        sequence // before shrinking
	exhausted    *version // that ran out of time, stack or memory, if that is the difference
	besideErrors bool     // both versions return an error, and differ in another result
}

func (c *Counterexample) Error() string { return c.Difference }

// An Outcome is what one version did with a counterexample.
type Outcome struct {
	Version string   `json:"version"`
	Results []string `json:"results,omitempty"`
	Args    []string `json:"args_after,omitempty"` // if the call changed them
	Failure string   `json:"failure,omitempty"`    // it panicked, hung or ended the program
	// Overwrote is set if the call changed the result that the call before it returned.
	Overwrote bool `json:"overwrote,omitempty"`
}

// errAgreed says that the versions agreed on a counterexample after all.
var errAgreed = errors.New("the versions agreed")

// counterexample runs a shrunk sequence once more on every version, and returns what they did.
// A version hangs if it gives no answer within patience.
func (c *checker) counterexample(ctx context.Context, pair []*version, found, small sequence, patience time.Duration) error {
	e := c.extentOf(small.last())
	shown := slices.DeleteFunc(slices.Clone(c.versions), func(v *version) bool { return !v.reaches(e) && !slices.Contains(pair, v) })
	workers := freshWorkers(shown)
	defer stopAll(workers)
	runs, err := callAll(ctx, workers, harness.Request{Inputs: small, Literals: true}, always(patience))
	if err != nil {
		return err
	}
	example := &Counterexample{found: found, Replay: fmt.Sprint("--seed ", c.seed)}
	if in := found.last(); in.Mode == harness.Fuzzed && len(found) == 1 {
		example.Replay = "--replay " + replayText(in)
	}
	for i, in := range small {
		described, err := c.describe(ctx, in)
		if err != nil {
			return err
		}
		if example.Args = append([]string{}, described.ArgLiterals...); i < len(small)-1 {
			example.Before = append(example.Before, example.Args)
		}
	}
	for i, v := range shown {
		example.Outcomes = append(example.Outcomes, outcomeOf(v, runs[i]))
	}

	i, k := slices.Index(shown, pair[0]), slices.Index(shown, pair[1])
	if answered := slices.IndexFunc(runs, func(r run) bool { return r.failure == nil }); answered < 0 {
		return noVerdict(fmt.Sprintf("No version gives an answer for %s: %s %s. If that is no valid input, say which are. %s",
			shorten(argumentList(example.Args)), pair[0].name, runs[i].failure.what, c.advice()))
	} else if runs[i].failure != nil && runs[k].failure != nil {
		k = answered
	}
	example.Versions = [2]string{shown[min(i, k)].name, shown[max(i, k)].name}
	for _, at := range []int{i, k} {
		if runs[at].failure != nil {
			if example.Difference = shown[at].name + " " + runs[at].failure.what; runs[at].failure.exhausted {
				example.exhausted = shown[at]
			}
			return example
		}
	}
	isError := func(reply harness.Reply) bool { return reply.Refused && !reply.Panicked }
	example.besideErrors = isError(runs[i].last()) && isError(runs[k].last())
	comparison, err := c.compare(ctx, shown[min(i, k)], small.last(), runs[min(i, k)].last(), runs[max(i, k)].last())
	if example.Difference = comparison.Difference; err != nil {
		return err
	} else if example.Difference == "" {
		return errAgreed
	}
	return example
}

// outcomeOf words what a version did with the last input of a run.
func outcomeOf(v *version, r run) Outcome {
	if r.failure != nil {
		return Outcome{Version: v.name, Failure: r.failure.what}
	}
	reply := r.last()
	o := Outcome{Version: v.name, Results: reply.ResultLiterals, Overwrote: reply.Overwrote}
	if reply.Panicked {
		o.Failure = "panics: " + reply.Panic
	}
	if reply.Changed {
		o.Args = reply.ArgLiterals
	}
	return o
}

// replayText returns the value of --replay for an input that the fuzzer found. The fuzzer takes no
// seed, so the text holds the input itself.
func replayText(in harness.Input) string { return fmt.Sprintf("%d:%d:%x", in.Size, in.Bits, in.Tape) }

// parseReplay is the reverse of replayText.
func parseReplay(text string) (in harness.Input, err error) {
	in.Mode = harness.Fuzzed
	tape := ""
	if n, _ := fmt.Sscanf(text, "%d:%d:%s", &in.Size, &in.Bits, &tape); n >= 2 {
		in.Tape, err = hex.DecodeString(tape)
	}
	if err != nil || in.Size < 0 || in.Bits < 1 || in.Bits > 64 || replayText(in) != text {
		return in, fmt.Errorf("--replay: %q is not as an earlier run printed it", text)
	}
	return in, nil
}
