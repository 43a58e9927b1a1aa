package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/problem/input"
	"example.com/solvebench/verify"
)

// printCoverage prints, for each game, the cases of each solver in each layer and how far they went.
func printCoverage(out io.Writer, checks []verification) {
	for _, ofGame := range byGame(checks) {
		game := ofGame[0].game
		header := append([]string{game.Name, "result"}, layerNames(ofGame)...)
		rows := display.NewTable(header...).AlignRight(2, 3, 4, 5, 6, 7)
		for _, check := range ofGame {
			cells := make([]string, len(header))
			cells[0], cells[1] = "  "+check.solver.Name, status(check.Report)
			for i, layer := range check.Layers {
				cells[2+i] = display.Count(layer.Cases)
			}
			rows.Add(cells...)
		}
		fmt.Fprint(out, rows.Text(""), describeReach(ofGame), "\n")
	}
}

func byGame(checks []verification) [][]verification {
	var groups [][]verification
	for i, check := range checks {
		if i == 0 || check.game.Name != checks[i-1].game.Name {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], check)
	}
	return groups
}

// layerNames takes them from the check that got furthest.
func layerNames(checks []verification) []string {
	var names []string
	for _, layer := range slices.MaxFunc(checks, func(a, b verification) int { return len(a.Layers) - len(b.Layers) }).Layers {
		names = append(names, layer.Name)
	}
	return names
}

// describeReach says what the counts cannot: which inputs they were, and what was left out.
func describeReach(checks []verification) string {
	game := checks[0].game
	rows := display.NewTable("largest "+game.SizeName, "exhaustive", "cross-checked", "held to laws").AlignRight(1, 2, 3)
	answers := map[impl.Answer]int{}
	var scope, gaps string
	for _, check := range checks {
		if check.Failure != nil {
			continue
		}
		for answer, count := range check.Answers {
			answers[answer] += count
		}
		reach := check.Reach
		scope = input.Limits(game, reach.Enumerated)
		if reach.Exhaustive < reach.Enumerated.MaxSize {
			gaps = " Past its size above, a solver got only those that it takes cheaply."
		}
		rows.Add("  "+check.solver.Name, shortCount(reach.Exhaustive), shortCount(reach.CrossChecked), shortCount(reach.Laws))
	}
	if scope == "" {
		return ""
	}
	return rows.Text("") + display.Wrap("", "Exhaustive: every input that a solver takes with "+scope+"."+gaps) +
		"Answers to random inputs: " + answerShares(game, answers) + ".\n"
}

func shortCount(n int64) string {
	if n >= 1e10 {
		return fmt.Sprintf("%.1e", float64(n))
	}
	return display.Count(n)
}

func answerShares(game impl.Game, counts map[impl.Answer]int) string {
	total := 0
	for _, count := range counts {
		total += count
	}
	if total == 0 {
		return "none"
	}
	percent := func(count int) int { return (200*count + total) / (2 * total) }
	if game.Answers == nil {
		most := slices.Max(slices.Collect(maps.Values(counts)))
		return fmt.Sprintf("%s different ones, the commonest %d%%", display.Count(len(counts)), percent(most))
	}
	var shares []string
	for _, answer := range game.Answers {
		shares = append(shares, fmt.Sprintf("%s %d%%", answer, percent(counts[answer])))
	}
	return strings.Join(shares, ", ")
}

type verifyDocument struct {
	OK         bool             `json:"ok"`
	Seed       int64            `json:"seed"`
	Solvers    []verifiedSolver `json:"solvers"`
	NotChecked []string         `json:"not_checked,omitempty"`
}

type verifiedSolver struct {
	Game        string              `json:"game"`
	Impl        string              `json:"impl"`
	Layers      []verifiedLayer     `json:"layers"`
	Answers     map[impl.Answer]int `json:"answers,omitempty"`
	Failure     *failureDocument    `json:"failure,omitempty"`
	PeerFailure *failureDocument    `json:"peer_failure,omitempty"`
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

func newVerifyDocument(seed int64, checks []verification, unchecked []string) verifyDocument {
	document := verifyDocument{OK: len(failuresOf(checks))+len(unchecked) == 0, Seed: seed, NotChecked: unchecked}
	for _, check := range checks {
		solver := verifiedSolver{
			Game: check.game.Name, Impl: check.solver.Name, Answers: check.Answers,
			Failure: newFailureDocument(check.game, check.Failure), PeerFailure: newFailureDocument(check.game, check.PeerFailure),
		}
		if check.game.Answers == nil {
			solver.Answers = nil // nearly every number comes once
		}
		for _, layer := range check.Layers {
			solver.Layers = append(solver.Layers, verifiedLayer{layer.Name, layer.Cases, layer.Skipped, layer.Coverage, layer.Failure != nil})
		}
		document.Solvers = append(document.Solvers, solver)
	}
	return document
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
