package catalog

import (
	"testing"

	"example.com/solvebench/impl"
	"example.com/solvebench/verify"
)

func TestEveryFaultIsCaught(t *testing.T) { mustCatchEveryFault(t, verify.Quick) }

func mustCatchEveryFault(t *testing.T, effort verify.Effort) {
	planted := 0
	for _, game := range Games() {
		for _, fault := range game.Faults {
			planted++
			t.Run(game.Name+"/"+fault.Name, func(t *testing.T) {
				t.Parallel()
				report, err := verify.Run(t.Context(), game, fault, verify.Options{Effort: effort})
				if err != nil || report.Failure == nil || report.PeerFailure != nil {
					t.Fatalf("got %v and %v; want the fault's own failure", err, report.PeerFailure)
				}
				if len(report.Failure.Input) > 12 {
					t.Errorf("shrunk only to %v", report.Failure.Input)
				}
			})
		}
	}
	if planted < 20 {
		t.Errorf("only %d faults are planted", planted)
	}
}

// These are the inputs on which such solutions have been reported to fail.
func TestFaultsFailWhereReported(t *testing.T) {
	for _, c := range []struct {
		game, fault string
		in          impl.Input
		right       impl.Answer
	}{
		{"can-i-win", "hard-coded", impl.Input{18, 300}, "false"},
		{"can-i-win", "truncated-guard", impl.Input{1, 1}, "true"},
		{"can-i-win", "truncated-guard", impl.Input{3, 5}, "true"},
		{"can-i-win", "truncated-guard", impl.Input{19, 190}, "true"},
		{"can-i-win", "no-guard", impl.Input{1, 2}, "false"},
		{"can-i-win", "no-guard", impl.Input{3, 7}, "false"},
		{"predict-the-winner", "larger-end", impl.Input{3, 6, 4, 0, 2}, "true"},
		{"predict-the-winner", "odd-even-sums", impl.Input{0, 0, 1, 0, 0, 2, 2}, "false"},
		{"stone-game", "lookahead-greed", impl.Input{98, 100, 99, 2}, "true"},
		{"stone-game", "turn-from-length", impl.Input{100, 200, 300, 400, 101}, "false"},
		{"stone-game-ii", "memo-too-small", impl.Input{1}, "1"},
	} {
		game, fault := find(t, c.game, "fault-"+c.fault)
		options := verify.Options{Cases: []impl.Case{{Input: c.in, Answer: c.right}}}
		if report, err := verify.Run(t.Context(), game, fault, options); err != nil || report.Failure == nil || report.Failure.Kind == verify.WrongCase {
			t.Errorf("%s on %v: got %v, %v; want it to fail", c.fault, c.in, report.Failure, err)
		}
		if report, err := verify.Run(t.Context(), game, game.Solvers[len(game.Solvers)-1], options); err != nil || report.Failure != nil {
			t.Errorf("%v is not %s: %v, %v", c.in, c.right, report.Failure, err)
		}
	}
}
