package judge

import (
	"slices"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/fit"
)

// Rung is a solver on the game's ladder, with the bound that it declares on its time.
type Rung struct {
	impl.Solver
	Bound fit.Bound
}

// Standing is a solution's place on the ladder.
type Standing struct {
	// Like is the rung that it grows like, or nil if it stands between rungs or beyond them. Steps
	// cannot tell apart the rungs that share a bound, so Peers names the others.
	Like  *Rung
	Peers []string
	// Next is the first rung that grows more slowly, or else the one after Like. It is nil at the top.
	Next *Rung
}

// ladderOf leaves out a solver that declares no bound.
func ladderOf(game impl.Game) []Rung {
	var ladder []Rung
	for _, solver := range game.Solvers {
		if bound, err := fit.ParseBound(solver.Time); err == nil {
			ladder = append(ladder, Rung{solver, bound})
		}
	}
	return ladder
}

// standingOf places a class of growth. A declared bound is an upper one, and a search that ends
// early stays well under it. So a class that was only fitted, and is none that a textbook would
// name, belongs to the lowest bound of its kind that lies above it.
func standingOf(ladder []Rung, class fit.Bound, fits bool) Standing {
	bound, found := class, fits
	for _, rung := range ladder {
		above := compareBounds(rung.Bound, class) >= 0 && rung.Bound.Explosive() == class.Explosive()
		if !fits && above && (!found || compareBounds(rung.Bound, bound) < 0) {
			bound, found = rung.Bound, true
		}
	}
	var sharing []int
	for i, rung := range ladder {
		if found && compareBounds(rung.Bound, bound) == 0 {
			sharing = append(sharing, i)
		}
	}
	var standing Standing
	next := slices.IndexFunc(ladder, func(rung Rung) bool { return compareBounds(rung.Bound, bound) < 0 })
	if sharing != nil {
		// The first three are what people write by hand, and any later ones are tuned.
		middle := sharing[(min(len(sharing), 3)-1)/2]
		standing.Like = &ladder[middle]
		for _, i := range sharing {
			if i != middle {
				standing.Peers = append(standing.Peers, ladder[i].Name)
			}
		}
		if next < 0 && slices.Contains(sharing, middle+1) {
			next = middle + 1
		}
	}
	if next >= 0 {
		standing.Next = &ladder[next]
	}
	return standing
}
