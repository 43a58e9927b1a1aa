package report

import (
	"context"
	"slices"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/bench/workload"
)

// entrant is one solver among those that are timed on an input.
type entrant struct {
	*subject
	point int // an index into its points
	call  workload.Call
	plan  workload.Plan
}

// timeAll takes the samples of every point, one input after another.
func timeAll(ctx context.Context, all []*subject, options Options) {
	type input struct{ game, id string }
	var order []input
	entrants := map[input][]entrant{}
	for _, s := range all {
		for i, point := range s.noted.Points {
			in := input{s.game.Name, point.Input}
			if entrants[in] == nil {
				order = append(order, in)
			}
			entrants[in] = append(entrants[in], entrant{subject: s, point: i})
		}
	}
	for i, in := range order {
		if options.show(sampling, i, len(order), in.game+" "+in.id); ctx.Err() == nil {
			timeInput(ctx, in.id, entrants[in], options.effort())
		}
		delete(entrants, in) // their calls hold the input
	}
}

// timeInput lets the solvers take turns, so that a drifting machine affects them alike. Every timed
// call must repeat the result that was checked.
func timeInput(ctx context.Context, id string, entrants []entrant, effort effort) {
	in, _ := entrants[0].game.Workloads.Input(id) // it has been built before
	each := func(do func(e *entrant) error) {
		for i, e := range entrants {
			if !e.noted.Failed() {
				if err := do(&entrants[i]); err != nil {
					e.fail(id, err)
				}
			}
		}
	}
	each(func(e *entrant) (err error) {
		e.call = workload.Call{Solver: e.solver, Input: in, Options: impl.Options{Threads: 1}, Want: e.results[e.point]}
		e.plan, err = e.call.Calibrate(ctx, 0, effort.sampleTime)
		return err
	})
	for range effort.samples {
		each(func(e *entrant) error {
			batch, err := e.call.Measure(ctx, e.plan)
			if err == nil {
				e.noted.Points[e.point].add(batch)
			}
			return err
		})
		slices.Reverse(entrants) // so that no solver always follows the same one
	}
}

// add records a sample. The runtime's own allocations can only add to one, so the least are the truest.
func (p *Point) add(batch workload.Batch) {
	bytes, allocations := int64(batch.Bytes)/int64(batch.N), int64(batch.Allocs)/int64(batch.N)
	if len(p.Seconds) > 0 {
		bytes, allocations = min(bytes, *p.AllocatedBytes), min(allocations, *p.Allocations)
	}
	p.Seconds, p.AllocatedBytes, p.Allocations = append(p.Seconds, batch.Elapsed.Seconds()/float64(batch.N)), &bytes, &allocations
}
