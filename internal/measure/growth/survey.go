package growth

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/fit"
	"example.com/solvebench/internal/measure/footprint"
	"example.com/solvebench/internal/problem/budget"
)

// Options are the settings of [Run].
type Options struct {
	// Limits chooses the sizes, by the solver's estimate of one call. See [DefaultLimits].
	Limits budget.Budget
	// Claim, if set, takes the place of the declared bound on states, and only states are measured.
	Claim string
	// TimeReach times calls at the largest size within a second, which takes up to a few seconds.
	TimeReach bool
	// Progress, if set, is called before each size.
	Progress func(done, total int, doing string)
}

// DefaultLimits gives most solvers a survey of about a second.
func DefaultLimits() budget.Budget { return budget.Of(time.Second) }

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
	Size    int64          `json:"size"`
	Input   string         `json:"input"`
	Kind    footprint.Kind `json:"kind"`
	States  int64          `json:"states,omitempty"`
	Bytes   int64          `json:"peak_bytes,omitempty"`
	Depth   int64          `json:"depth,omitempty"`
	Seconds float64        `json:"seconds"`
}

// Check is a bound held against a series.
type Check struct {
	Bound   string      `json:"bound"` // empty if the solver declares none
	Verdict fit.Verdict `json:"verdict"`
	Fit     *fit.Fit    `json:"fit,omitempty"` // nil if there are too few sizes

	points  []fit.Point
	byDepth bool // for memory: the points are depths of recursion, not bytes
}

// Run surveys a solver. It weighs the process's heap, so nothing else may run meanwhile.
func Run(ctx context.Context, game impl.Game, solver impl.Solver, options Options) (Survey, error) {
	bounds, err := boundsOf(solver, options.Claim)
	if err != nil {
		return Survey{}, err
	}
	s := Survey{Impl: solver.Name, Samples: []Sample{}}
	sizes := sizesFor(game, solver, options.Limits)
	for i, size := range sizes {
		if options.Progress != nil {
			options.Progress(i, len(sizes), fmt.Sprintf("%s %s, size %d", game.Name, solver.Name, size))
		}
		sample, err := takeSample(ctx, game, solver, size, options)
		if err != nil {
			return Survey{}, fmt.Errorf("%s at size %d: %w", solver.Name, size, err)
		}
		s.Samples = append(s.Samples, sample)
	}
	s.States = check(statesOf(s.Samples), bounds.states, fit.Exact)
	if options.Claim != "" {
		return s, nil
	}
	s.Memory = new(checkMemory(s.Samples, bounds.space))
	if s.States.Fit != nil {
		s.Reach, err = newForecast(game, solver, bounds, s).reaches(ctx, options)
	}
	return s, err
}

// bounds are nil where the solver declares none.
type bounds struct{ time, states, space *fit.Bound }

// boundsOf reads only the claim if there is one.
func boundsOf(solver impl.Solver, claim string) (b bounds, err error) {
	texts := []string{solver.Time, solver.States, solver.Space}
	if claim != "" {
		texts = []string{"", claim, ""}
	}
	for i, bound := range []**fit.Bound{&b.time, &b.states, &b.space} {
		if texts[i] == "" {
			continue
		}
		parsed, err := fit.ParseBound(texts[i])
		if err != nil {
			return b, fmt.Errorf("%s: %w", solver.Name, err)
		}
		*bound = &parsed
	}
	// A state takes at least a step, so a bound on time is one on states too.
	b.states = cmp.Or(b.states, b.time)
	return b, nil
}

// perState is the steps that each state takes, or a constant if the solver does not say.
func (b bounds) perState() fit.Bound {
	if b.time == nil {
		return fit.Bound{}
	}
	return b.time.Over(*b.states)
}

func takeSample(ctx context.Context, game impl.Game, solver impl.Solver, size int64, options Options) (Sample, error) {
	choice, _, err := footprint.WorstInput(ctx, game, solver, size)
	if err != nil {
		return Sample{}, err
	}
	sample, err := timeCall(ctx, solver, size, choice)
	if err != nil || options.Claim != "" {
		return sample, err
	}
	used, err := footprint.Measure(ctx, solver, choice.Input)
	sample.Bytes, sample.Depth = used.Bytes, used.Depth
	return sample, err
}

func timeCall(ctx context.Context, solver impl.Solver, size int64, choice footprint.Choice) (Sample, error) {
	if err := ctx.Err(); err != nil { // a small call never looks
		return Sample{}, err
	}
	start := time.Now()
	states, err := footprint.States(ctx, solver, choice.Input)
	return Sample{Size: size, Input: choice.ID, Kind: choice.Kind, States: states, Seconds: time.Since(start).Seconds()}, err
}

func check(points []fit.Point, bound *fit.Bound, slack fit.Slack) Check {
	c := Check{Verdict: fit.Undecided, points: points}
	if bound != nil {
		c.Bound, c.Verdict = bound.String(), fit.Judge(points, *bound, slack)
	}
	if fit, ok := fit.FitSeries(points); ok {
		c.Fit = &fit
	}
	return c
}

// statesOf leaves out what was not counted.
func statesOf(samples []Sample) []fit.Point {
	var points []fit.Point
	scanned := false
	for _, s := range samples {
		scanned = scanned || s.Kind == footprint.Worst
		if s.States > 0 {
			points = append(points, fit.Point{Size: s.Size, Count: float64(s.States), AtLeast: scanned && s.Kind == footprint.Hard})
		}
	}
	return points
}

// noiseBytes is what the runtime's own bookkeeping can add to a measurement.
const noiseBytes = 4 << 10

// checkMemory judges the bytes where they are enough to rise above noise. Where they never are,
// there is nothing but the stack, and its depth is exact.
func checkMemory(samples []Sample, bound *fit.Bound) Check {
	var bytes, depths []fit.Point
	for _, s := range samples {
		depths = append(depths, fit.Point{Size: s.Size, Count: float64(s.Depth)})
		if bytes = append(bytes, fit.Point{Size: s.Size, Count: float64(s.Bytes)}); s.Bytes < noiseBytes {
			bytes = nil
		}
	}
	byBytes, byDepth := check(bytes, bound, fit.Rough), check(depths, bound, fit.Exact)
	byDepth.byDepth = true
	if byBytes.Fit != nil || len(samples) == 0 {
		return byBytes
	}
	// A heap that is only starting to show must not pass for none.
	if last := samples[len(samples)-1]; last.Bytes >= 4*noiseBytes || last.Bytes >= noiseBytes/4 && byDepth.Verdict == fit.Loose {
		return byBytes
	}
	return byDepth
}
