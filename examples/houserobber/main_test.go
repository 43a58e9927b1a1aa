package main

import (
	"testing"

	"example.com/solvebench/verify"
)

func TestSolvers(t *testing.T) {
	game := houseRobber()
	for _, solver := range game.Solvers {
		if err := verify.Solver(game, solver); err != nil {
			t.Error(err)
		}
	}
}
