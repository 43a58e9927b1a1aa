package gotest

import (
	"context"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/google/pprof/profile"

	"example.com/solvebench/internal/base/stacks"
)

// timerLabel is set by the driver on the samples of a profile of time.
const timerLabel = "solvebench-timer"

// Profile runs a benchmark as [Binary.Once] does, under a profiler. It leaves out the time and the
// allocations while the timer was stopped, and the time before the timer's last reset. Allocations
// before that reset stay in, and cancel between two runs. The runtime's own threads keep the share of
// their time that the timer ran for.
func (b Binary) Profile(ctx context.Context, name string, iterations int, settings Settings, kind stacks.Kind) (*profile.Profile, Measurement, error) {
	path := b.Path + ".pprof"
	defer os.Remove(path)
	flags := []string{"-test.cpuprofile=" + path}
	if kind != stacks.Time {
		flags = []string{"-test.memprofile=" + path, "-test.memprofilerate=1"}
	}
	settings.Flags = slices.Concat(settings.Flags, flags)
	m, err := b.Once(ctx, name, iterations, settings)
	if err != nil {
		return nil, m, err
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, m, err
	}
	p, err := stacks.Parse(data, kind)
	if err != nil {
		return nil, m, err
	}
	keepTimed(p, kind, m)
	return p, m, nil
}

// keepTimed cuts a profile down to what the timer of a measurement counted.
func keepTimed(p *profile.Profile, kind stacks.Kind, m Measurement) {
	p.Sample = slices.DeleteFunc(p.Sample, func(sample *profile.Sample) bool { return isUntimed(sample, m.resets) })
	for _, sample := range p.Sample {
		if delete(sample.Label, timerLabel); kind == stacks.Time && isRuntimes(sample) {
			cost := &sample.Value[stacks.Column(p, kind)]
			*cost = int64(float64(*cost) * min(1, float64(m.Timed)/float64(max(1, m.Elapsed-m.Waited))))
		}
	}
}

// isUntimed reports whether a benchmark's own goroutine took a sample while its timer did not count.
// Other goroutines inherit the label when they start, and may work later, so theirs says nothing.
func isUntimed(sample *profile.Sample, resets int) bool {
	isOwn := stacks.Calls(stacks.Frames(sample), "testing.(*B).runN")
	return isOwn && len(sample.Label[timerLabel]) > 0 && !sample.HasLabel(timerLabel, strconv.Itoa(resets))
}

// isRuntimes reports whether a sample is of the collector's or the scheduler's own threads.
func isRuntimes(sample *profile.Sample) bool {
	frames := stacks.Frames(sample)
	return len(frames) > 0 && strings.HasPrefix(frames[len(frames)-1].Function, "runtime.")
}
