package funcs

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"example.com/solvebench/internal/ladder/funcs/harness"
)

const (
	// longPatience is the least time after which a call counts as a hang.
	longPatience = 3 * time.Second
	// A batch of inputs ends after the time of this many slow calls.
	batchCalls = 8
)

// A checker finds out whether versions agree.
type checker struct {
	versions  []*version // the most trusted first
	helper    *worker    // of the working tree; it describes inputs and asks --equal
	traits    harness.Traits
	generated bool // the inputs come from --gen
	hasEqual  bool
	constants harness.Constants
	seed      int64
	slowCall  time.Duration // a version drops out at an extent where a call takes this long

	inputs       map[uint64]bool // the digests of all inputs compared, and whether each was accepted
	results      map[uint64]bool // the digests of the first few distinct outcomes of accepted inputs
	accepted     []harness.Input // some of the latest
	notes        map[string]bool
	fuzzed       int // inputs that the fuzzer tried
	smallestSize int // that the generator manages
}

// A noVerdict ends a check that cannot say whether the versions agree.
type noVerdict string

func (n noVerdict) Error() string { return string(n) }

const unsteadyGenerator = noVerdict("The generator gave different inputs for one seed. It must draw only from r, " +
	"must not depend on the order of a map, and must return new values each time.")

// batchTime returns for how long one batch of inputs may run.
func (c *checker) batchTime() time.Duration { return batchCalls * c.slowCall }

// extentOf returns how large an input is.
func (c *checker) extentOf(in harness.Input) extent {
	if in.Args != nil {
		return measure(in.Args)
	}
	e := extent{in.Size, min(in.Bits, c.traits.IntBits), in.Only > 0}
	if c.generated {
		e.bits = 0
	} else if c.traits.Depth == 0 {
		e.size = 0
	}
	return e
}

// reaching returns the versions that have not dropped out at e.
func (c *checker) reaching(e extent) []*version {
	return slices.DeleteFunc(slices.Clone(c.versions), func(v *version) bool { return !v.reaches(e) })
}

// check compares the versions on inputs of one extent, for as long as batchTime allows. It returns
// the replies of the most trusted version. A difference is an error of type *Counterexample.
func (c *checker) check(ctx context.Context, inputs []harness.Input) (replies []harness.Reply, err error) {
	e := c.extentOf(inputs[0])
	inputs = append(slices.Clip(inputs), inputs[0]) // to see that a version repeats its result
	for active := c.reaching(e); len(active) >= 2; active = c.reaching(e) {
		var workers []*worker
		var histories [][]harness.Input
		for _, v := range active {
			if v.worker.process == nil {
				v.worker.history = nil
			}
			workers, histories = append(workers, v.worker), append(histories, v.worker.history)
		}
		patience := func(i int) time.Duration { return active[i].patience(c.batchTime()) }
		runs, err := callAll(ctx, workers, harness.Request{Inputs: inputs, Limit: c.batchTime()}, patience)
		if err != nil {
			return nil, err
		}
		done := len(slices.MinFunc(runs, func(a, b run) int { return len(a.replies) - len(b.replies) }).replies)
		for i := range done {
			before := func(k int) []harness.Input { return slices.Concat(histories[k], inputs[:i]) }
			if err := c.compareCall(ctx, active, runs, i, inputs[i], before); err != nil {
				return nil, err
			}
		}
		for k, v := range active {
			v.noteSpeed(e, inputs[:done], runs[k].replies, c.slowCall)
		}
		if done == len(inputs) {
			return runs[0].replies, c.checkRepeat(ctx, active[0], runs[0], inputs[0])
		}
		for k, r := range runs {
			if at := len(r.replies); r.failure != nil && active[k].reaches(e) {
				err = c.explainFailure(ctx, active[k], active, slices.Concat(histories[k], inputs[:at]), inputs[at], r.failure)
			}
			if err != nil {
				return nil, err
			}
		}
		if replies = runs[0].replies[:done]; len(c.reaching(e)) == len(active) {
			break
		}
	}
	return replies, nil
}

// compareCall compares the outcomes of one input, which is the ith of each run.
func (c *checker) compareCall(ctx context.Context, active []*version, runs []run, i int, in harness.Input,
	before func(version int) []harness.Input) error {
	want := runs[0].replies[i]
	for k := 1; k < len(active); k++ {
		pair := []*version{active[0], active[k]}
		if want.Digest != runs[k].replies[i].Digest {
			if err := c.checkSameArguments(ctx, pair, in); err != nil {
				return err
			}
		}
		comparison, err := c.compare(ctx, active[0], in, want, runs[k].replies[i])
		if err != nil {
			return err
		}
		if comparison.Difference != "" {
			return c.explainDifference(ctx, pair, in, before(k), before(0))
		}
		for _, note := range comparison.Notes {
			c.notes[fmt.Sprintf("%s and %s differ in %s, which does not count.", active[0].name, active[k].name, note)] = true
		}
	}
	c.inputs[want.Digest] = !want.Refused
	if !want.Refused && len(c.results) < fewResults {
		var changed []byte
		if want.Changed {
			changed = want.Args
		}
		c.results[harness.Digest(want.Results, changed)] = true
	}
	if !want.Refused && (len(c.accepted) < timedInputs || len(c.inputs)%64 == 0) {
		c.accepted = append(c.accepted[max(0, len(c.accepted)+1-timedInputs):], in)
	}
	return nil
}

