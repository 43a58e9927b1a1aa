// Package oracle judges a solver's result by the best evidence that a budget allows. In order,
// that is the minimax, a recorded result, one of the game's references, and another of its solvers.
// An input and a claimed result go in, and a [Verdict] comes out. Where a reference or a solver
// disagrees with the claim, further opinions decide which of the two is wrong.
//
// The package also makes the calls themselves, so that a panic or a hang becomes an error.
package oracle

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/problem/budget"
	"example.com/solvebench/internal/problem/minimax"
)

// Oracle judges the solvers of one game. It is not safe for concurrent use.
type Oracle struct {
	Game impl.Game
	// ReferenceMoves is the most that the minimax may examine to judge a result. To settle a
	// disagreement, it may examine [minimax.MaxMoves].
	ReferenceMoves float64
	// PeerBudget is the most that a reference or another solver may spend on an input.
	PeerBudget budget.Budget
	// PeerFailed, if set, is told of a reference or another solver that crashed or hung when asked.
	PeerFailed func(name string, in impl.Input, err error)

	learnt *learnt
}

// learnt is what an oracle finds out as it works. Those derived by [Oracle.Within] share it.
type learnt struct {
	recorded map[string]Evidence // by input
	longest  int                 // of the recorded inputs; a longer one need not be made into a key
	dropped  []string
}

// Within returns an oracle with other limits, which shares the dropped witnesses with o.
func (o *Oracle) Within(referenceMoves float64, peers budget.Budget) *Oracle {
	return &Oracle{Game: o.Game, ReferenceMoves: referenceMoves, PeerBudget: peers, PeerFailed: o.PeerFailed, learnt: o.state()}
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
	// Unbacked means that no third opinion sided with either, so the simpler solver was believed.
	Unbacked bool
}

// Covers reports whether the oracle can judge the named solver on an input.
func (o *Oracle) Covers(name string, in impl.Input) bool {
	return o.CoversWithin(o.PeerBudget, name, in)
}

// CoversWithin is [Oracle.Covers] with another budget for references and other solvers.
func (o *Oracle) CoversWithin(limits budget.Budget, name string, in impl.Input) bool {
	if _, ok := o.lookUp(in); ok || o.Game.Rules.Work(in) <= o.ReferenceMoves {
		return true
	}
	return slices.ContainsFunc(o.Witnesses(name), func(witness impl.Solver) bool { return limits.Allows(witness, in) })
}

// Steps estimates what it costs to judge the named solver on an input. It is infinite if nothing can.
func (o *Oracle) Steps(name string, in impl.Input) float64 {
	if _, ok := o.lookUp(in); ok {
		return 0
	}
	if moves := o.Game.Rules.Work(in); moves <= o.ReferenceMoves {
		return moves * minimax.StepsPerMove
	}
	for _, solvers := range [][]impl.Solver{o.Game.Checks.References, o.Game.Solvers} {
		if cheapest := o.affordable(solvers, in, o.PeerBudget, Evidence{By: name}); len(cheapest) > 0 {
			cost, _ := cheapest[0].Cost(in)
			return cost.Steps
		}
	}
	return math.Inf(1)
}

// Judge holds a claim against the evidence. It fails only if ctx ends.
func (o *Oracle) Judge(ctx context.Context, in impl.Input, claim Evidence) (Verdict, error) {
	if truth, ok := o.AskMinimax(ctx, in, o.ReferenceMoves); ok {
		return o.verdict(in, truth, claim), nil
	}
	if truth, ok := o.lookUp(in); ok {
		return o.verdict(in, truth, claim), nil
	}
	// A reference comes first even where a solver is cheaper, since solvers may share an engine.
	opinion, ok := o.firstOpinion(ctx, in, o.affordable(o.Game.Checks.References, in, o.PeerBudget, claim))
	if !ok && o.Game.Rules.Moves == nil && len(o.Game.Solvers) > 0 { // the simplest stands in for the minimax
		limits := budget.Of(time.Duration(o.ReferenceMoves * minimax.StepsPerMove))
		opinion, ok = o.firstOpinion(ctx, in, o.affordable(o.Game.Solvers[:1], in, limits, claim))
	}
	if !ok {
		opinion, ok = o.firstOpinion(ctx, in, o.affordable(o.Game.Solvers, in, o.PeerBudget, claim))
	}
	if !ok || Agree(o.Game, in, opinion.Result, claim.Result) {
		return Verdict{Truth: opinion}, ctx.Err()
	}
	truth, backed := o.appeal(ctx, in, claim, opinion)
	verdict := o.verdict(in, truth, claim, opinion)
	verdict.Unbacked = !backed
	return verdict, ctx.Err()
}

