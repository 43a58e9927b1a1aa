package caniwin

import (
	"context"
	"fmt"
	"math"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/gamekit"
	"example.com/solvebench/internal/gamekit/meter"
)

// repeats is the work that a memo saves the search.
type repeats struct {
	Calls     int64 `json:"calls"`     // without a memo
	Positions int64 `json:"positions"` // the different ones among them
	Repeats   int64 `json:"repeats"`
	// Run is false where the search without a memo would take too long, and its calls were added up.
	Run bool `json:"run"`
}

func illustrateRepeats(ctx context.Context, in impl.Input) ([]impl.Illustration, error) {
	quick := func(solver impl.Solver) bool {
		const stepsInASecond = 1e9
		cost, err := solver.Cost(in)
		return err == nil && cost.Steps <= stepsInASecond
	}
	plain, memoised := bitmask(), mapMemo()
	if !quick(memoised) {
		return nil, nil
	}
	positions, err := memoised.Solve(ctx, in, impl.Options{})
	if err != nil || positions.States == 1 { // settled without a search
		return nil, err
	}
	r := repeats{Positions: positions.States, Run: quick(plain)}
	if r.Run {
		var calls impl.Result
		calls, err = plain.Solve(ctx, in, impl.Options{})
		r.Calls = calls.States
	} else {
		r.Calls, err = addUpCalls(ctx, in[0], in[1])
	}
	if err != nil || r.Calls == math.MaxInt64 {
		return nil, err
	}
	r.Repeats = r.Calls - r.Positions
	return []impl.Illustration{{Name: "repeats", Data: r, Text: r.text()}}, nil
}

// addUpCalls returns the calls that bitmask would make, up to the largest int64. The tree under a
// position is always the same, so its size can be remembered like its winner.
func addUpCalls(ctx context.Context, m, total int64) (int64, error) {
	type tree struct {
		calls int64
		won   bool
	}
	calls, _, err := meter.Run(ctx, func(count *meter.Meter) int64 {
		known := map[uint64]tree{}
		var under func(used uint64, left int64) tree
		under = func(used uint64, left int64) tree {
			t, ok := known[used]
			if ok {
				return t
			}
			count.Tick()
			t.calls = 1
			for x, bit := int64(1), uint64(1); x <= m && !t.won; x, bit = x+1, bit<<1 {
				switch {
				case used&bit != 0:
				case x >= left:
					t.won = true
				default:
					reply := under(used|bit, left-x)
					t = tree{calls: t.calls + min(reply.calls, math.MaxInt64-t.calls), won: !reply.won}
				}
			}
			known[used] = t
			return t
		}
		return under(0, total).calls
	})
	return calls, err
}

func (r repeats) text() string {
	makes := "makes"
	if !r.Run {
		makes = "would make"
	}
	story := fmt.Sprintf("Without a memo the search %s %s on %s.", makes,
		display.Counted(r.Calls, "call"), display.Counted(r.Positions, "different position"))
	if r.Repeats == 0 {
		story += " None is a repeat, so a memo saves nothing on so short a search."
	} else {
		story += fmt.Sprintf(" So %s of the calls are repeats: the same numbers picked in another order. "+
			"A memo solves each position only once: %s less work.", display.Count(r.Repeats), display.Ratio(float64(r.Calls)/float64(r.Positions)))
	}
	return "Repeated calls\n" + display.Wrap(gamekit.Indent, story)
}
