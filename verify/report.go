package verify

import (
	"example.com/solvebench/impl"
)

// Report is what a run covered and found.
type Report struct {
	Layers []Layer
	Reach  Reach
	// Answers counts the answers to random inputs. If one is rare, those inputs test little.
	Answers map[impl.Answer]int
	// Unchecked holds the indexes of the [Options.Cases] that the solver refused, or that nothing
	// could judge.
	Unchecked []int
	// Judged counts the results that were held against one known in another way. If it is zero,
	// passing shows only that the solver is consistent and keeps the game's laws.
	Judged int
	// Notes say what was skipped because the game leaves a part out.
	Notes []string

	// Failure is the first fault found in the solver, if any.
	Failure *Failure
	// PeerFailure is a fault in another solver, which showed when it was asked to cross-check.
	PeerFailure *Failure
}

// Cases is the number of checks made in all layers.
func (r Report) Cases() int {
	cases := 0
	for _, layer := range r.Layers {
		cases += layer.Cases
	}
	return cases
}

// Reach is how far the checks went, in terms of [impl.Game.Size]. An input that the solver settles by a
// shortcut, for far less than the hard input of the same size would cost, does not count.
type Reach struct {
	Enumerated   impl.Limits // the range of the exhaustive layer
	Exhaustive   int64       // up to this size, all of that range that the method applies to was checked
	CrossChecked int64       // the largest input judged by the minimax, a second method or another solver
	Threaded     int64       // the largest that was judged so on more than one thread
	Laws         int64       // the largest input held to a law
}

// Layer is one kind of check.
type Layer struct {
	// Name is "examples", "exhaustive", "properties", "fuzz corpus", "hard inputs", "conduct",
	// "large inputs" or "thresholds". With an [Options.TimeBudget], "edges" and "sample" take the
	// place of the last two. For [Options.Cases] it is "cases".
	Name     string
	Cases    int    // checked, up to and including a failure
	Skipped  int    // too costly for the solver, or for anything that could judge it
	Coverage string // for people: what the cases were, where the counts do not tell; empty after a failure
	Failure  *Failure
}
