package gate

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/google/pprof/profile"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/base/stacks"
	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/gotest/source"
	"example.com/solvebench/internal/regress/compare"
)

const (
	// profileLength gives each side 150 samples, at the runtime's fixed 100 a second.
	profileLength = 1500 * time.Millisecond
	// mostProfiles gives 600 samples a side, which can place a rise of a tenth in all but the largest functions.
	mostProfiles = 4
	// The base runs at most so many times the head's iterations, as its untimed work grows with them.
	mostBaseIterations = 4
	// Recording an allocation takes microseconds, so a profile of memory is of few operations.
	memoryLength         = 20 * time.Millisecond
	mostMemoryOperations = 2000
	// unpairedError is the error that we assume in the ratio of two runs that did not take turns.
	unpairedError = 0.05
	// busyShare is the part of its time on the processor below which a benchmark counts as waiting.
	busyShare = 0.75
	// tinyBlock is the size of the blocks into which the runtime packs small objects without pointers.
	tinyBlock = 16
)

// waitingFrame stands for the time that a profile of the processor cannot see.
const waitingFrame = "(waiting: sleep, locks or input and output)"

// recording is the two profiles of one benchmark.
type recording struct {
	unit     string
	profiles [2]*profile.Profile // base and head, each scaled to so many operations
	// operations is large, as a profile holds whole numbers.
	operations float64
	stacks     [2][]stacks.Stack // for one operation
	// ratioError is the standard error of the head's total, as a share of it.
	ratioError float64
	// measuredRise is that of an operation's memory in the gate's samples.
	measuredRise float64
}

// profileOnce runs the benchmark in a new process, and returns the samples that are its own.
func (r *run) profileOnce(ctx context.Context, g *regression, side int, kind stacks.Kind, iterations int) (*profile.Profile, gotest.Measurement, error) {
	p, m, err := g.group.built[0][side].Profile(ctx, g.name, iterations, g.profileSettings(r.options), kind)
	if err != nil {
		return nil, m, err
	}
	p.Sample = slices.DeleteFunc(p.Sample, func(sample *profile.Sample) bool {
		return isOverhead(stacks.Frames(sample), g.name)
	})
	return p, m, nil
}

// withoutHarness returns the frames inside testing's call of the benchmark, and whether there was one.
func withoutHarness(frames []stacks.Frame) (inner []stacks.Frame, harnessed bool) {
	end := len(frames)
	for end > 0 && strings.HasPrefix(frames[end-1].Function, "testing.") {
		end--
	}
	return frames[:end], end < len(frames)
}

// isOverhead reports whether a stack belongs to the program's start, the profiler, the harness or the
// setup in the benchmark's top-level parent.
func isOverhead(frames []stacks.Frame, benchmark string) bool {
	if slices.ContainsFunc(frames, func(f stacks.Frame) bool {
		return strings.HasPrefix(f.Function, "runtime/pprof.") || slices.Contains([]string{
			"runtime.main", "testing.(*B).StopTimer", "testing.(*B).StartTimer", "testing.(*B).ResetTimer",
			"testing.driverBegin", "testing.driverEnd", "testing.driverAwait", "testing.driverReport",
		}, f.Function)
	}) {
		return true
	}
	inner, harnessed := withoutHarness(frames)
	if !harnessed || len(inner) == 0 {
		return false
	}
	outermost := source.NameOf(inner[len(inner)-1].Function)
	top, _, hasParent := strings.Cut(benchmark, "/")
	return outermost == "runtime.GC" || hasParent && strings.HasSuffix(outermost, "."+top)
}

func benchmarkStacks(p *profile.Profile, kind stacks.Kind) []stacks.Stack {
	all := stacks.Of(p, kind)
	for i, stack := range all {
		if inner, _ := withoutHarness(stack.Frames); len(inner) > 0 {
			all[i].Frames = inner
		}
	}
	return all
}

// timeProfile is the rounds of one side so far.
type timeProfile struct {
	rounds     []*profile.Profile
	timed      time.Duration
	iterations int
}

// recordTime profiles in rounds, until an edited function stands out. A profile gives only shares of
// the time, which do not drift with the machine's speed, so both sides run at once.
func (r *run) recordTime(ctx context.Context, g *regression, limit time.Duration) (*recording, error) {
	start := time.Now()
	length := min(profileLength, max(limit, profileLength/3))
	iterations := [2]int{g.iterationsFor(length), g.iterationsFor(length)}
	if ratio := 1 + float64(g.row.Delta)/100; ratio > 1 { // the base needs more for as many samples
		iterations[0] = int(min(float64(iterations[0])*min(ratio, mostBaseIterations), math.MaxInt32))
	}
	var sides [2]timeProfile
	record := func(i int) error {
		p, m, err := r.profileOnce(ctx, g, i, stacks.Time, iterations[i])
		if err == nil {
			sides[i] = timeProfile{append(sides[i].rounds, p), sides[i].timed + m.Timed, sides[i].iterations + m.Iterations}
		}
		return err
	}
	for round := 1; ; round++ {
		if errs := onBothSides(record); errs != [2]error{} {
			return nil, cmp.Or(errs[:]...)
		}
		recorded, err := scaleTime(sides, g.row)
		if err != nil {
			return nil, err
		}
		_, settled := recorded.blame(r.edits.sources, r.sides[headSide].Name)
		if settled || round == mostProfiles || time.Since(start) >= limit {
			return recorded, nil
		}
	}
}