func (o *Oracle) verdict(in impl.Input, truth Evidence, claims ...Evidence) Verdict {
	for _, claim := range claims {
		if !Agree(o.Game, in, truth.Result, claim.Result) {
			return Verdict{Truth: truth, Wrong: &claim}
		}
	}
	return Verdict{Truth: truth}
}

// AskMinimax runs the minimax, if it needs no more than maxMoves.
func (o *Oracle) AskMinimax(ctx context.Context, in impl.Input, maxMoves float64) (Evidence, bool) {
	if o.Game.Rules.Work(in) > maxMoves {
		return Evidence{}, false
	}
	result, err := o.remembered(ctx, minimax.Name, in, func() (impl.Result, error) {
		search, err := minimax.New(o.Game, in, maxMoves)
		if err != nil {
			return impl.Result{}, err
		}
		return search.Result(ctx)
	})
	return Evidence{result, minimax.Name}, err == nil
}

// Witnesses returns the references and the solvers that could judge the named one, the simplest first.
func (o *Oracle) Witnesses(name string) []impl.Solver {
	return slices.DeleteFunc(o.bySimplicity(), func(solver impl.Solver) bool { return solver.Name == name || !o.canJudge(solver) })
}

// Drop stops asking the named reference or solver, and returns it. It reports false if the oracle
// was not asking it.
func (o *Oracle) Drop(name string) (impl.Solver, bool) {
	for _, solver := range o.bySimplicity() {
		if solver.Name == name && o.canJudge(solver) {
			o.state().dropped = append(o.state().dropped, name)
			return solver, true
		}
	}
	return impl.Solver{}, false
}

func (o *Oracle) bySimplicity() []impl.Solver {
	return slices.Concat(o.Game.Checks.References, o.Game.Solvers)
}

func (o *Oracle) canJudge(solver impl.Solver) bool {
	return !solver.AnswerOnly && solver.Reset == nil && budget.HasEstimate(solver) && !slices.Contains(o.state().dropped, solver.Name)
}

// affordable returns those of the solvers that can judge the input within the limits and have not
// been heard yet, the cheapest first.
func (o *Oracle) affordable(solvers []impl.Solver, in impl.Input, limits budget.Budget, heard ...Evidence) []impl.Solver {
	var admitted []impl.Solver
	steps := map[string]float64{}
	for _, solver := range solvers {
		if !o.canJudge(solver) || slices.ContainsFunc(heard, func(e Evidence) bool { return e.By == solver.Name }) {
			continue
		}
		if cost, err := limits.Admit(solver, in); err == nil {
			admitted, steps[solver.Name] = append(admitted, solver), cost.Steps
		}
	}
	slices.SortStableFunc(admitted, func(a, b impl.Solver) int { return cmp.Compare(steps[a.Name], steps[b.Name]) })
	return admitted
}

func (o *Oracle) firstOpinion(ctx context.Context, in impl.Input, solvers []impl.Solver) (Evidence, bool) {
	for _, solver := range solvers {
		result, err := o.remembered(ctx, solver.Name, in, func() (impl.Result, error) {
			cost, _ := solver.Cost(in) // it has accepted this input before
			return CallWithin(ctx, Patience(cost), solver, slices.Clone(in), impl.Options{})
		})
		if err == nil {
			return Evidence{result, solver.Name}, true
		}
		if o.PeerFailed != nil && ctx.Err() == nil {
			o.PeerFailed(solver.Name, in, err)
		}
	}
	return Evidence{}, false
}
