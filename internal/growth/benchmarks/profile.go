package benchmarks

import (
	"context"
	"slices"
	"strings"
	"time"

	"example.com/solvebench/internal/base/lazy"
	"example.com/solvebench/internal/base/stacks"
	"example.com/solvebench/internal/gotest/source"
	"example.com/solvebench/internal/growth"
)

// profile runs an operation for about so long under the CPU profiler. It returns the stacks, and the
// iterations that it ran, or 0 if no profile was written.
func (p *packageRun) profile(ctx context.Context, op *operation, length time.Duration) ([]stacks.Stack, int) {
	p.progress("profiling " + op.Benchmark)
	// The second limit is for a benchmark that spends most of its time with the timer stopped.
	iterations := int(max(1, min(length.Seconds()/op.Seconds, float64(length/shortestTiming)*float64(op.iterations))))
	parsed, _, err := p.plain.Profile(ctx, op.Benchmark, iterations, p.settings, stacks.Time)
	if err != nil {
		return nil, 0
	}
	return stacks.Of(parsed, stacks.Time), iterations
}

// profileUncounted profiles the sizes that the verdict asks for, until it is settled or the rounds run out.
func (p *packageRun) profileUncounted(ctx context.Context, s *Series) {
	const rounds = 8
	for range rounds {
		wanted := s.analyse().ToProfile
		for _, sample := range s.Samples {
			if slices.Contains(wanted, sample.Size) {
				sample.addProfile(p.profile(ctx, sample.operation, time.Second))
			}
		}
	}
}

// addProfile adds the samples in functions that have no steps.
func (op *operation) addProfile(profile []stacks.Stack, iterations int) {
	const interval = 10 * time.Millisecond // between two samples of Go's profiler
	if iterations == 0 {
		return
	}
	if op.profile.Samples == nil {
		op.profile.Samples = map[growth.Function]float64{}
	}
	for _, stack := range profile {
		leaf := stack.Frames[0]
		op.profile.Total += stack.Samples
		if name := source.NameOf(leaf.Function); op.parts[name] == 0 && isBenchmarkWork(stack.Frames) {
			op.profile.Samples[growth.Function{Name: name, Assembly: strings.HasSuffix(leaf.File, ".s")}] += stack.Samples
		}
	}
	op.profiled += iterations
	op.profile.Period = interval.Seconds() / float64(op.profiled)
}

// overhead matches the functions whose time is left out: the scheduler, the collector and the timer.
// So are allocating, and moving a slice or a map that has grown. Their cost comes in leaps, and
// follows the bytes, which are tested apart.
var overhead = lazy.Regexp(`^(runtime\.(mcall|mstart|gcBgMarkWorker|bgsweep|bgscavenge|_GC|ReadMemStats|mallocgc|growslice|growWork\w*)` +
	`|gcWriteBarrier|internal/runtime/maps\..*\.(rehash|growToTable))$`)

func isBenchmarkWork(frames []stacks.Frame) bool {
	return !slices.ContainsFunc(frames, func(f stacks.Frame) bool { return overhead().MatchString(f.Function) })
}

// Line is a line of the user's own code.
type Line struct {
	File string `json:"file"` // from the repository's root
	Line int    `json:"line"`
	Text string `json:"text"`
}

// findLine profiles an operation, and returns the line of the user's code through which it spends most
// time in a function, or in any function if that is "". It returns nil if the profile does not tell.
func (p *packageRun) findLine(ctx context.Context, op *operation, function string) *Line {
	profile, _ := p.profile(ctx, op, 400*time.Millisecond)
	dirs, _ := p.pkg.Tree.LocalDependencies(ctx, p.pkg) // without them no line is found
	own, costs := source.NewIndex(dirs), map[source.Place]float64{}
	var costliest source.Place
	for _, stack := range profile {
		inside := function == ""
		for _, frame := range stack.Frames {
			name := source.NameOf(frame.Function)
			inside = inside || name == function || strings.HasPrefix(name, function+".")
			if place, found := own.AtFrame(frame.Function, frame.File, frame.Line); inside && found {
				if costs[place] += stack.Cost; costs[place] > costs[costliest] {
					costliest = place
				}
				break
			}
		}
	}
	if costliest.Function == nil {
		return nil
	}
	return &Line{p.side.Name(costliest.File), costliest.Line, costliest.Text()}
}
