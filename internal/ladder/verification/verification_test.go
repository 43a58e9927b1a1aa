package verification

import (
	"runtime"
	"slices"
	"strings"
	"testing"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/nim"
	"example.com/solvebench/verify"
)

func TestTheFirstSolversStartFirstAndThenTheBest(t *testing.T) {
	var checks Checks
	for _, game := range []string{"a", "b"} {
		checks = append(checks, Of(impl.Game{Name: game}, []impl.Solver{{Name: "first"}, {Name: "better"}, {Name: "best"}}, verify.Options{})...)
	}
	var got []string
	for _, i := range checks.slowestFirst() {
		got = append(got, checks[i].Name())
	}
	want := []string{"a first", "b first", "a best", "b best", "a better", "b better"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestProgressNamesAWrongSolverBeforeTheEnd(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // so that the checks run one after the other
	game, options, last := nim.Game(), verify.Options{Effort: verify.Quick}, ""
	right, _ := game.FindSolver("mod-four")
	checks := slices.Concat(Of(game, game.Faults[:1], options), Of(game, []impl.Solver{right}, options))
	err := checks.Run(t.Context(), func(_, _ int, doing string) { last = doing })
	if err != nil || !strings.HasPrefix(last, "FAIL nim fault-misere; now nim mod-four") {
		t.Errorf("the last progress was %q, with the error %v", last, err)
	}
}
