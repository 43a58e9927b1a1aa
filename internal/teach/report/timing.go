package report

import (
	"context"
	"slices"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/bench/workload"
)

// slot is one of a subject's points.
type slot struct {
	*subject
	point int
}

// timeAll takes the samples of every point, one input after another.
func timeAll(ctx context.Context, all []*subject, options Options) {
	type input struct{ game, id string }
	var order []input
	slots := map[input][]slot{}
	for _, s := range all {
		for i, point := range s.noted.Points {
			in := input{s.game.Name, point.Input}
			if slots[in] == nil {
				order = append(order, in)
			}
			slots[in] = append(slots[in], slot{s, i})
		}
	}
	for i, in := range order {
		if options.show(sampling, i, len(order), in.game+" "+in.id); ctx.Err() == nil {
			timeInput(ctx, in.id, slots[in], options.effort())
		}
	}
}

// timeInput times the solvers in turns. Every timed call must repeat the result that was checked.
func timeInput(ctx context.Context, id string, slots []slot, effort effort) {
	in, _ := slots[0].game.Workloads.Input(id) // it has been built before
	slots = slices.DeleteFunc(slots, func(s slot) bool { return s.noted.Failed() })
	var entrants []*workload.Entrant
	for _, s := range slots {
		e := &workload.Entrant{Call: workload.Call{Solver: s.solver, Input: in, Options: impl.Options{Threads: 1}, Want: s.results[s.point]}}
		e.Plan, e.Err = e.Calibrate(ctx, 0, effort.sampleTime)
		entrants = append(entrants, e)
	}
	workload.TakeTurns(ctx, entrants, effort.samples, func(int) {})
	for i, s := range slots {
		for _, sample := range entrants[i].Samples {
			s.noted.Points[s.point].add(sample)
		}
		if err := entrants[i].Err; err != nil {
			s.fail(id, err)
		}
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
