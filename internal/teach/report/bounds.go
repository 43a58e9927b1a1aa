package report

import (
	"context"

	"example.com/solvebench/internal/base/bigo"
	"example.com/solvebench/internal/growth"
)

// judgeBounds notes whether each bound that the solver declares is tight, as `solvebench growth`
// would. The timed inputs alone do not serve, since they are few, and not the costliest of their size.
func (s *subject) judgeBounds(ctx context.Context) {
	if s.noted.Failed() || s.survey == nil {
		return
	}
	// After an error, the page says that the bounds were not tested.
	if states, memory, err := s.gauge.Verdicts(ctx, s.survey); err == nil {
		s.noted.Verdicts = Bounds{Time: string(timeVerdict(*s.noted, states)), States: string(states), Space: string(memory)}
	}
}

// timeVerdict returns the verdict on a time bound. That on the states settles it where it can.
// Otherwise it rests on the times, which can show it tight, but are too noisy to say more.
func timeVerdict(solver Solver, states growth.Verdict) growth.Verdict {
	const setUp = 2e-6 // seconds; a shorter call is mostly overhead
	if solver.Bounds.Time == solver.Bounds.States || solver.Bounds.States == "" {
		return states
	}
	if states == growth.Loose {
		return growth.Loose
	}
	var times growth.Evidence
	for _, point := range solver.Points {
		if point.Time() > setUp {
			times.Points = append(times.Points, growth.Point{Size: point.Size, Seconds: point.Seconds})
		}
	}
	bound, err := bigo.Parse(solver.Bounds.Time)
	if err == nil && states == growth.Tight && growth.Analyse(times, &bound).Verdict == growth.Tight {
		return growth.Tight
	}
	return growth.Undecided
}
