package cli

import (
	"encoding/json"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/judge"
	"example.com/solvebench/internal/problem/input"
)

type judgement struct {
	Game     string        `json:"game"`
	Solution string        `json:"solution"`
	Language string        `json:"language,omitempty"`
	Verdict  judge.Verdict `json:"verdict"`

	Before     []json.RawMessage `json:"before,omitempty"`
	Input      json.RawMessage   `json:"input,omitempty"`
	Size       int64             `json:"size,omitempty"`
	Got        *resultDocument   `json:"got,omitempty"`
	Want       *resultDocument   `json:"want,omitempty"`
	Line       []string          `json:"line,omitempty"`
	Cause      string            `json:"cause,omitempty"`
	SourceLine int               `json:"source_line,omitempty"`

	Cases   int             `json:"cases"`
	Layers  []verifiedLayer `json:"layers,omitempty"`
	Calls   []judgedCall    `json:"calls,omitempty"`
	Printed string          `json:"printed,omitempty"`
	Timings []judgedTiming  `json:"timings,omitempty"`
	Growth  *judgedGrowth   `json:"growth,omitempty"`
	Notes   []string        `json:"notes,omitempty"`
}

type judgedCall struct {
	Input   json.RawMessage `json:"input"`
	Answer  json.RawMessage `json:"answer"`
	Seconds float64         `json:"seconds"`
}

type judgedTiming struct {
	Workload string             `json:"workload"`
	Seconds  float64            `json:"seconds"`
	Solvers  map[string]float64 `json:"solvers,omitempty"`
}

type judgedGrowth struct {
	Estimate string `json:"estimate"`
	FromSize int64  `json:"from_size"`
	ToSize   int64  `json:"to_size"`
}

type classDocument struct {
	Game      string      `json:"game"`
	Solutions []judgement `json:"solutions"`
	LeftOut   []string    `json:"left_out,omitempty"`
}

func newClassDocument(game impl.Game, results []judge.Result, others []string) classDocument {
	document := classDocument{Game: game.Name, LeftOut: others}
	for _, result := range results {
		document.Solutions = append(document.Solutions, newJudgement(game, result))
	}
	return document
}

func newJudgement(game impl.Game, result judge.Result) judgement {
	document := judgement{Game: game.Name, Solution: result.Name, Language: result.Language, Verdict: result.Verdict,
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
			judgedCall{input.Arguments(game, call.Input), input.AnswerJSON(call.Answer), call.Elapsed.Seconds()})
	}
	if result.Placement != nil {
		document.addPlacement(result.Placement)
	}
	return document
}

func (j *judgement) addPlacement(placement *judge.Placement) {
	for _, timing := range placement.Timings {
		ours := map[string]float64{}
		for _, rung := range timing.Ours {
			if seconds := judge.Seconds(rung); seconds > 0 {
				ours[rung.Solver] = seconds
			}
		}
		j.Timings = append(j.Timings, judgedTiming{timing.ID, judge.Seconds(timing.Solution), ours})
	}
	if growth := placement.Growth; growth != nil {
		j.Growth = &judgedGrowth{growth.Curve, growth.From, growth.To}
	}
}
