package judge

import (
	"encoding/json"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/bigo"
	"example.com/solvebench/internal/growth"
	"example.com/solvebench/internal/ladder/verification"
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
	Claim   *claimDocument               `json:"claim,omitempty"`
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

type claimDocument struct {
	Bound   string         `json:"bound"`
	Verdict growth.Verdict `json:"verdict"`
	Reasons []string       `json:"reasons"`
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
	if result.Growth != nil {
		document.Growth = newGrowthDocument(result.Growth)
	}
	if result.Claim != nil {
		document.Claim = new(claimDocument(*result.Claim))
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
}

func newGrowthDocument(g *Growth) *growthDocument {
	document := &growthDocument{Estimate: g.Class.Bound.String(), FromSize: g.Points[0].Size, ToSize: g.Points[len(g.Points)-1].Size,
		Method: string(g.Measure), Rough: g.Class.Rough && (g.Like == nil || g.Like.Bound != g.Class.Bound), Outpaced: g.Outpaced}
	if g.Class.Bound == (bigo.Bound{}) {
		document.Estimate = "constant"
	}
	for _, point := range g.Points {
		if point.Steps > 0 {
			document.Steps = append(document.Steps, stepsDocument{point.Size, int64(point.Steps)})
		}
	}
	if g.Like != nil {
		document.Rung = g.Like.Name
	}
	if g.Next != nil {
		document.Next, document.Idea = g.Next.Name, g.Next.Idea
	}
	return document
}
