package report

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

const benchmarks = `goos: linux
cpu: first
BenchmarkSolve/game=can-i-win/input=m20-t158/impl=map-memo-8 1 4000 ns/op 770 states/op 64 B/op 2 allocs/op
BenchmarkSolve/game=can-i-win/input=m20-t158/impl=map-memo-8 1 2000 ns/op 770 states/op 64 B/op 2 allocs/op
BenchmarkSolve/game=can-i-win/input=m20-t11/impl=map-memo-8 1 10 ns/op 20 states/op
BenchmarkSolve/game=can-i-win/input=m10-t48/impl=map-memo-8 1 10 ns/op 10 states/op
BenchmarkSolve/game=can-i-win/input=m60-t70/impl=map-memo-8 1 9000 ns/op 300 states/op
BenchmarkSolve/game=can-i-win/input=m28-t305/impl=bit-sweep/threads=1-8 1 20 ns/op
BenchmarkSolve/game=can-i-win/input=m28-t305/impl=bit-sweep/threads=2-8 1 10 ns/op
BenchmarkSolve/game=can-i-win/input=mine/impl=my-idea-8 1 10 ns/op
BenchmarkTable/game=can-i-win/input=table-m16/impl=bit-sweep-8 1 10 ns/op
BenchmarkSolve/game=chess/input=opening/impl=guess 1 10 ns/op
BenchmarkParse-8 1 10 ns/op
cpu: second
BenchmarkSolve/game=can-i-win/input=m20-t158/impl=map-memo-8 1 1 ns/op
`

func TestImport(t *testing.T) {
	run, err := open(t, benchmarks)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, game := range slices.Concat(run.Games, run.Games[0].Yardsticks) {
		for _, solver := range game.Solvers {
			if solver.Verification != nil {
				t.Errorf("%s counts as verified", solver.Name)
			}
			for _, point := range solver.Points {
				place := fmt.Sprint("at ", point.Size)
				if point.Aside {
					place = "aside"
				}
				got = append(got, fmt.Sprintf("%s %s %s %s: %.0f ns", game.Name, solver.Name, point.Input, place, 1e9*point.Time()))
			}
		}
	}
	want := []string{
		"can-i-win map-memo m10-t48 at 10: 10 ns",
		"can-i-win map-memo m20-t158 at 20: 3000 ns",
		"can-i-win map-memo m20-t11 aside: 10 ns",
		"can-i-win map-memo m60-t70 aside: 9000 ns",
		"can-i-win bit-sweep m28-t305 at 28: 20 ns",
		"can-i-win bit-sweep m28-t305, 2 threads aside: 10 ns",
		"can-i-win my-idea mine aside: 10 ns",
		"chess guess opening aside: 10 ns",
		"Table bit-sweep table-m16 aside: 10 ns",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
	if point, _ := run.Games[0].solver("map-memo").At("m20-t158"); point.States != 770 || *point.AllocatedBytes != 64 || *point.Allocations != 2 || point.PeakBytes != nil {
		t.Errorf("got %+v", point)
	}
	if notes := run.Imported.Notes; run.Machine.CPU != "first" || len(notes) != 2 || !strings.Contains(notes[0], "Parse-8") || !strings.Contains(notes[1], "another machine") {
		t.Errorf("got %+v and %q", run.Machine, notes)
	}
}
