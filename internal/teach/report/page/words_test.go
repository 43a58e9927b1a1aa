package page

import (
	"strings"
	"testing"

	"example.com/solvebench/internal/teach/report"
	"example.com/solvebench/verify"
)

// canIWinRun has the two quirks of a real run: the later solver starts behind, and has more states.
func canIWinRun(t *testing.T) *report.Run {
	run := sampleRun(game(t, "can-i-win"))
	point := func(input string, size int64, seconds float64, states int64) report.Point {
		return report.Point{Input: input, Size: size, Seconds: []float64{seconds}, States: states, PeakBytes: &size}
	}
	run.Games[0].Solvers = []report.Solver{
		{Name: "plain", Points: []report.Point{point("m13-t69", 13, 1e-3, 90_000)}},
		{Name: "pruned", Points: []report.Point{point("m13-t69", 13, 3.8e-6, 100), point("m22-t190", 22, 42e-3, 1e6)},
			Bounds: report.Bounds{Time: "2^n", States: "2^n"}, Verdicts: report.Bounds{Time: "loose"}},
		{Name: "swept", Points: []report.Point{point("m13-t69", 13, 5.38e-6, 8192), point("m22-t190", 22, 3e-3, 4e6)},
			Bounds: report.Bounds{Time: "2^n"}, Verdicts: report.Bounds{Time: "tight"}},
		{Name: "untimed"},
	}
	return run
}

func TestTheLadderExplainsItself(t *testing.T) {
	render(t, canIWinRun(t), game(t, "can-i-win")).mustSay(t,
		"at M = 22 3.00 msone sample 4,000,000pruned: 1,000,000 22 B 14× faster, unconfirmed42.0 ms → 3.00 ms",
		"swept is the fastest: it takes 3.00 ms at M = 22", "swept ★ fastest",
		"more states than pruned", "spends 0.75 ns on a state where pruned spends 42.0 ns",
		"O(2M) time, tight", "O(2M) time, loose", "O(2M) states, not tested",
		"m13-t69, which has M = 13 and desiredTotal = 69")
}

func TestAdviceFollowsTheFigures(t *testing.T) {
	run := canIWinRun(t)
	render(t, run).mustSay(t, "Write swept by hand: pruned is plainer and has the same time bound, but is 14× slower at M = 22")
	run.Games[0].Solvers[1].Points[1].Seconds = []float64{6e-3}
	render(t, run).mustSay(t, "Write pruned by hand", "(6.00 ms against 3.00 ms at M = 22)")
}

func TestWordsAreExplainedWhereTheyFirstAppear(t *testing.T) {
	text := strings.ToLower(render(t, canIWinRun(t), game(t, "can-i-win")).text())
	for word, explanation := range map[string]string{
		"states":        "states. a state is one position",
		"planted fault": "planted fault is a solver that is wrong on purpose",
		"tight":         "tight, loosea tight bound",
		"peak":          "peak memorythe most memory",
		"conduct":       "conducthow the solver behaves",
		"m13-t69":       "m13-t69, which has",
		"–":             "–a dash means",
	} {
		if first := text[max(0, strings.Index(text, word)):]; !strings.HasPrefix(first, explanation) {
			t.Errorf("%q first appears in %.80q", word, first)
		}
	}
}

func TestEveryLayerHasItsMeaning(t *testing.T) {
	g := game(t, "can-i-win")
	verified, err := verify.Run(t.Context(), g, g.Faults[0], verify.Options{Effort: verify.Quick, EveryLayer: true})
	if err != nil || len(verified.Layers) == 0 {
		t.Fatal(verified, err)
	}
	for _, layer := range verified.Layers {
		if layerMeanings[layer.Name] == "" {
			t.Errorf("layerMeanings lacks %q", layer.Name)
		}
	}
}
