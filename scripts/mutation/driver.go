//go:build mutation && unix

package main

import (
	"context"
	"fmt"
	"os"
	"runtime/debug"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/catalog"
	"example.com/solvebench/verify"
)

// tuned is a solver with variants, in the first game that has it.
type tuned struct {
	game   impl.Game
	solver impl.Solver
}

// main is that of the driver, which does one job of protocol.go on one mutant.
func main() {
	debug.SetGCPercent(400) // the heap is small and short-lived
	limitResources(os.Args[1] != jobRecord)
	solvers := tunedSolvers()
	switch os.Args[1] {
	case jobRecord:
		record(solvers, os.Args[2], os.Args[3])
	case jobVerify:
		t := solvers[os.Args[2]]
		layer, failure, err := verify.FirstFailure(context.Background(), t.game, t.solver)
		if failure != nil {
			exit(exitWrong, fmt.Sprintf("%s in the layer %q", failure.Kind, layer))
		}
		if err != nil { // a mutant that breaks a check fails the command too
			exit(exitWrong, err.Error())
		}
	case jobReplay:
		solvers[os.Args[2]].replay(1)
	case jobProbe:
		const probeDivisor = 40
		solvers[os.Args[2]].replay(probeDivisor)
	}
}

func tunedSolvers() map[string]tuned {
	dog, solvers := startWatchdog(), map[string]tuned{}
	for _, game := range catalog.Games() {
		for i, solver := range game.Solvers {
			if _, seen := solvers[solver.Name]; !seen && len(solver.Variants) > 0 {
				game.Solvers[i] = dog.watch(solver)
				solvers[solver.Name] = tuned{game, game.Solvers[i]}
			}
		}
	}
	return solvers
}

func exit(status int, message string) {
	fmt.Println(message)
	os.Exit(status)
}

func must(err error) {
	if err != nil {
		exit(exitBroken, err.Error())
	}
}
