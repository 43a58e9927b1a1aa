package report

import (
	"context"
	"fmt"
	"slices"

	"example.com/solvebench/bench"
	"example.com/solvebench/impl"
	"example.com/solvebench/internal/growth/solvers"
	"example.com/solvebench/internal/teach/report/runfile"
)

// timeAll gives each solver its points. One that failed verification is not timed, as its speed
// means nothing, and one that fails only now loses the points it has.
func timeAll(ctx context.Context, games []impl.Game, run *runfile.Run, options Options) error {
	type place struct {
		game *runfile.Game
		size int64
	}
	var workloads []bench.Workload
	var places []place
	effort, show := options.effort(), options.stage(timing)
	for g, game := range games {
		noted := &run.Games[g]
		for _, t := range effort.plan(game) {
			solvers := slices.DeleteFunc(slices.Clone(game.Solvers), func(solver impl.Solver) bool {
				return !slices.Contains(t.solvers, solver.Name) || solverNamed(noted, solver.Name).Failed()
			})
			if len(solvers) > 0 {
				workloads = append(workloads, bench.Workload{Game: game, ID: t.id, Solvers: solvers})
				places = append(places, place{noted, t.size})
			}
		}
	}
	results, err := bench.Run(ctx, workloads, bench.Options{
		Count: effort.samples, Time: effort.sampleTime, MaxCost: effort.limits.Cost(),
		Progress: func(done, total int, doing string) { show(done, total, "timing "+doing) },
	})
	for i, ladder := range results.Ladders {
		for _, rung := range ladder.Rungs {
			noteRung(solverNamed(places[i].game, rung.Solver), runfile.Point{Input: ladder.Input, Size: places[i].size}, rung)
		}
	}
	return err
}

func solverNamed(game *runfile.Game, name string) *runfile.Solver {
	return &game.Solvers[slices.IndexFunc(game.Solvers, func(solver runfile.Solver) bool { return solver.Name == name })]
}

func noteRung(solver *runfile.Solver, point runfile.Point, rung bench.Rung) {
	switch {
	case solver.Failed():
	case rung.Failure != nil:
		noteFailure(solver, point.Input, rung.Failure)
	case len(rung.Samples) > 0:
		// The runtime's own allocations can only add to a sample, so the least is the truest.
		bytes, allocations := rung.Samples[0].Bytes, rung.Samples[0].Allocs
		for _, sample := range rung.Samples {
			point.Seconds = append(point.Seconds, sample.Nanoseconds/1e9)
			bytes, allocations = min(bytes, sample.Bytes), min(allocations, sample.Allocs)
		}
		point.States, point.AllocatedBytes, point.Allocations = rung.Result.States, new(int64(bytes)), new(int64(allocations))
		solver.Points = append(solver.Points, point)
	}
}

func noteFailure(solver *runfile.Solver, input string, failure error) {
	if solver.Verification == nil {
		solver.Verification = &runfile.Verification{}
	}
	solver.Verification.Failure, solver.Points = fmt.Sprintf("on %s: %v", input, failure), nil
}

// weighAll adds peak memory and depth to every point, and a verdict to every bound.
func weighAll(ctx context.Context, games []impl.Game, run *runfile.Run, options Options) error {
	done, total, show := 0, 0, options.stage(weighing)
	for _, game := range games {
		total += len(game.Solvers)
	}
	for g, game := range games {
		for s, solver := range game.Solvers {
			show(done, total, "weighing "+game.Name+" "+solver.Name)
			weigh(ctx, game, solver, &run.Games[g].Solvers[s])
			judgeBounds(ctx, game, solver, &run.Games[g].Solvers[s], options)
			done++
		}
	}
	return ctx.Err()
}

func weigh(ctx context.Context, game impl.Game, solver impl.Solver, noted *runfile.Solver) {
	for i, point := range noted.Points {
		if ctx.Err() != nil {
			return
		}
		in, _ := game.Workloads.Input(point.Input) // it has been timed
		weight, err := solvers.Measure(ctx, solver, in)
		if err != nil {
			noteFailure(noted, point.Input, err)
			return
		}
		noted.Points[i].PeakBytes, noted.Points[i].Depth = &weight.Bytes, weight.Depth
	}
}
