package main

import (
	"fmt"
	"strings"
)

// A goal is a piece of work, and how many times as fast as the first release it must be.
type goal struct {
	work, command string
	must, aim     float64 // 0 where there is none
	// fromOneThread compares the two thread counts of the working tree, in place of the binaries.
	fromOneThread bool
	// beyondRelease marks an input that the release refuses. The goal is to solve it.
	beyondRelease bool
	slow, large   bool
}

// sample is long enough for several collections, so that allocating has its true weight.
const sample = " --count 1 --benchtime 300ms"

const m30 = "bench can-i-win --impl bit-sweep --input m30-t300"

var goals = []goal{
	{work: "bit-sweep, m20-t158", command: "bench can-i-win --impl bit-sweep --input m20-t158" + sample, must: 1.5, aim: 3},
	{work: "bit-sweep, m30-t300, one thread", command: m30 + sample, must: 1.3, aim: 2},
	{work: "the same, two threads against one", command: m30 + " --threads 1,2" + sample, must: 1.6, aim: 1.9, fromOneThread: true},
	{work: "table can-i-win 20, the solving", command: "bench can-i-win --impl table --input table-m20" + sample, must: 1.5, aim: 4},
	{work: "table can-i-win 20, the process", command: "table can-i-win 20"},
	{work: "table can-i-win 26", command: "table can-i-win 26"},
	{work: "solve can-i-win 50 160", command: "solve can-i-win 50 160", must: 20, aim: 100, slow: true},
	{work: "solve can-i-win 48 240", command: "solve can-i-win 48 240", beyondRelease: true, slow: true},
	{work: "solve can-i-win 55 300", command: "solve can-i-win 55 300", beyondRelease: true, slow: true, large: true},
	{work: "dp-simd, random-n50001", command: "bench predict-the-winner --impl dp-simd --input random-n50001" + sample, must: 1.5, aim: 3},
	{work: "fusion, valley-n10000001", command: "bench predict-the-winner --impl fusion --input valley-n10000001" + sample, must: 1.5, aim: 2.5},
	{work: "list", command: "list", must: 20},
}

// others has each default workload in a process of its own. The first release keeps all its inputs
// alive, and a large one would make its collector run less often on the small ones.
func others() (list []goal) {
	for _, group := range []struct{ game, solvers, inputs string }{
		{"can-i-win", "bit-sweep", "m10-t48 m13-t58 m17-t119 m20-t11 m22-t190 m28-t305"},
		{"can-i-win", "table", "table-m16"},
		{"predict-the-winner", "dp-simd,fusion", "random-n11 random-n20 random-n201 random-n1001 random-n5001 valley-n501"},
		{"predict-the-winner", "fusion", "random-n1000001 zigzag-n1000001 random-n10000001"},
	} {
		for input := range strings.FieldsSeq(group.inputs) {
			list = append(list, goal{
				work:    group.solvers + ", " + input,
				command: fmt.Sprintf("bench %s --impl %s --input %s --count 1 --benchtime 50ms", group.game, group.solvers, input),
			})
		}
	}
	return list
}
