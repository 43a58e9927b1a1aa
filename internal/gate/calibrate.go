package gate

import (
	"context"
	"time"

	"example.com/solvebench/internal/benchfile"
	"example.com/solvebench/internal/compare"
)

const (
	// mostRepeats short timings in a process give one a good chance to run undisturbed.
	mostRepeats = 5
	// processTime is how long a process may spend on repeats, in units of Options.Benchtime.
	processTime = 30
)

// probe is a trial run of both sides, described by the slower one.
type probe struct {
	iterations int
	operation  float64 // seconds
	repeat     time.Duration
}

func (p probe) timed() time.Duration { return seconds(p.operation * float64(p.iterations)) }

// calibrate chooses the iterations that both sides will run: enough to fill benchtime, and more
// while that still lowers the time per operation, as it does when setup or warm-up is timed too.
func (e *examination) calibrate(ctx context.Context, t *trial) error {
	target, longest := e.options.Benchtime, processTime*e.options.Benchtime
	first, err := e.probe(ctx, t.id, 1, 1)
	chosen := first
	// The second limit is for benchmarks that stop the timer, and so take far longer than they report.
	for err == nil && chosen.operation > 0 && chosen.timed() < longest && chosen.repeat-first.repeat < longest {
		// Untimed setup is paid in every repeat, so it calls for fewer and longer ones.
		wanted := max(target, min(longest, (first.repeat-first.timed())/4-target))
		growth := 3.0
		if chosen.timed() < wanted {
			growth = min(max(1.2*float64(wanted)/float64(max(1, chosen.timed())), 2), 30)
		}
		var next probe
		next, err = e.probe(ctx, t.id, int(float64(chosen.iterations)*growth), min(2, repeatsWithin(longest, chosen)))
		if chosen.timed() >= wanted && next.operation > 0.8*chosen.operation {
			break
		}
		chosen = next
	}
	t.plan = plan{iterations: chosen.iterations, repeats: repeatsWithin(longest, chosen)}
	t.operation = chosen.operation
	return err
}

func repeatsWithin(limit time.Duration, p probe) int {
	return min(max(1, int(limit/max(1, p.repeat))), mostRepeats)
}

func (e *examination) probe(ctx context.Context, id compare.ID, iterations, repeats int) (probe, error) {
	slower := probe{iterations: iterations}
	for _, s := range sides {
		result, err := e.machine.time(ctx, s, id, plan{iterations: iterations, repeats: repeats})
		if err != nil {
			return slower, err
		}
		slower.operation = max(slower.operation, result.values[benchfile.Time])
		slower.repeat = max(slower.repeat, result.took/time.Duration(repeats))
	}
	return slower, nil
}
