package judge

import (
	"encoding/json"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/problem/input"
	"example.com/solvebench/verify"
)

// Document is a result as JSON gives it.
type Document struct {
	Game     string  `json:"game"`
	Solution string  `json:"solution"`
	Language string  `json:"language,omitempty"`
	Verdict  Verdict `json:"verdict"`

	Before     []json.RawMessage `json:"before,omitempty"`
	Input      json.RawMessage   `json:"input,omitempty"`
	Size       int64             `json:"size,omitempty"`
	Got        *resultDocument   `json:"got,omitempty"`
	Want       *resultDocument   `json:"want,omitempty"`
	Line       []string          `json:"line,omitempty"`
	Cause      string            `json:"cause,omitempty"`
	SourceLine int               `json:"source_line,omitempty"`

	Cases   int              `json:"cases"`
	Layers  []verifiedLayer  `json:"layers,omitempty"`
	Calls   []callDocument   `json:"calls,omitempty"`
	Printed string           `json:"printed,omitempty"`
	Timings []timingDocument `json:"timings,omitempty"`
	Growth  *growthDocument  `json:"growth,omitempty"`
	Notes   []string         `json:"notes,omitempty"`
}

type callDocument struct {
	Input   json.RawMessage `json:"input"`
	Answer  json.RawMessage `json:"answer"`
	Seconds float64         `json:"seconds"`
}

type timingDocument struct {
	Workload string             `json:"workload"`
	Seconds  float64            `json:"seconds"`
	Solvers  map[string]float64 `json:"solvers,omitempty"`
}

type growthDocument struct {
	Estimate string `json:"estimate"`
	FromSize int64  `json:"from_size"`
	ToSize   int64  `json:"to_size"`
}

// ClassDocument is the results of a folder as JSON gives them.
type ClassDocument struct {
	Game      string     `json:"game"`
	Solutions []Document `json:"solutions"`
	LeftOut   []string   `json:"left_out,omitempty"`
}

// NewClassDocument also names the files that were left out.
func NewClassDocument(game impl.Game, results []Result, others []string) ClassDocument {
	document := ClassDocument{Game: game.Name, LeftOut: others}
	for _, result := range results {
		document.Solutions = append(document.Solutions, NewDocument(result))
	}
	return document
}

// NewDocument returns the JSON form of a result.
func NewDocument(result Result) Document {
	game := result.Game
	document := Document{Game: game.Name, Solution: result.Name, Language: result.Language, Verdict: result.Verdict,
		Cause: causeOf(result), Cases: result.Cases(), Printed: result.Printed, Notes: result.Notes}
	if failure := newFailureDocument(game, result.Failure); failure != nil {
		document.Before, document.Input, document.Size = failure.Before, failure.Input, game.Size(result.Failure.Input)
		document.Got, document.Want, document.Line = failure.Got, failure.Want, failure.Line
	}
	if result.Fault != nil {
		document.Cause, document.SourceLine = result.Fault.Message, result.Fault.Line
	}
	for _, layer := range result.Layers {
		document.Layers = append(document.Layers, verifiedLayer{layer.Name, layer.Cases, layer.Skipped, layer.Coverage, layer.Failure != nil})
	}
	for _, call := range result.Calls {
		document.Calls = append(document.Calls,
			callDocument{input.Arguments(game, call.Input), input.AnswerJSON(call.Answer), call.Elapsed.Seconds()})
	}
	if result.Placement != nil {
		document.addPlacement(result.Placement)
	}
	return document
}

func (d *Document) addPlacement(placement *Placement) {
	for _, timing := range placement.Timings {
		ours := map[string]float64{}
		for _, rung := range timing.Ours {
			if seconds := Seconds(rung); seconds > 0 {
				ours[rung.Solver] = seconds
			}
		}
		d.Timings = append(d.Timings, timingDocument{timing.ID, Seconds(timing.Solution), ours})
	}
	if growth := placement.Growth; growth != nil {
		d.Growth = &growthDocument{growth.Curve, growth.From, growth.To}
	}
}

type verifiedLayer struct {
	Name     string `json:"name"`
	Cases    int    `json:"cases"`
	Skipped  int    `json:"skipped"`
	Coverage string `json:"coverage,omitempty"`
	Failed   bool   `json:"failed"`
}

type failureDocument struct {
	Kind    verify.Kind       `json:"kind"`
	Impl    string            `json:"impl"`
	Input   json.RawMessage   `json:"input"`
	Before  []json.RawMessage `json:"before,omitempty"`
	Got     *resultDocument   `json:"got,omitempty"`
	Want    *resultDocument   `json:"want,omitempty"`
	Witness string            `json:"witness,omitempty"`
	Cause   string            `json:"cause,omitempty"`
	Line    []string          `json:"line,omitempty"`
	Replay  string            `json:"replay,omitempty"`
}

type resultDocument struct {
	Answer json.RawMessage `json:"answer,omitempty"`
	Value  *int64          `json:"value,omitempty"`
}

func newFailureDocument(game impl.Game, failure *verify.Failure) *failureDocument {
	if failure == nil {
		return nil
	}
	document := &failureDocument{
		Kind: failure.Kind, Impl: failure.Solver, Input: input.Arguments(game, failure.Input),
		Got: newResultDocument(game, failure.Input, failure.Got), Want: newResultDocument(game, failure.Input, failure.Want),
		Witness: failure.Witness, Line: failure.Line, Replay: failure.Replay,
	}
	for _, in := range failure.Before {
		document.Before = append(document.Before, input.Arguments(game, in))
	}
	if failure.Err != nil {
		document.Cause = failure.Err.Error()
	}
	return document
}

func newResultDocument(game impl.Game, in impl.Input, result *impl.Result) *resultDocument {
	if result == nil {
		return nil
	}
	document := &resultDocument{Answer: input.AnswerJSON(game.AnswerOf(in, *result))}
	if game.Scored && result.HasValue() {
		document.Value = &result.Value
	}
	return document
}
