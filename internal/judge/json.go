package judge

import (
	"encoding/json"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/measure/verification"
	"example.com/solvebench/internal/problem/input"
)

// Document is a result as JSON gives it.
type Document struct {
	Game     string  `json:"game"`
	Solution string  `json:"solution"`
	Language string  `json:"language,omitempty"`
	Verdict  Verdict `json:"verdict"`

	Before     []json.RawMessage            `json:"before,omitempty"`
	Input      json.RawMessage              `json:"input,omitempty"`
	Size       int64                        `json:"size,omitempty"`
	Got        *verification.ResultDocument `json:"got,omitempty"`
	Want       *verification.ResultDocument `json:"want,omitempty"`
	Line       []string                     `json:"line,omitempty"`
	Cause      string                       `json:"cause,omitempty"`
	SourceLine int                          `json:"source_line,omitempty"`

	Cases   int                          `json:"cases"`
	Layers  []verification.LayerDocument `json:"layers,omitempty"`
	Calls   []callDocument               `json:"calls,omitempty"`
	Printed string                       `json:"printed,omitempty"`
	Timings []timingDocument             `json:"timings,omitempty"`
	Growth  *growthDocument              `json:"growth,omitempty"`
	Notes   []string                     `json:"notes,omitempty"`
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
		Cause: causeOf(result), Cases: result.Cases(), Layers: verification.NewLayerDocuments(result.Layers),
		Printed: result.Printed, Notes: result.Notes}
	if failure := verification.NewFailureDocument(game, result.Failure); failure != nil {
		document.Before, document.Input, document.Size = failure.Before, failure.Input, game.Size(result.Failure.Input)
		document.Got, document.Want, document.Line = failure.Got, failure.Want, failure.Line
	}
	if result.Fault != nil {
		document.Cause, document.SourceLine = result.Fault.Message, result.Fault.Line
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
