package suite

import (
	"example.com/solvebench/bench"
)

// Document is the JSON form of a run.
type Document struct {
	Benchmarks []Benchmark `json:"benchmarks"`
	// Counts is set if the states were held against recorded ones.
	Counts *CountChanges `json:"counts,omitempty"`
}

// Benchmark is one solver on one input.
type Benchmark struct {
	Name    string `json:"name"`
	Game    string `json:"game"`
	Input   string `json:"input"`
	Impl    string `json:"impl"`
	Threads int    `json:"threads"`
	LeftOut string `json:"left_out,omitempty"`
	Failure string `json:"failure,omitempty"`

	States    int64    `json:"states,omitempty"`
	Confirmed bool     `json:"confirmed"`
	Samples   []Sample `json:"samples,omitempty"`
}

// Sample is the average of N calls in a row.
type Sample struct {
	N           int     `json:"iterations"`
	Nanoseconds float64 `json:"ns_per_op"`
	Bytes       uint64  `json:"bytes_per_op"`
	Allocs      uint64  `json:"allocs_per_op"`
}

// NewDocument lists every rung of the results, timed or not.
func NewDocument(results bench.Results) Document {
	var document Document
	for _, ladder := range results.Ladders {
		for _, rung := range ladder.Rungs {
			solver := Benchmark{
				Name: "Benchmark" + rung.Name, Game: ladder.Game, Input: ladder.Input, Impl: rung.Solver, Threads: rung.Threads,
				LeftOut: rung.LeftOut, States: rung.Result.States, Confirmed: rung.Confirmed,
			}
			if rung.Failure != nil {
				solver.Failure = rung.Failure.Error()
			}
			for _, taken := range rung.Samples {
				solver.Samples = append(solver.Samples, Sample(taken))
			}
			document.Benchmarks = append(document.Benchmarks, solver)
		}
	}
	return document
}
