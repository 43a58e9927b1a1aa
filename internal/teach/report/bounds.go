package report

import (
	"context"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/bigo"
	"example.com/solvebench/internal/growth"
	"example.com/solvebench/internal/growth/solvers"
	"example.com/solvebench/internal/problem/budget"
	"example.com/solvebench/internal/teach/report/runfile"
)

// surveyLimit keeps the survey of a solver to about a quarter of a second.
const surveyLimit = 200 * time.Millisecond

// judgeBounds notes whether each bound that a solver declares is tight, as `solvebench growth`
// would. The timed inputs do not serve for states, since they are not the costliest of their size.
func judgeBounds(ctx context.Context, game impl.Game, solver impl.Solver, noted *runfile.Solver, options Options) {
	if len(noted.Points) == 0 || noted.Bounds == (runfile.Bounds{}) {
		return
	}
	survey, err := solvers.Run(ctx, game, solver, solvers.Options{Limits: budget.Of(min(surveyLimit, options.effort().limits.Time))})
	if err != nil { // the page says that the bounds were not tested
		return
	}
	noted.Verdicts = runfile.Bounds{
		Time:   string(timeVerdict(*noted, survey.States.Verdict)),
		States: string(survey.States.Verdict),
		Space:  string(survey.Memory.Verdict),
	}
}

// timeVerdict follows the exact count of states where that settles it. Otherwise it asks the
// times, which can confirm a bound, but which caches and noise bend too much to say more.
func timeVerdict(solver runfile.Solver, states growth.Verdict) growth.Verdict {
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
