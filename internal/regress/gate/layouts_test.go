package gate

import (
	"slices"
	"testing"
)

func triedFastestLayouts(f *fake) bool {
	var inBase, inHead []int
	for _, c := range f.calls {
		if c.side == base {
			inBase = append(inBase, c.layout)
		} else {
			inHead = append(inHead, c.layout)
		}
	}
	return !slices.Equal(inBase, inHead)
}

func TestALargeLossInEveryLayoutNeedsNoSearch(t *testing.T) {
	f := &fake{formula: func(c call, paid *cost) {
		paid.seconds *= [2][3]float64{{1.1, 1, 1.1}, {1.3, 2.5, 1.4}}[c.side][c.layout%3]
	}}
	if got := findings(f.judge(t)); got != "sec/op regressed" || triedFastestLayouts(f) {
		t.Errorf("got %q after %d processes", got, f.processes)
	}
}

func TestADissentingLayoutIsTriedAgain(t *testing.T) {
	const doubted = 4
	f, processes := &fake{}, map[int]int{}
	f.formula = when(inHead, func(c call, paid *cost) {
		if c.layout == doubted {
			processes[f.processes]++
		}
		if paid.seconds *= 1.2; c.layout == doubted && len(processes) == 1 { // whose samples scatter around no change
			paid.seconds *= [2]float64{0.7, 0.95}[processes[f.processes]%2]
		}
	})
	if got := findings(f.judge(t)); got != "sec/op regressed" || len(processes) < 2 || triedFastestLayouts(f) {
		t.Errorf("got %q, and the doubted layout ran in %d processes", got, len(processes))
	}
}
