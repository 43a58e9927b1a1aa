// Package listing describes games for `solvebench list`: their solvers, with the bounds that each
// claims and the size that it reaches within a budget.
package listing

import (
	"sync"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/problem/budget"
	"example.com/solvebench/internal/problem/input"
)

// Listing describes some games. Its JSON is that of `list --json`.
type Listing struct {
	Games []Game `json:"games"`

	limits budget.Budget
}

// Game describes one game.
type Game struct {
	Name      string   `json:"name"`
	Title     string   `json:"title"`
	Summary   string   `json:"summary"`
	Params    []string `json:"params"`
	LeetCode  LeetCode `json:"leetcode"`
	Solvers   []Solver `json:"solvers"`
	Workloads []string `json:"workloads"`

	sizeName, workloadForms string
}

// LeetCode names the problem on that judge, or has the number 0, and states its limits in words.
type LeetCode struct {
	Number int    `json:"number"`
	Limits string `json:"limits"`
}

// Solver describes one solver.
type Solver struct {
	Name    string `json:"name"`
	Idea    string `json:"idea"`
	File    string `json:"file"`
	Time    string `json:"time"`
	States  string `json:"states"`
	Space   string `json:"space"`
	MaxSize int64  `json:"max_size"`
}

// Of describes the games, with each solver's reach within the limits.
func Of(games []impl.Game, limits budget.Budget) Listing {
	listing, search := Listing{Games: make([]Game, len(games)), limits: limits}, reachSearch{limits: limits}
	var searches sync.WaitGroup
	for i, game := range games {
		searches.Go(func() { listing.Games[i] = describe(game, search.reaches(game)) })
	}
	searches.Wait()
	return listing
}

func describe(game impl.Game, reaches []int64) Game {
	listed := Game{
		Name: game.Name, Title: game.Title, Summary: game.Summary, Params: game.Params,
		LeetCode:  LeetCode{game.LeetCode.Number, describeLeetCodeLimits(game)},
		Workloads: game.Workloads.Default,
		sizeName:  game.SizeName, workloadForms: game.Workloads.Forms,
	}
	for i, solver := range game.Solvers {
		listed.Solvers = append(listed.Solvers, Solver{
			solver.Name, solver.Idea, solver.File, solver.Time, solver.States, solver.Space,
			reaches[i],
		})
	}
	return listed
}

func describeLeetCodeLimits(game impl.Game) string {
	text := input.Limits(game, game.LeetCode.Limits)
	if game.LeetCode.Promise != "" {
		text += ", " + game.LeetCode.Promise
	}
	return text
}
