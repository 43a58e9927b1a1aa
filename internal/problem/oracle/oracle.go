// Package oracle judges a solver's result by the best evidence that a budget allows: the
// reference minimax on small inputs, and the game's other solvers on large ones.
package oracle

import (
	"cmp"
	"context"
	"slices"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/problem/budget"
	"example.com/solvebench/internal/problem/minimax"
)

// An appeal may spend more than a second opinion, since disagreements are rare. An outsider's
// gets less: the ladder has checks of its own, and shrinking a failure appeals many times.
const (
	appealFactor         = 10
	outsiderPeerDivisor  = 50
	outsiderMovesDivisor = 100
)

// Oracle judges the solvers of one game.
type Oracle struct {
	Game impl.Game
	// ReferenceMoves is the most that the minimax may spend on an input as a matter of course.
	ReferenceMoves float64
	// PeerBudget is the most that another solver may.
	PeerBudget budget.Budget
	// PeerFailed, if set, is told of another solver that crashed or hung when it was asked.
	PeerFailed func(name string, in impl.Input, err error)
}

// Evidence is a result and who gave it.
type Evidence struct {
	impl.Result
	By string
}

// Verdict is the judgement on one result. Where nothing could judge it, Truth.By is empty.
type Verdict struct {
	Truth Evidence
	// Wrong is the result that the truth contradicts, if any. It may be that of the solver asked
	// for a second opinion, so that a right solver is not blamed for its neighbour's fault.
	Wrong *Evidence
}

// Covers tells whether the oracle can judge the named solver on an input.
func (o Oracle) Covers(name string, in impl.Input) bool {
	return o.Game.Rules.Work(in) <= o.ReferenceMoves || len(o.peers(name, in, o.PeerBudget)) > 0
}

// Judge holds a claim against the evidence. It fails only if ctx ends.
func (o Oracle) Judge(ctx context.Context, in impl.Input, claim Evidence) (Verdict, error) {
	if truth, ok := o.AskReference(ctx, in, o.ReferenceMoves); ok {
		return o.verdict(in, truth, claim), nil
	}
	opinion, ok := o.firstOpinion(ctx, in, o.peers(claim.By, in, o.PeerBudget))
	if !ok || Agree(o.Game, in, opinion.Result, claim.Result) {
		return Verdict{Truth: opinion}, ctx.Err()
	}
	return o.verdict(in, o.appeal(ctx, in, claim, opinion), claim, opinion), ctx.Err()
}

func (o Oracle) verdict(in impl.Input, truth Evidence, claims ...Evidence) Verdict {
	for _, claim := range claims {
		if !Agree(o.Game, in, truth.Result, claim.Result) {
			return Verdict{Truth: truth, Wrong: &claim}
		}
	}
	return Verdict{Truth: truth}
}

// appeal settles a disagreement. A third solver that backs the opinion ends it cheaply. Otherwise
// the minimax decides, or past its reach the simplest solver that can, as the likeliest to be right.
func (o Oracle) appeal(ctx context.Context, in impl.Input, claim, opinion Evidence) Evidence {
	limits, maxMoves := budget.Of(appealFactor*o.PeerBudget.Time), minimax.MaxMoves
	if o.rung(claim.By) == len(o.Game.Solvers) {
		limits, maxMoves = budget.Of(o.PeerBudget.Time/outsiderPeerDivisor), minimax.MaxMoves/outsiderMovesDivisor
	}
	others := slices.DeleteFunc(o.peers(claim.By, in, limits), func(peer impl.Solver) bool { return peer.Name == opinion.By })
	third, heard := o.firstOpinion(ctx, in, others)
	backed := heard && Agree(o.Game, in, third.Result, opinion.Result)
	// Two solvers above the claim's on the ladder may share a faulty shortcut.
	if backed && o.rung(claim.By) > min(o.rung(third.By), o.rung(opinion.By)) {
		return opinion
	}
	if truth, ok := o.AskReference(ctx, in, maxMoves); ok {
		return truth
	}
	witnesses := []Evidence{claim, opinion}
	if backed {
		return opinion
	} else if heard {
		witnesses = append(witnesses, third)
	}
	return slices.MinFunc(witnesses, func(a, b Evidence) int { return o.rung(a.By) - o.rung(b.By) })
}

// rung is a solver's place on the ladder. One that is not on it comes last.
func (o Oracle) rung(name string) int {
	if i := slices.IndexFunc(o.Game.Solvers, func(s impl.Solver) bool { return s.Name == name }); i >= 0 {
		return i
	}
	return len(o.Game.Solvers)
}

// AskReference runs the minimax, if it needs no more than maxMoves.
func (o Oracle) AskReference(ctx context.Context, in impl.Input, maxMoves float64) (Evidence, bool) {
	search, err := minimax.New(o.Game, in, maxMoves)
	if err != nil {
		return Evidence{}, false
	}
	result, err := search.Result(ctx)
	return Evidence{result, minimax.Name}, err == nil
}

func (o Oracle) firstOpinion(ctx context.Context, in impl.Input, peers []impl.Solver) (Evidence, bool) {
	for _, peer := range peers {
		cost, _ := peer.Cost(in) // it has accepted this input before
		result, err := CallWithin(ctx, Patience(cost), peer, slices.Clone(in), impl.Options{})
		if err == nil {
			return Evidence{result, peer.Name}, true
		}
		if o.PeerFailed != nil && ctx.Err() == nil {
			o.PeerFailed(peer.Name, in, err)
		}
	}
	return Evidence{}, false
}

// peers returns the other solvers that take the input and give its value, the cheapest first.
func (o Oracle) peers(name string, in impl.Input, limits budget.Budget) []impl.Solver {
	var peers []impl.Solver
	steps := map[string]float64{}
	for _, solver := range o.Game.Solvers {
		if solver.Name == name || solver.AnswerOnly || solver.Reset != nil || !budget.HasEstimate(solver) {
			continue
		}
		if cost, err := limits.Admit(solver, in); err == nil {
			peers, steps[solver.Name] = append(peers, solver), cost.Steps
		}
	}
	slices.SortStableFunc(peers, func(a, b impl.Solver) int { return cmp.Compare(steps[a.Name], steps[b.Name]) })
	return peers
}
