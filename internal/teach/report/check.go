package report

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// The limits are far above any real run.
const (
	mostGames   = 100
	mostSolvers = 50
	mostPoints  = 500
	mostFaults  = 200
	mostLayers  = 20
)

// check refuses what could not have been measured, so that drawing need not doubt its data.
func (r *Run) check() error {
	if len(r.Games) == 0 {
		return errors.New("the run holds no game")
	}
	return checkEach("game", r.Games, mostGames, func(g Game) string { return g.Name }, Game.check)
}

func (g Game) check() error {
	if len(g.Solvers) == 0 {
		return errors.New("it has no solver")
	}
	return cmp.Or(
		checkEach("solver", g.Solvers, mostSolvers, func(s Solver) string { return s.Name }, Solver.check),
		checkEach("fault", g.Faults, mostFaults, func(f Fault) string { return f.Name }, Fault.check),
		checkEach("yardstick", g.Yardsticks, mostGames, func(y Game) string { return y.Name }, Game.check))
}

func (f Fault) check() error {
	return checkEach("layer", f.Layers, mostLayers, func(l Layer) string { return l.Name }, func(Layer) error { return nil })
}

func (s Solver) check() error {
	if s.Verification != nil && !s.Failed() && s.Verification.Checks < 1 {
		return errors.New("its verification has neither checks nor a failure")
	}
	if !slices.IsSortedFunc(s.Points, bySize) {
		return errors.New("its points are not in order of size")
	}
	return checkEach("input", s.Points, mostPoints, func(p Point) string { return p.Input }, Point.check)
}

func (p Point) check() error {
	if p.Size < 1 {
		return fmt.Errorf("the size is %d, but must be at least 1", p.Size)
	}
	if i := slices.IndexFunc(p.Seconds, implausible); i >= 0 {
		return fmt.Errorf("%g seconds cannot be the time of a call", p.Seconds[i])
	}
	for _, count := range []*int64{&p.States, &p.Depth, p.PeakBytes, p.AllocatedBytes, p.Allocations} {
		if count != nil && *count < 0 {
			return fmt.Errorf("%d cannot be a count", *count)
		}
	}
	return nil
}

func implausible(seconds float64) bool { return seconds < 1e-12 || seconds > 1e9 }

func checkEach[Item any](kind string, items []Item, most int, nameOf func(Item) string, check func(Item) error) error {
	if len(items) > most {
		return fmt.Errorf("%d %ss are over the limit of %d", len(items), kind, most)
	}
	seen := map[string]bool{}
	for i, item := range items {
		name := nameOf(item)
		switch {
		case name == "":
			return fmt.Errorf("%s %d has no name", kind, i+1)
		case seen[name]:
			return fmt.Errorf("%s %q comes twice", kind, name)
		}
		seen[name] = true
		if err := check(item); err != nil {
			return fmt.Errorf("%s %q: %w", kind, name, err)
		}
	}
	return nil
}
