package fuzz_test

import (
	"slices"
	"testing"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/catalog"
	"example.com/solvebench/verify"
)

func FuzzRowSolvers(f *testing.F)    { verify.Fuzz(f, gamesOfShape(true)...) }
func FuzzNumberSolvers(f *testing.F) { verify.Fuzz(f, gamesOfShape(false)...) }

func gamesOfShape(rows bool) []impl.Game {
	return slices.DeleteFunc(catalog.Games(), func(game impl.Game) bool { return game.Row != rows })
}
