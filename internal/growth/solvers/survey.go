// Package solvers gathers evidence of growth from the solvers of a game, and tests the bounds that
// they declare on their states and their memory.
//
// [Run] chooses sizes by the solver's estimate of its cost, so that every machine runs the same ones
// (inputs.go). At each it counts the states and weighs the memory (footprint.go), and package growth
// gives the verdicts. The forecast of the largest size in a second (reach.go) alone uses the clock.
// A [Gauge] gives the same verdicts to a caller that measures many solvers, and other inputs too.
package solvers

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/bigo"
	"example.com/solvebench/internal/growth"
	"example.com/solvebench/internal/problem/budget"
)

// Options are the settings of [Run].
type Options struct {
	// Limits chooses the sizes, by the solver's estimate of one call.
	Limits budget.Budget
	// Claim, if set, takes the place of the declared bound on states, and only states are measured.
	Claim *Claim
	// TimeReach times calls at the largest size within a second, which takes up to a few seconds.
	TimeReach bool
	// Progress, if set, is called before each size.
	Progress func(done, total int, doing string)
}

// Survey is what one solver showed.
type Survey struct {
	Impl    string   `json:"impl"`
	States  Check    `json:"states"`
	Memory  *Check   `json:"memory,omitempty"`
	Reach   []Reach  `json:"reach,omitempty"`
	Samples []Sample `json:"samples"`
}

// Sample is one size. Only Seconds and Bytes can differ between runs.
type Sample struct {
	Size    int64   `json:"size"`
	Input   string  `json:"input"`
	Kind    Kind    `json:"kind"`
	States  int64   `json:"states,omitempty"`
	Bytes   int64   `json:"peak_bytes,omitempty"`
	Depth   int64   `json:"depth,omitempty"`
	Seconds float64 `json:"seconds"`
}

// Check is a bound held against the samples.
type Check struct {
	Bound   string         `json:"bound"` // empty if the solver declares none
	Verdict growth.Verdict `json:"verdict"`
	Fit     *Fit           `json:"fit,omitempty"` // nil if there are too few sizes
	// Findings are the conclusions, as sentences.
	Findings []string `json:"findings"`

	class growth.Class
	bound bigo.Bound // in the game's own size
	add   string     // see [growth.Conclusion]
}

// Fit is a [growth.Class] as JSON gives it.
type Fit struct {
	Best     Curve `json:"best"`
	RunnerUp Curve `json:"runner_up"`
	Decided  bool  `json:"decided"`
}

// Curve is a bound, with the family that it belongs to.
type Curve struct {
	Bound  string  `json:"bound"`
	Class  string  `json:"class"`
	K      float64 `json:"k,omitempty"`
	C      float64 `json:"c,omitempty"`
	Misfit float64 `json:"misfit"`
}

func curveOf(bound bigo.Bound, misfit float64) Curve {
	c := Curve{Bound: bound.String(), Class: "constant", Misfit: misfit}
	switch {
	case bound.Factorials+bound.Towers > 0:
		c.Class = "faster-than-exponential"
	case bound.Explosive():
		if c.Class, c.C = "exponential", math.Round(100*math.Exp(bound.Rate))/100; c.Bound == "n*2^n" {
			c.Class = c.Bound
		}
	case bound != bigo.Bound{}:
		c.Class, c.K = "polynomial", bound.Power
	}
	return c
}

func newCheck(c growth.Conclusion, bound *bigo.Bound) Check {
	check := Check{Verdict: cmp.Or(c.Verdict, growth.Undecided), Findings: []string{c.Growth}, class: c.Class, add: c.Add}
	if bound != nil {
		check.Bound, check.bound, check.Findings = bound.String(), *bound, append(check.Findings, c.Reason)
	}
	if c.Measure != "" {
		check.Fit = &Fit{curveOf(c.Class.Bound, c.Class.Misfit), curveOf(c.Class.Above, c.Class.AboveMisfit), c.Class.Decided}
	}
	return check
}

// Run surveys a solver. It weighs the process's heap, so nothing else may run meanwhile.
func Run(ctx context.Context, game impl.Game, solver impl.Solver, options Options) (Survey, error) {
	bounds, err := boundsOf(solver)
	if err != nil {
		return Survey{}, err
	}
	s := Survey{Impl: solver.Name, Samples: []Sample{}}
	sizes := sizesFor(game, solver, options.Limits)
	for i, size := range sizes {
		if options.Progress != nil {
			options.Progress(i, len(sizes), fmt.Sprintf("%s %s, size %d", game.Name, solver.Name, size))
		}
		sample, err := takeSample(ctx, game, solver, size, options.Claim == nil)
		if err != nil {
			return Survey{}, fmt.Errorf("%s at size %d: %w", solver.Name, size, err)
		}
		s.Samples = append(s.Samples, sample)
	}
	if options.Claim != nil {
		return s, s.testClaim(ctx, game, solver, options.Claim)
	}
	s.States, s.Memory = checkStates(s.Samples, bounds.states), new(checkMemory(s.Samples, bounds.space))
	if s.States.Fit != nil {
		s.Reach, err = newForecast(game, solver, bounds, s).reaches(ctx, options)
	}
	return s, err
}

