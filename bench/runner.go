package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/lazy"
	"example.com/solvebench/internal/bench/workload"
	"example.com/solvebench/internal/gamekit"
	"example.com/solvebench/internal/problem/budget"
)

// A runner is one call of [Run].
type runner struct {
	options Options
	checker *workload.Checker
	// queue holds no built input. A large live heap makes collections rare, so a long row that
	// waited its turn would flatter every solver before it that allocates.
	queue []Workload
	done  int // of the queue
}

var plainName = lazy.Regexp(`^[^\s/=\pC\pZ]+$`)

// newRunner fills in the default options, and checks every workload.
func newRunner(workloads []Workload, options Options) (*runner, error) {
	if options.Count < 0 || options.Time < 0 || slices.ContainsFunc(options.Threads, func(n int) bool { return n < 1 }) {
		return nil, errors.New("the count, the time and the threads must be above zero")
	}
	options.Count, options.Time = cmp.Or(options.Count, 6), cmp.Or(options.Time, 100*time.Millisecond)
	options.MaxCost.Steps = cmp.Or(options.MaxCost.Steps, workload.DefaultBudget().Cost().Steps)
	if len(options.Threads) == 0 {
		options.Threads = []int{1}
	}
	r := &runner{options: options, checker: workload.NewChecker(budget.UpTo(options.MaxCost))}
	r.checker.Verified = options.Verified
	for _, given := range workloads {
		var err error
		if given.Game, err = gamekit.Complete(given.Game); err != nil {
			return nil, err
		}
		for _, w := range expand(given) {
			if err := validate(w); err != nil {
				return nil, err
			}
		}
		r.queue = append(r.queue, given)
	}
	return r, nil
}

// expand returns the benchmarks that a workload stands for, each with the solvers to time.
func expand(given Workload) []workload.Workload {
	expanded := workload.Named(given.Game, given.ID)
	if given.Input != nil {
		expanded = []workload.Workload{{
			Benchmark: workload.Solve, Game: given.Game, ID: given.ID, Solvers: given.Game.Solvers, Input: workload.Fixed(given.Input),
		}}
	}
	if given.Solvers != nil && expanded[0].Benchmark == workload.Solve {
		expanded = expanded[:1]
		expanded[0].Solvers = given.Solvers
	}
	for i, w := range expanded {
		expanded[i].Solvers = slices.DeleteFunc(slices.Clone(w.Solvers), func(solver impl.Solver) bool {
			return len(given.Only) > 0 && !slices.Contains(given.Only, solver.Name)
		})
	}
	return slices.DeleteFunc(expanded, func(w workload.Workload) bool { return len(w.Solvers) == 0 })
}

// validate runs before anything is timed, so that a mistyped last workload wastes no minutes.
func validate(w workload.Workload) error {
	in, err := w.Input()
	if err == nil && w.Benchmark == workload.Solve {
		err = w.Game.Validate(in)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", w.Game.Name, err)
	}
	for _, solver := range w.Solvers {
		if !plainName().MatchString(w.ID) || !plainName().MatchString(solver.Name) || solver.Solve == nil {
			return fmt.Errorf("cannot time %q: it needs a Solve function, and names without spaces, / or =", w.Name(solver.Name))
		}
	}
	return nil
}

func (r *runner) run(ctx context.Context) (Results, error) {
	var results Results
	for r.done = range r.queue {
		workloads := expand(r.queue[r.done])
		r.queue[r.done] = Workload{} // the caller's own input must not outlive its turn either
		for _, w := range workloads {
			ladder := r.measure(ctx, w)
			if ctx.Err() != nil {
				return results, ctx.Err()
			}
			results.Ladders = append(results.Ladders, ladder)
			if r.options.Finished != nil {
				r.options.Finished(ladder)
			}
		}
	}
	return results, nil
}

// measure checks the solvers of one workload, and then times those that pass in turns.
func (r *runner) measure(ctx context.Context, w workload.Workload) Ladder {
	ladder := Ladder{Benchmark: w.Benchmark, Game: w.Game.Name, Input: w.ID}
	var entrants []*workload.Entrant // one for each rung
	for _, solver := range w.Solvers {
		for _, threads := range r.options.Threads {
			r.progress(w, 0)
			rung, entrant := r.prepare(ctx, w, solver, threads)
			entrant.Err = cmp.Or(rung.Failure, ladder.differsByThreads(rung))
			rung.Failure = entrant.Err
			ladder.Rungs, entrants = append(ladder.Rungs, rung), append(entrants, &entrant)
		}
	}
	workload.TakeTurns(ctx, entrants, r.options.Count, func(round int) { r.progress(w, round) })
	for i, entrant := range entrants {
		rung := &ladder.Rungs[i]
		rung.Failure = entrant.Err
		for _, batch := range entrant.Samples {
			n := uint64(batch.N)
			rung.Samples = append(rung.Samples, Sample{batch.N, float64(batch.Elapsed) / float64(n), batch.Bytes / n, batch.Allocs / n})
		}
	}
	return ladder
}

// prepare checks and calibrates one solver on one number of threads.
func (r *runner) prepare(ctx context.Context, w workload.Workload, solver impl.Solver, threads int) (Rung, workload.Entrant) {
	rung := Rung{Name: w.Name(solver.Name), Solver: solver.Name, Threads: threads}
	if !slices.Equal(r.options.Threads, []int{1}) {
		rung.Name = benchfile.SolverName{Benchmark: w.Benchmark, Game: w.Game.Name, Input: w.ID, Solver: solver.Name, Threads: threads}.String()
	}
	checked, err := r.checker.Prepare(ctx, w, solver, threads)
	if refusal, ok := errors.AsType[*budget.Refusal](err); ok {
		rung.LeftOut = refusal.Reason
		return rung, workload.Entrant{}
	}
	entrant := workload.Entrant{Call: checked.Call}
	if err == nil && !r.options.Untimed {
		entrant.Plan, err = checked.Calibrate(ctx, checked.Elapsed, r.options.Time)
	}
	rung.Result, rung.Confirmed, rung.Failure = checked.Want, checked.Confirmed, err
	rung.OtherFailure = checked.OtherFailure
	return rung, entrant
}

// differsByThreads holds a new rung against the same solver on another number of threads.
func (l Ladder) differsByThreads(next Rung) error {
	for _, other := range l.Rungs {
		bothRan := other.LeftOut+next.LeftOut == "" && other.Failure == nil
		if other.Solver == next.Solver && bothRan && other.Result != next.Result {
			return fmt.Errorf("%s %s: its result on %s depends on the threads: %s, but %s",
				l.Game, next.Solver, l.Input, other.describe(), next.describe())
		}
	}
	return nil
}

func (g Rung) describe() string {
	result := string(g.Result.Answer)
	if g.Result.HasValue() {
		result = fmt.Sprint("value ", g.Result.Value)
	}
	return fmt.Sprintf("%s after %s on %s", result, display.Counted(g.Result.States, "state"), display.Counted(g.Threads, "thread"))
}

func (r *runner) progress(w workload.Workload, round int) {
	if count := r.options.Count; r.options.Progress != nil {
		r.options.Progress(r.done*count+round, len(r.queue)*count, w.Game.Name+" "+w.ID)
	}
}
