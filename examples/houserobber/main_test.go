package main

import (
	"testing"

	"example.com/solvebench/bench"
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

func FuzzSolvers(f *testing.F) { verify.Fuzz(f, houseRobber()) }

func BenchmarkSolve(b *testing.B) { bench.Benchmark(b, houseRobber()) }
