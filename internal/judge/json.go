package judge

import (
	"encoding/json"

	"example.com/solvebench/internal/base/bigo"
	"example.com/solvebench/internal/ladder/verification"
	"example.com/solvebench/internal/problem/input"
)

// document is the JSON form of a result.
type document struct {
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
	Claim   *Claim                       `json:"claim,omitempty"`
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
	Method   string `json:"method"`

	Rough    bool            `json:"rough"`
	Outpaced bool            `json:"time_outpaces_steps"`
	Rung     string          `json:"rung,omitempty"`
	Next     string          `json:"next,omitempty"`
	Idea     string          `json:"idea,omitempty"`
	Steps    []stepsDocument `json:"steps,omitempty"`
}

type stepsDocument struct {
	Size  int64 `json:"size"`
	Steps int64 `json:"steps"`
}

// classDocument is the JSON form of the results of a folder.
type classDocument struct {
	Game      string     `json:"game"`
	Solutions []document `json:"solutions"`
	LeftOut   []string   `json:"left_out,omitempty"`
}

// Document returns the value to encode as JSON, whose form depends on whether a folder was judged.
func (r Report) Document() any {
	class := classDocument{Game: r.Results[0].Game.Name, LeftOut: r.leftOut}
	for _, result := range r.Results {
		class.Solutions = append(class.Solutions, newDocument(result))
	}
	if !r.isClass {
		return class.Solutions[0]
	}
	return class
}

func newDocument(result Result) document {
	game := result.Game
	d := document{Game: game.Name, Solution: result.Name, Language: result.Language, Verdict: result.Verdict,
		Cause: result.cause(), Cases: result.cases(), Layers: verification.NewLayerDocuments(result.Layers),
		Printed: result.Printed, Claim: result.Claim, Notes: result.Notes}
	if failure := verification.NewFailureDocument(game, result.Failure); failure != nil {
		d.Before, d.Input, d.Size = failure.Before, failure.Input, game.Size(result.Failure.Input)
		d.Got, d.Want, d.Line = failure.Got, failure.Want, failure.Line
	}
	if result.Fault != nil {
		d.Cause, d.SourceLine = result.Fault.Message, result.Fault.Line
	}
	for _, call := range result.Calls {
		d.Calls = append(d.Calls,
			callDocument{input.Arguments(game, call.Input), input.AnswerJSON(call.Answer), call.Elapsed.Seconds()})
	}
	for _, timing := range result.Timings {
		ours := map[string]float64{}
		for _, rung := range timing.Ours {
			if seconds := medianSeconds(rung.Samples); seconds > 0 {
				ours[rung.Solver] = seconds
			}
		}
		d.Timings = append(d.Timings, timingDocument{timing.Workload, medianSeconds(timing.Samples), ours})
	}
	if result.Growth != nil {
		d.Growth = newGrowthDocument(result.Growth)
	}
	return d
}

func newGrowthDocument(g *Growth) *growthDocument {
	d := &growthDocument{Estimate: g.Class.Bound.String(), FromSize: g.Points[0].Size, ToSize: g.Points[len(g.Points)-1].Size,
		Method: string(g.Measure), Rough: g.Class.Rough && (g.Like == nil || g.Like.Bound != g.Class.Bound), Outpaced: g.Outpaced}
	if g.Class.Bound == (bigo.Bound{}) {
		d.Estimate = "constant"
	}
	for _, point := range g.Points {
		if point.Steps > 0 {
			d.Steps = append(d.Steps, stepsDocument{point.Size, int64(point.Steps)})
		}
	}
	if g.Like != nil {
		d.Rung = g.Like.Name
	}
	if g.Next != nil {
		d.Next, d.Idea = g.Next.Name, g.Next.Idea
	}
	return d
}
