//go:build tools

package bench

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
	"testing"
	"time"

	"example.com/solvebench/impl/caniwin"
	"example.com/solvebench/impl/predictwinner"
)

func TestToolsGoTestGivesTheSameNames(t *testing.T) {
	names := func(text []byte) []string {
		return regexp.MustCompile(`(?m)^Benchmark\S+/impl=\S+`).FindAllString(string(text), -1)
	}
	out, err := exec.Command(os.Args[0], "-test.run=^$", "-test.cpu=1", "-test.benchtime=1x",
		"-test.bench=././input=(m60-t70|table-m16|random-n1000001)$").CombinedOutput()
	got := names(out)
	want := names(mustRun(t, Options{Count: 1, Time: time.Microsecond},
		Workload{Game: caniwin.Game(), ID: "m60-t70"}, Workload{Game: caniwin.Game(), ID: "table-m16"},
		Workload{Game: predictwinner.Game(), ID: "random-n1000001"}).GoFormat())
	slices.Sort(got)
	slices.Sort(want)
	if err != nil || len(want) < 5 || !slices.Equal(got, want) {
		t.Errorf("got %q, want %q; %v\n%s", got, want, err, out)
	}
}
