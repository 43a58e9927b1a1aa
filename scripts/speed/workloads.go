package main

import (
	"fmt"
	"strings"
)

// A workload is a command of solvebench, and how many times as fast as the last release it must be.
type workload struct {
	name, command string
	must, aim     float64 // 0 where it only must not get slower
	rounds        int     // unless -rounds says otherwise
	// solve is a command that prints the answer to the input of a bench command, which prints none.
	solve string
}

// The default rounds. Three are the fewest that give an interval.
const slowRounds, usualRounds, quickRounds = 3, 8, 40

var goals = []workload{
	{name: "solve can-i-win 48 240", command: "solve can-i-win 48 240", must: 3, aim: 8, rounds: usualRounds},
	{name: "table can-i-win 26", command: "table can-i-win 26", must: 2, aim: 5, rounds: quickRounds},
	{
		name: "bit-sweep, m30-t300", command: benchCommand("can-i-win", "bit-sweep", "m30-t300", "300ms"),
		solve: "solve can-i-win 30 300 --impl bit-sweep", must: 1.2, aim: 1.8, rounds: 2 * usualRounds,
	},
	{name: "solve nim 5", command: "solve nim 5", must: 2, aim: 4, rounds: quickRounds},
}

// largeGoals take from half a minute to four minutes a round in the last release.
var largeGoals = []workload{
	{name: "solve can-i-win 55 300", command: "solve can-i-win 55 300", must: 3, aim: 8, rounds: slowRounds},
	{name: "verify", command: "verify --json", must: 1.3, aim: 2, rounds: slowRounds},
	{name: "report", command: "report", must: 3, aim: 5, rounds: slowRounds},
}

// otherWorkloads returns the default workloads of the tuned solvers. Each runs in a process of its
// own, since a large input that stays alive makes the collector run less often on the small ones.
func otherWorkloads() (list []workload) {
	for _, group := range []struct{ game, solvers, inputs string }{
		{"can-i-win", "bit-sweep layer-sweep", "m10-t48 m13-t58 m17-t119 m20-t11 m20-t158 m22-t190 m28-t305"},
		{"can-i-win", "layer-sweep", "m50-t160 m60-t70"},
		{"can-i-win", "table", "table-m16"},
		{"predict-the-winner", "dp-simd fusion", "random-n11 random-n20 random-n201 random-n1001 random-n5001 valley-n501"},
		{"predict-the-winner", "fusion", "random-n1000001 zigzag-n1000001 random-n10000001"},
	} {
		for solver := range strings.FieldsSeq(group.solvers) {
			for input := range strings.FieldsSeq(group.inputs) {
				w := workload{name: solver + ", " + input, command: benchCommand(group.game, solver, input, "50ms"), rounds: usualRounds}
				var m, total int
				if _, err := fmt.Sscanf(input, "m%d-t%d", &m, &total); err == nil {
					w.solve = fmt.Sprintf("solve %s %d %d --impl %s", group.game, m, total, solver)
				}
				list = append(list, w)
			}
		}
	}
	return list
}

func benchCommand(game, solver, input, benchtime string) string {
	return fmt.Sprintf("bench %s --impl %s --input %s --count 1 --benchtime %s --json", game, solver, input, benchtime)
}
