// Package listing describes games for `solvebench list`: their solvers, with the bounds that each
// claims and the size that it reaches within a budget.
package listing

import (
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

// LeetCode names the problem on that judge, and states its limits in words.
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

// sizeCap is where the search for a solver's reach ends, since it has to build such a row.
const sizeCap = 1_000_000

// Of describes the games, with each solver's reach within the limits.
func Of(games []impl.Game, limits budget.Budget) Listing {
	listing := Listing{limits: limits}
	for _, game := range games {
		listing.Games = append(listing.Games, describe(game, limits))
	}
	return listing
}

func describe(game impl.Game, limits budget.Budget) Game {
	listed := Game{
		Name: game.Name, Title: game.Title, Summary: game.Summary, Params: game.Params,
		LeetCode:  LeetCode{game.LeetCode.Number, describeLeetCodeLimits(game)},
		Workloads: game.Workloads.Default,
		sizeName:  game.SizeName, workloadForms: game.Workloads.Forms,
	}
	for _, solver := range game.Solvers {
		listed.Solvers = append(listed.Solvers, Solver{
			solver.Name, solver.Idea, solver.File, solver.Time, solver.States, solver.Space,
			limits.Reach(game, solver, sizeCap),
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
