// Package solvebench gives a module of your own the whole solvebench command line, for problems
// of your own. Package impl says how a problem is described, and package impl/kit has helpers for
// writing one.
package solvebench

import (
	"os"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/cli"
)

// Main runs the command in os.Args on the given games, or on solvebench's own if none is given,
// and exits with the command's status.
//
// A game needs a Name, its Params, a generator in Checks.Generate with limits in Checks.Random, and
// a solver with a Name and a Solve. Main exits with status 2 if one of these is missing. Any other
// part may be left out, and the checks and figures that need it are then skipped with a note.
func Main(games ...impl.Game) {
	os.Exit(cli.Main(games...))
}