// scaleTime spreads the time of one operation, as the paired samples give it, over the stacks of each side.
func scaleTime(sides [2]timeProfile, row compare.Row) (r *recording, err error) {
	r = &recording{unit: benchfile.Time, operations: float64(sides[1].iterations), ratioError: unpairedError}
	var operation, processor [2]float64 // in seconds
	for i, side := range sides {
		if r.profiles[i], err = profile.Merge(side.rounds); err != nil {
			return nil, err
		}
		r.stacks[i] = stacks.Scale(benchmarkStacks(r.profiles[i], stacks.Time), 1e-9)
		operation[i], processor[i] = side.timed.Seconds()/float64(side.iterations), stacks.Total(r.stacks[i])
	}
	if ratio := 1 + float64(row.Delta)/100; row.Unit == benchfile.Time && row.Interval != nil && !math.IsInf(ratio, 0) {
		const errorsInInterval = 4
		operation = [2]float64{row.Old, row.Old * ratio}
		r.ratioError = min(unpairedError, float64(row.Interval.High-row.Interval.Low)/100/errorsInInterval/ratio)
	}
	// Waiting must show in the gate's samples too, or it was a pause of this one process.
	var timed [2]float64
	for i, side := range sides {
		timed[i] = min(side.timed.Seconds(), operation[i]*float64(side.iterations))
	}
	waits := processor[0] < busyShare*timed[0] || processor[1] < busyShare*timed[1]
	for i := range sides {
		if idle := timed[i] - processor[i]; waits && idle > 0 {
			const samplesPerSecond = 100
			r.stacks[i] = append(r.stacks[i], stacks.Stack{Frames: []stacks.Frame{{Function: waitingFrame}}, Cost: idle, Samples: idle * samplesPerSecond})
		}
		if total := stacks.Total(r.stacks[i]); total > 0 {
			r.stacks[i] = stacks.Scale(r.stacks[i], operation[i]/total)
			for _, sample := range r.profiles[i].Sample {
				cost := &sample.Value[stacks.Column(r.profiles[i], stacks.Time)]
				*cost = int64(float64(*cost) * operation[i] / total * r.operations)
			}
		}
	}
	return r, nil
}

// recordMemory subtracts the profile of a short run from that of a longer one, which cancels setup.
func (r *run) recordMemory(ctx context.Context, g *regression, _ time.Duration) (*recording, error) {
	kind := stacks.Allocations
	if g.row.Unit == benchfile.Bytes {
		kind = stacks.Bytes
	}
	iterations := min(g.iterationsFor(memoryLength), mostMemoryOperations)
	recorded := &recording{unit: g.row.Unit, operations: float64(2 * iterations), measuredRise: g.row.New - g.row.Old}
	for i := range r.sides {
		short, _, err := r.profileOnce(ctx, g, i, kind, iterations)
		if err != nil {
			return nil, err
		}
		long, _, err := r.profileOnce(ctx, g, i, kind, 3*iterations)
		if err != nil {
			return nil, err
		}
		short.Scale(-1)
		p, err := profile.Merge([]*profile.Profile{long, short})
		if err != nil {
			return nil, err
		}
		p.Sample = slices.DeleteFunc(p.Sample, func(s *profile.Sample) bool { return s.Value[stacks.Column(p, kind)] <= 0 })
		if kind == stacks.Allocations {
			countTinyObjects(p, [2]float64{g.row.Old, g.row.New}[i]*recorded.operations)
		}
		p.DefaultSampleType = string(kind)
		recorded.profiles[i], recorded.stacks[i] = p, stacks.Scale(benchmarkStacks(p, kind), 1/recorded.operations)
	}
	return recorded, nil
}

// countTinyObjects makes up for the profile's counting one allocation for each block of tiny
// objects, by spreading what it lacks of the measured number over those blocks.
func countTinyObjects(p *profile.Profile, measured float64) {
	column := stacks.Column(p, stacks.Allocations)
	var blocks []*int64
	all, inBlocks := 0.0, 0.0
	for _, sample := range p.Sample {
		all += float64(sample.Value[column])
		if slices.Equal(sample.NumLabel["bytes"], []int64{tinyBlock}) {
			blocks, inBlocks = append(blocks, &sample.Value[column]), inBlocks+float64(sample.Value[column])
		}
	}
	for _, count := range blocks {
		*count = int64(math.Round(float64(*count) * min(max(1, 1+(measured-all)/inBlocks), tinyBlock)))
	}
}
