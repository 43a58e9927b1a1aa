package gate

import (
	"context"
	"math"
	"time"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/regress/compare"
)

const (
	// mostRepeats short timings in a process give one of them a good chance to run undisturbed.
	mostRepeats = 8
	// processTime is how long a process may spend on repeats, in units of Options.Benchtime.
	processTime = 60
)

// probe is a trial run of both sides.
type probe struct {
	iterations     int
	slower, faster float64       // seconds an operation
	repeat         time.Duration // its whole cost on the slower side
}

func (p probe) timed() time.Duration { return seconds(p.slower * float64(p.iterations)) }

func (p probe) repeatsWithin(limit time.Duration) int {
	return min(max(1, int(limit/max(1, p.repeat))), mostRepeats)
}

// calibrate chooses the iterations that both sides will run: enough to fill benchtime, and more
// while that still lowers the time per operation, as it does when setup or warm-up is timed too.
func (e *examination) calibrate(ctx context.Context, t *trial) error {
	target, longest := e.options.Benchtime, processTime*e.options.Benchtime
	first, err := e.probe(ctx, t.id, 1, 1)
	// Costly setup is paid in every repeat, so it calls for fewer and longer ones.
	t.setup = first.repeat - first.timed()
	costlySetup := t.setup > longest/2
	if costlySetup {
		target = min(longest, t.setup/4)
	}
	chosen := first
	// The last limit is for benchmarks that stop the timer, and so take far longer than they report.
	for err == nil && chosen.slower > 0 && chosen.timed() < longest/2 && chosen.repeat-first.repeat < longest {
		longEnough, growth := chosen.timed() >= target*3/4, 3.0
		if !longEnough {
			growth = min(float64(target)/float64(max(1, chosen.timed())), 50)
		} else if costlySetup {
			break
		}
		var next probe
		next, err = e.probe(ctx, t.id, int(math.Ceil(float64(chosen.iterations)*growth)), min(3, chosen.repeatsWithin(longest)))
		if longEnough && next.faster > 0.75*chosen.faster {
			break
		}
		chosen = next
	}
	t.plan = plan{iterations: chosen.iterations, repeats: chosen.repeatsWithin(longest)}
	t.operation = chosen.slower
	return err
}

func (e *examination) probe(ctx context.Context, id compare.ID, iterations, repeats int) (probe, error) {
	p := probe{iterations: iterations, faster: math.Inf(1)}
	for _, s := range sides {
		result, err := e.machine.time(ctx, s, id, plan{iterations: iterations, repeats: repeats})
		if err != nil {
			return p, err
		}
		operation := result.values[benchfile.Time]
		p.slower, p.faster = max(p.slower, operation), min(p.faster, operation)
		p.repeat = max(p.repeat, result.cost/time.Duration(repeats))
	}
	return p, nil
}
