package verification

import (
	"runtime"
	"slices"
	"strings"
	"testing"

	"example.com/solvebench/impl/nim"
	"example.com/solvebench/impl/stonegame4"
	"example.com/solvebench/verify"
)

func TestTheFirstSolversStartFirstAndThenTheBest(t *testing.T) {
	var checks Checks
	checks = append(checks, Of(nim.Game(), nim.Game().Solvers, verify.Options{})...)
	checks = append(checks, Of(stonegame4.Game(), stonegame4.Game().Solvers, verify.Options{})...)
	var got []string
	for _, i := range checks.slowestFirst() {
		got = append(got, checks[i].Name())
	}
	want := []string{"nim naive", "stone-game-iv naive", "nim mod-four", "stone-game-iv sieve", "nim dp", "stone-game-iv dp"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestProgressNamesAWrongSolverBeforeTheEnd(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // so that the checks run one after the other
	game, options, last := nim.Game(), verify.Options{Effort: verify.Quick}, ""
	checks := slices.Concat(Of(game, game.Faults[:1], options), Of(game, game.Solvers[2:], options))
	err := checks.Run(t.Context(), func(_, _ int, doing string) { last = doing })
	if err != nil || !strings.HasPrefix(last, "FAIL nim fault-misere; now nim mod-four") {
		t.Errorf("the last progress was %q, with the error %v", last, err)
	}
}