func (s *Survey) testClaim(ctx context.Context, game impl.Game, solver impl.Solver, claim *Claim) error {
	worst := testStates(s.Samples, &claim.Bound)
	s.States = newCheck(worst, &claim.Bound)
	if s.States.Bound = claim.Formula.String(); len(s.Samples) == 0 {
		return nil
	}
	for _, sweep := range claim.Sweeps(game, s.Samples[len(s.Samples)-1].Size) {
		c, err := sweep.Test(game, func(in impl.Input) (int64, error) { return countStates(ctx, solver, in) })
		if err != nil {
			return fmt.Errorf("%s with %s: %w", solver.Name, sweep.Fixed, err)
		}
		worst = growth.Worse(worst, c)
		s.States.Verdict, s.States.Findings = worst.Verdict, append(s.States.Findings, c.Reason)
	}
	return nil
}

// bounds are nil where the solver declares none.
type bounds struct{ time, states, space *bigo.Bound }

func boundsOf(solver impl.Solver) (b bounds, err error) {
	parse := func(text string) *bigo.Bound {
		bound, failure := bigo.Parse(text)
		if text == "" {
			return nil
		} else if failure != nil {
			err = fmt.Errorf("%s: %w", solver.Name, failure)
		}
		return &bound
	}
	// A state takes at least a step, so a bound on time is one on states too.
	b = bounds{parse(solver.Time), parse(cmp.Or(solver.States, solver.Time)), parse(solver.Space)}
	return b, err
}

// perState returns the steps that each state takes, or a constant if the solver does not say.
func (b bounds) perState() bigo.Bound {
	if b.time == nil {
		return bigo.Bound{}
	}
	return b.time.Over(*b.states)
}

// takeSample times one call on the worst input of a size, and measures its memory if weigh is set.
func takeSample(ctx context.Context, game impl.Game, solver impl.Solver, size int64, weigh bool) (Sample, error) {
	sample, in, err := worstInput(ctx, game, solver, size)
	if err == nil {
		err = sample.time(ctx, solver, in)
	}
	if err != nil || !weigh {
		return sample, err
	}
	used, err := Measure(ctx, solver, in)
	sample.Bytes, sample.Depth = used.Bytes, used.Depth
	return sample, err
}

// time sets the states and the seconds from one plain call.
func (s *Sample) time(ctx context.Context, solver impl.Solver, in impl.Input) (err error) {
	if err := ctx.Err(); err != nil { // a small call never looks at its context
		return err
	}
	start := time.Now()
	s.States, err = countStates(ctx, solver, in)
	s.Seconds = time.Since(start).Seconds()
	return err
}

func checkStates(samples []Sample, bound *bigo.Bound) Check {
	return newCheck(testStates(samples, bound), bound)
}

// testStates holds the states against a bound. It names their growth by
// the sizes whose worst input is known, if there are such. An input that is merely hard
// may need far fewer states, so it can show that a bound is broken, but not that it is loose.
func testStates(samples []Sample, bound *bigo.Bound) growth.Conclusion {
	var all, worst growth.Evidence
	for _, s := range samples {
		if all.Points = append(all.Points, growth.Point{Size: s.Size, Steps: float64(s.States)}); s.Kind == Worst {
			worst.Points = slices.Clone(all.Points)
		}
	}
	ofAll, ofWorst := growth.Analyse(all, bound), growth.Analyse(worst, bound)
	if ofWorst.Measure == "" {
		return ofAll
	}
	c := growth.Worse(ofAll, ofWorst)
	c.Class, c.Growth = ofWorst.Class, ofWorst.Growth
	return c
}

// heapNoise is the bytes that the runtime's own bookkeeping can add.
const heapNoise = 4 << 10

// checkMemory judges the bytes where they are enough to rise above noise. Where they never are,
// there is nothing but the stack, and its depth is exact.
func checkMemory(samples []Sample, bound *bigo.Bound) Check {
	bytes, depths := growth.Evidence{Subject: "the memory"}, growth.Evidence{Subject: "the depth of recursion"}
	var last Sample
	for _, last = range samples {
		depths.Points = append(depths.Points, growth.Point{Size: last.Size, Steps: float64(last.Depth)})
		if bytes.Points = append(bytes.Points, growth.Point{Size: last.Size, Bytes: float64(last.Bytes)}); last.Bytes < heapNoise {
			bytes.Points = nil
		}
	}
	byBytes, byDepth := growth.Analyse(bytes, bound), growth.Analyse(depths, bound)
	// A heap that is only starting to show must not pass for none.
	if byBytes.Measure != "" || last.Bytes >= 4*heapNoise || last.Bytes >= heapNoise/4 && byDepth.Verdict == growth.Loose {
		return newCheck(byBytes, bound)
	}
	return newCheck(byDepth, bound)
}

// GameSurvey is the surveys of some solvers of one game.
type GameSurvey struct {
	Game    string   `json:"game"`
	Solvers []Survey `json:"solvers"`
}

// RunGame surveys each of the solvers, and records the verdict on each bound in tally.
func RunGame(ctx context.Context, game impl.Game, solvers []impl.Solver, options Options, tally growth.Tally) (GameSurvey, error) {
	all, progress := GameSurvey{Game: game.Name}, options.Progress
	for i, solver := range solvers {
		if progress != nil {
			options.Progress = func(done, total int, doing string) { progress(i*total+done, len(solvers)*total, doing) }
		}
		s, err := Run(ctx, game, solver, options)
		if err != nil {
			return GameSurvey{}, err
		}
		if s.States.Bound != "" {
			tally.Add(fmt.Sprintf("%s %s (states %s)", game.Name, s.Impl, s.States.Bound), s.States.Verdict)
		}
		if s.Memory != nil && s.Memory.Bound != "" {
			tally.Add(fmt.Sprintf("%s %s (memory %s)", game.Name, s.Impl, s.Memory.Bound), s.Memory.Verdict)
		}
		all.Solvers = append(all.Solvers, s)
	}
	return all, nil
}
