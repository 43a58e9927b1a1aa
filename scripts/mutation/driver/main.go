//go:build mutation && unix

// Driver runs one mutant for the mutation script, which builds it. See package protocol.
package main

import (
	"context"
	"fmt"
	"os"
	"runtime/debug"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/catalog"
	"example.com/solvebench/scripts/mutation/protocol"
	"example.com/solvebench/verify"
)

// tuned is a solver with variants, in the first game that has it.
type tuned struct {
	game   impl.Game
	solver impl.Solver
}

func main() {
	debug.SetGCPercent(400) // the heap is small and short-lived
	limitResources(os.Args[1] != protocol.Record)
	solvers := tunedSolvers()
	switch os.Args[1] {
	case protocol.Record:
		record(solvers, os.Args[2], os.Args[3])
	case protocol.Verify:
		t := solvers[os.Args[2]]
		layer, failure, err := verify.FirstFailure(context.Background(), t.game, t.solver)
		if failure != nil {
			exit(protocol.Wrong, fmt.Sprintf("%s in the layer %q", failure.Kind, layer))
		}
		if err != nil { // a mutant that breaks a check fails the command too
			exit(protocol.Wrong, err.Error())
		}
	case protocol.Replay:
		solvers[os.Args[2]].replay(1)
	case protocol.Probe:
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
		exit(protocol.Broken, err.Error())
	}
}
