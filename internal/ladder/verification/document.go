package verification

import (
	"encoding/json"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/problem/input"
	"example.com/solvebench/verify"
)

// Document is a check as JSON.
type Document struct {
	Game        string              `json:"game"`
	Impl        string              `json:"impl"`
	Layers      []LayerDocument     `json:"layers"`
	Answers     map[impl.Answer]int `json:"answers,omitempty"`
	Failure     *FailureDocument    `json:"failure,omitempty"`
	PeerFailure *FailureDocument    `json:"peer_failure,omitempty"`
	Reach       *ReachDocument      `json:"reach,omitempty"`
	Notes       []string            `json:"notes,omitempty"`
}

// ReachDocument is a [verify.Reach] as JSON.
type ReachDocument struct {
	Exhaustive   int64 `json:"exhaustive"`
	CrossChecked int64 `json:"cross_checked"`
	Laws         int64 `json:"laws"`
	Threaded     int64 `json:"threaded"`
}

// LayerDocument is a [verify.Layer] as JSON.
type LayerDocument struct {
	Name     string `json:"name"`
	Cases    int    `json:"cases"`
	Skipped  int    `json:"skipped"`
	Coverage string `json:"coverage,omitempty"`
	Failed   bool   `json:"failed"`
}

// FailureDocument is a [verify.Failure] as JSON.
type FailureDocument struct {
	Kind    verify.Kind       `json:"kind"`
	Impl    string            `json:"impl"`
	Input   json.RawMessage   `json:"input"`
	Before  []json.RawMessage `json:"before,omitempty"`
	Got     *ResultDocument   `json:"got,omitempty"`
	Want    *ResultDocument   `json:"want,omitempty"`
	Witness string            `json:"witness,omitempty"`
	Cause   string            `json:"cause,omitempty"`
	Line    []string          `json:"line,omitempty"`
	Replay  string            `json:"replay,omitempty"`
}

// ResultDocument is an [impl.Result] as JSON.
type ResultDocument struct {
	Answer json.RawMessage `json:"answer,omitempty"`
	Value  *int64          `json:"value,omitempty"`
}

// Document returns the check as JSON.
func (c Check) Document() Document {
	document := Document{
		Game: c.Game.Name, Impl: c.Solver.Name, Layers: NewLayerDocuments(c.Layers), Notes: c.Notes,
		Failure: NewFailureDocument(c.Game, c.Failure), PeerFailure: NewFailureDocument(c.Game, c.PeerFailure),
	}
	if reach := c.Reach; c.Failure == nil && len(c.Options.Cases) == 0 {
		document.Reach = &ReachDocument{reach.Exhaustive, reach.CrossChecked, reach.Laws, reach.Threaded}
	}
	if c.Game.Answers != nil { // where the answer is a number, nearly every one comes once
		document.Answers = c.Answers
	}
	return document
}

// NewLayerDocuments returns the layers as JSON.
func NewLayerDocuments(layers []verify.Layer) []LayerDocument {
	var documents []LayerDocument
	for _, layer := range layers {
		documents = append(documents, LayerDocument{layer.Name, layer.Cases, layer.Skipped, layer.Coverage, layer.Failure != nil})
	}
	return documents
}

// NewFailureDocument returns nil for no failure.
func NewFailureDocument(game impl.Game, failure *verify.Failure) *FailureDocument {
	if failure == nil {
		return nil
	}
	document := &FailureDocument{
		Kind: failure.Kind, Impl: failure.Solver, Input: input.Arguments(game, failure.Input),
		Got: NewResultDocument(game, failure.Input, failure.Got), Want: NewResultDocument(game, failure.Input, failure.Want),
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

// NewResultDocument returns nil for no result.
func NewResultDocument(game impl.Game, in impl.Input, result *impl.Result) *ResultDocument {
	if result == nil {
		return nil
	}
	document := &ResultDocument{Answer: input.AnswerJSON(game.AnswerOf(in, *result))}
	if game.Scored && result.HasValue() {
		document.Value = &result.Value
	}
	return document
}
