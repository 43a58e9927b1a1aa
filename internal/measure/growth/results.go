package growth

import (
	"context"
	"fmt"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/fit"
)

// Results are the surveys of one run.
type Results struct {
	Claim string `json:"claim,omitempty"`
	Games []Game `json:"games"`
}

// Game is the surveys of one game's solvers.
type Game struct {
	Game    string   `json:"game"`
	Solvers []Survey `json:"solvers"`
}

// RunGame surveys each of the solvers in turn.
func RunGame(ctx context.Context, game impl.Game, solvers []impl.Solver, options Options) (Game, error) {
	surveyed := Game{Game: game.Name}
	for i, solver := range solvers {
		each := options
		if options.Progress != nil {
			each.Progress = func(done, total int, doing string) { options.Progress(i*total+done, len(solvers)*total, doing) }
		}
		s, err := Run(ctx, game, solver, each)
		if err != nil {
			return Game{}, err
		}
		surveyed.Solvers = append(surveyed.Solvers, s)
	}
	return surveyed, nil
}

// Tally sorts every bound of the run by its verdict.
func (r Results) Tally() fit.Tally {
	tally := fit.Tally{}
	for _, game := range r.Games {
		for _, s := range game.Solvers {
			add := func(what string, c Check) {
				if c.Bound != "" {
					tally.Add(fmt.Sprintf("%s %s (%s %s)", game.Game, s.Impl, what, c.Bound), c.Verdict)
				}
			}
			add("states", s.States)
			if s.Memory != nil {
				add("memory", *s.Memory)
			}
		}
	}
	return tally
}