// identical reports whether two calls did exactly the same.
func identical(a, b harness.Reply) bool {
	return a.Panicked == b.Panicked && a.Panic == b.Panic && a.Overwrote == b.Overwrote &&
		bytes.Equal(a.Results, b.Results) && bytes.Equal(a.Args, b.Args)
}

// compare compares a reply of the trusted version with another for the same input.
func (c *checker) compare(ctx context.Context, trusted *version, in harness.Input,
	want, got harness.Reply) (harness.Comparison, error) {
	if identical(want, got) {
		return harness.Comparison{}, nil
	}
	var equal func(a, b harness.Outcome) harness.Judgement
	if c.hasEqual && !want.Panicked && !got.Panicked {
		reply, err := c.helper.askOne(ctx, harness.Request{Op: harness.OpJudge, Pair: [2]harness.Reply{want, got}}, longPatience)
		if failed, ok := errors.AsType[*failure](err); ok {
			err = errors.New("the function of --equal " + failed.what)
		}
		if err != nil {
			return harness.Comparison{}, err
		}
		equal = func(a, b harness.Outcome) harness.Judgement { return reply.Judgement }
	}
	outcome := want.Outcome()
	comparison := harness.Compare(outcome, got.Outcome(), equal)
	if comparison.Difference == "" || want.Panicked || !harness.HasFloats(outcome) {
		return comparison, nil
	}
	request := harness.Request{Inputs: []harness.Input{in}, Slack: true}
	slack, err := trusted.spare.askOne(ctx, request, longPatience)
	if _, failed := errors.AsType[*failure](err); failed || err == nil && !harness.Same(outcome.Results, slack.Outcome().Results) {
		return comparison, nil
	}
	if err != nil {
		return comparison, err
	}
	slack.Overwrote = want.Overwrote
	return harness.Compare(slack.Outcome(), got.Outcome(), equal), nil
}

// checkSameArguments makes sure that two versions get the same arguments from an input. Their
// digests also differ where a struct has gained a field, or a type has another name.
func (c *checker) checkSameArguments(ctx context.Context, pair []*version, in harness.Input) error {
	var args []*harness.Value
	for _, v := range pair {
		reply, err := v.spare.askOne(ctx, harness.Request{Op: harness.OpDescribe, Inputs: []harness.Input{in}}, time.Minute)
		if err != nil {
			return err
		}
		args = append(args, harness.Decode(reply.Args))
	}
	switch {
	case harness.Same(args[0], args[1]):
		return nil
	case c.generated:
		return unsteadyGenerator
	}
	return noVerdict("The types of the arguments have different fields for " + pair[0].name + " and " + pair[1].name +
		", so the two cannot draw the same inputs. " + c.advice())
}

// advice says how to get valid inputs with --gen.
func (c *checker) advice() string { return c.versions[len(c.versions)-1].pkg.GeneratorAdvice() }

// checkRepeat compares the first and the last reply of a run, which are for the same input.
func (c *checker) checkRepeat(ctx context.Context, v *version, r run, in harness.Input) error {
	first, again := r.replies[0], r.last()
	again.Overwrote = first.Overwrote
	if first.Digest != again.Digest {
		return unsteadyGenerator
	}
	comparison, err := c.compare(ctx, v, in, first, again)
	if err != nil || comparison.Difference == "" {
		return err
	}
	return c.unrepeatable(ctx, v.name+" does not repeat its own result", in)
}

// unrepeatable ends the check with a finding on an input that did not show again.
func (c *checker) unrepeatable(ctx context.Context, finding string, in harness.Input) error {
	args, err := c.describe(ctx, in)
	if err != nil {
		return err
	}
	return noVerdict(fmt.Sprintf("%s on %s. If the order of a result is free, as after a range over a map, say what counts as "+
		"the same with --equal. Otherwise look for a clock, random numbers, a data race or state that outlasts a call.",
		finding, shorten(argumentList(args.ArgLiterals))))
}

// describe returns the arguments that an input stands for.
func (c *checker) describe(ctx context.Context, in harness.Input) (harness.Reply, error) {
	reply, err := c.helper.askOne(ctx, harness.Request{Op: harness.OpDescribe, Inputs: []harness.Input{in}}, 4*longPatience)
	if failed, ok := errors.AsType[*failure](err); ok {
		err = fmt.Errorf("drawing an input of size %d %s", in.Size, failed.what)
	}
	return reply, err
}
