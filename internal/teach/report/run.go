// Package report gathers and stores the measurements behind `solvebench report`. Games go into
// [Measure], and a [Run] comes out, which package page draws. [Open] reads a saved run, or a plain Go
// benchmark file as a run that measured less.
//
// Measuring has four stages. Verifying (verify.go) and counting (measure.go) use every processor.
// Timing (timing.go) and weighing the heap then each run alone, and do nothing that could be done before.
package report

import (
	"fmt"
	"slices"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/benchfile"
)

// Run is all that a page says of solvers. It includes their source, so that an old run is never
// shown beside newer code. Users keep these files: fields may be added, but never changed.
type Run struct {
	Made    time.Time `json:"made,omitzero"`
	Tool    string    `json:"tool,omitempty"` // the version of solvebench
	Machine Machine   `json:"machine"`
	Quick   bool      `json:"quick,omitempty"`
	Games   []Game    `json:"games"`

	Imported *Import `json:"-"` // set for a Go benchmark file
}

// Machine is where a run was measured. Any part may be unknown.
type Machine struct {
	CPU  string `json:"cpu,omitempty"`
	OS   string `json:"os,omitempty"`
	Arch string `json:"arch,omitempty"`
	Go   string `json:"go,omitempty"`
}

// Game is one ladder.
type Game struct {
	Name     string   `json:"name"`
	Title    string   `json:"title"`
	Summary  string   `json:"summary,omitempty"`
	SizeName string   `json:"size_name"`
	LeetCode int      `json:"leetcode,omitempty"`
	Solvers  []Solver `json:"solvers"`
	Faults   []Fault  `json:"faults,omitempty"`

	// Yardsticks are imported timings of other work than solving one input, a ladder for each kind.
	Yardsticks []Game `json:"-"`
}

// Solver is one rung of a ladder.
type Solver struct {
	Name         string        `json:"name"`
	Idea         string        `json:"idea,omitempty"`
	Bounds       Bounds        `json:"bounds"`
	Verdicts     Bounds        `json:"verdicts,omitzero"` // on each bound, such as "tight"
	File         string        `json:"file,omitempty"`
	Source       string        `json:"source,omitempty"`
	Engine       []Listing     `json:"engine,omitempty"`
	Verification *Verification `json:"verification,omitempty"` // nil if it was not verified
	Points       []Point       `json:"points,omitempty"`       // in ascending order of size
}

// Listing is a file of the code that a solver calls.
type Listing struct {
	File   string `json:"file"`
	Source string `json:"source"`
}

// Bounds are those that a solver declares, as in [impl.Solver].
type Bounds struct {
	Time   string `json:"time,omitempty"`
	States string `json:"states,omitempty"`
	Space  string `json:"space,omitempty"`
}

// Verification is the verdict on a solver, which passed if Failure is empty.
type Verification struct {
	Checks  int    `json:"checks"`
	Failure string `json:"failure,omitempty"`
}

// Point is one solver on one input. What was not measured is nil, or 0 where 0 cannot occur.
type Point struct {
	Input          string    `json:"input"`
	Size           int64     `json:"size"`
	Seconds        []float64 `json:"seconds,omitempty"` // of one call, in each sample
	States         int64     `json:"states,omitempty"`
	PeakBytes      *int64    `json:"peak_bytes,omitempty"`
	Depth          int64     `json:"depth,omitempty"`
	AllocatedBytes *int64    `json:"allocated_bytes,omitempty"`
	Allocations    *int64    `json:"allocations,omitempty"`

	// Aside marks an imported input that differs from the others in more than size.
	Aside bool `json:"-"`
}

// Fault is a solver that is wrong on purpose, and what each layer of verification made of it.
type Fault struct {
	Name     string  `json:"name"`
	Idea     string  `json:"idea,omitempty"`
	Layers   []Layer `json:"layers"`
	Evidence string  `json:"evidence,omitempty"`
}

// Layer is one kind of check, which stops at the check that catches a fault.
type Layer struct {
	Name   string `json:"name"`
	Checks int    `json:"checks"`
	Caught bool   `json:"caught"`
}

// Caught reports whether any layer caught the fault.
func (f Fault) Caught() bool {
	return slices.ContainsFunc(f.Layers, func(layer Layer) bool { return layer.Caught })
}

// Describe returns a game and its ladder with nothing measured yet.
func Describe(game impl.Game) Game {
	described := Game{
		Name: game.Name, Title: game.Title, Summary: game.Summary, SizeName: game.SizeName, LeetCode: game.LeetCode.Number,
	}
	for _, solver := range game.Solvers {
		var engine []Listing
		for _, listing := range solver.Engine {
			engine = append(engine, Listing(listing))
		}
		described.Solvers = append(described.Solvers, Solver{
			Name: solver.Name, Idea: solver.Idea, File: solver.File, Source: solver.Source, Engine: engine,
			Bounds: Bounds{Time: solver.Time, States: solver.States, Space: solver.Space},
		})
	}
	return described
}

// Inputs returns a point for each input that any solver ran, in ascending order of size.
func (g Game) Inputs() []Point {
	var inputs []Point
	seen := map[string]bool{}
	for _, solver := range g.Solvers {
		for _, point := range solver.Points {
			if !seen[point.Input] {
				inputs, seen[point.Input] = append(inputs, point), true
			}
		}
	}
	slices.SortStableFunc(inputs, bySize)
	return inputs
}

// Failed reports whether the solver was verified and found wrong.
func (s Solver) Failed() bool { return s.Verification != nil && s.Verification.Failure != "" }

// At returns the solver's point for an input.
func (s Solver) At(input string) (Point, bool) {
	i := slices.IndexFunc(s.Points, func(point Point) bool { return point.Input == input })
	if i < 0 {
		return Point{}, false
	}
	return s.Points[i], true
}

// Time returns the median of the samples, of which there must be one at least.
func (p Point) Time() float64 { return benchfile.Median(p.Seconds) }

// Failures lists the checks that failed, a line for each. Quick checks may well miss a planted fault.
func (r *Run) Failures() []string {
	failures := []string{}
	if r.Imported != nil && r.Imported.Failure != "" {
		failures = append(failures, r.Imported.Failure)
	}
	for _, game := range r.Games {
		for _, solver := range game.Solvers {
			if solver.Failed() {
				failures = append(failures, fmt.Sprintf("%s %s failed verification: %s", game.Name, solver.Name, solver.Verification.Failure))
			}
		}
		for _, fault := range game.Faults {
			if !fault.Caught() && !r.Quick {
				failures = append(failures, fmt.Sprintf("%s: verification missed the planted fault %s", game.Name, fault.Name))
			}
		}
	}
	return failures
}
