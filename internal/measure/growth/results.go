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

// Tally names the bounds of a run by their verdicts.
type Tally struct {
	Tight, Loose, Broken, Undecided []string

	claimed bool
}

// Tally sorts every bound of the run by its verdict.
func (r Results) Tally() Tally {
	found := map[fit.Verdict][]string{}
	for _, game := range r.Games {
		for _, s := range game.Solvers {
			note := func(what string, c Check) {
				found[c.Verdict] = append(found[c.Verdict], fmt.Sprintf("%s %s (%s %s)", game.Game, s.Impl, what, c.Bound))
			}
			note("states", s.States)
			if s.Memory != nil {
				note("memory", *s.Memory)
			}
		}
	}
	return Tally{found[fit.Tight], found[fit.Loose], found[fit.Broken], found[fit.Undecided], r.Claim != ""}
}

// Inconclusive tells whether the run has shown too little to pass. It must decide a claim for every
// solver, or else at least one declared bound.
func (t Tally) Inconclusive() bool {
	return len(t.Undecided) > 0 && (t.claimed || len(t.Tight)+len(t.Loose) == 0)
}

// String counts the verdicts in one line.
func (t Tally) String() string {
	text := fmt.Sprintf("bounds: %d hold (%d tight, %d loose), %d broken", len(t.Tight)+len(t.Loose), len(t.Tight), len(t.Loose), len(t.Broken))
	if len(t.Undecided) > 0 {
		text += fmt.Sprintf(", %d undecided", len(t.Undecided))
	}
	return text
}
