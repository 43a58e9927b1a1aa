package judge

import (
	"slices"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/bigo"
	"example.com/solvebench/internal/growth"
)

// Rung is a solver on the game's ladder, with the bound that it declares on its time.
type Rung struct {
	impl.Solver
	Bound bigo.Bound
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

// ladderOf returns the game's solvers that declare a bound.
func ladderOf(game impl.Game) []Rung {
	var ladder []Rung
	for _, solver := range game.Solvers {
		if bound, err := bigo.Parse(solver.Time); err == nil {
			ladder = append(ladder, Rung{solver, bound})
		}
	}
	return ladder
}

// standingOf places a solution's growth on the ladder. A declared bound is an upper one, and a search
// that ends early stays well under it. So a class that is rough, or that falls short of a bound by less
// than the sizes can show, belongs to the lowest bound of its kind that lies above it.
func standingOf(ladder []Rung, c growth.Conclusion, points []growth.Point) Standing {
	class := c.Class
	reach := class.Bound.Times(bigo.Bound{Power: 0.5})
	if !class.Decided && class.Bound.Explosive() {
		reach = class.Above
	}
	bound, found := class.Bound, false
	for _, rung := range ladder {
		// A rough class describes only the sizes that were counted, and there 2.1^n lies under n·2^n.
		above := bigo.Compare(rung.Bound, class.Bound) >= 0 || class.Rough && c.Measure == growth.BySteps && stepsKeepTo(points, rung.Bound)
		sameKind := rung.Bound.Explosive() == class.Bound.Explosive()
		near := class.Rough || bigo.Compare(rung.Bound, reach) <= 0
		if above && sameKind && near && (!found || bigo.Compare(rung.Bound, bound) < 0) {
			bound, found = rung.Bound, true
		}
	}
	var sharing []int
	for i, rung := range ladder {
		if found && bigo.Compare(rung.Bound, bound) == 0 {
			sharing = append(sharing, i)
		}
	}
	var standing Standing
	next := slices.IndexFunc(ladder, func(rung Rung) bool { return bigo.Compare(rung.Bound, bound) < 0 })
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

// stepsKeepTo reports whether a bound holds for the counts alone, so that a rung does not depend on times.
func stepsKeepTo(points []growth.Point, bound bigo.Bound) bool {
	var counts growth.Evidence
	for _, point := range points {
		counts.Points = append(counts.Points, growth.Point{Size: point.Size, Steps: point.Steps})
	}
	return growth.Analyse(counts, &bound).Verdict.Holds()
}
