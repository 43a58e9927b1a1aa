package oracle

import (
	"cmp"
	"context"
	"slices"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/problem/budget"
	"example.com/solvebench/internal/problem/minimax"
)

// appealFactor is how much more a third opinion may cost than a second, since disagreements are rare.
const appealFactor = 10

// appeal settles a disagreement, and reports whether anyone else backs the result that it returns.
// A third opinion against the claim ends it cheaply. Otherwise the minimax decides. Past its reach
// the simplest solver that is left is heard too, and the majority wins.
func (o *Oracle) appeal(ctx context.Context, in impl.Input, claim, opinion Evidence) (truth Evidence, backed bool) {
	limits, heard := budget.Of(appealFactor*o.PeerBudget.Time), []Evidence{claim, opinion}
	if third, ok := o.firstOpinion(ctx, in, o.affordable(o.bySimplicity(), in, limits, heard...)); ok {
		// Two solvers above the claim's on the ladder may share a faulty shortcut.
		if Agree(o.Game, in, third.Result, opinion.Result) && o.rank(claim.By) > min(o.rank(third.By), o.rank(opinion.By)) {
			return opinion, true
		}
		heard = append(heard, third)
	}
	if truth, ok := o.AskMinimax(ctx, in, minimax.MaxMoves); ok {
		return truth, true
	}
	rest := o.affordable(o.bySimplicity(), in, limits, heard...)
	slices.SortFunc(rest, func(a, b impl.Solver) int { return o.rank(a.Name) - o.rank(b.Name) })
	if fourth, ok := o.firstOpinion(ctx, in, rest); ok {
		heard = append(heard, fourth)
	}
	return o.majority(in, claim, heard)
}

// majority breaks a tie for the simplest solver, as the likeliest to be right.
func (o *Oracle) majority(in impl.Input, claim Evidence, heard []Evidence) (truth Evidence, backed bool) {
	votes := func(e Evidence) (count int) {
		for _, other := range heard {
			if Agree(o.Game, in, e.Result, other.Result) {
				count++
			}
		}
		return count
	}
	truth = slices.MinFunc(heard, func(a, b Evidence) int { return cmp.Or(votes(b)-votes(a), o.rank(a.By)-o.rank(b.By)) })
	if truth.By != claim.By {
		return truth, votes(truth) > 1
	}
	// A claim is no evidence for itself, so name whoever backs it.
	for _, other := range heard[1:] {
		if Agree(o.Game, in, claim.Result, other.Result) {
			return other, true
		}
	}
	return claim, false
}

// rank orders the references and the ladder from the simplest. Any other solver comes last.
func (o *Oracle) rank(name string) int {
	all := o.bySimplicity()
	if i := slices.IndexFunc(all, func(s impl.Solver) bool { return s.Name == name }); i >= 0 {
		return i
	}
	return len(all)
}
