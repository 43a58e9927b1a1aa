package page

import (
	"encoding/xml"
	"fmt"
	"html"
	"io"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/catalog"
	"example.com/solvebench/internal/teach/report"
)

// sampleRun gives every solver made-up times, each ten times better than the one before.
func sampleRun(games ...impl.Game) *report.Run {
	run := &report.Run{}
	for _, game := range games {
		noted := report.Describe(game)
		for i := range noted.Solvers {
			noted.Solvers[i].Verification = &report.Verification{Checks: 7}
			noted.Solvers[i].Verdicts = report.Bounds{Time: "undecided", States: "undecided", Space: "loose"}
			for _, size := range []int64{4, 8, 16} {
				seconds := float64(size) * math.Pow10(-2-i)
				noted.Solvers[i].Points = append(noted.Solvers[i].Points, report.Point{
					Input: fmt.Sprint("n", size), Size: size, Seconds: []float64{seconds, 1.2 * seconds, 0.9 * seconds},
					States: size * size, PeakBytes: new(size << i), Depth: size, Allocations: new(size),
				})
			}
		}
		fault := report.Fault{Name: "planted", Evidence: "wrong"}
		for i, name := range slices.Sorted(maps.Keys(layerMeanings)) {
			fault.Layers = append(fault.Layers, report.Layer{Name: name, Checks: 3000, Caught: i == 0})
		}
		noted.Faults = []report.Fault{fault}
		run.Games = append(run.Games, noted)
	}
	return run
}

func game(t *testing.T, name string) impl.Game {
	found, err := catalog.Find(name)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func render(t *testing.T, run *report.Run, games ...impl.Game) drawn {
	page, err := Render(t.Context(), run, games)
	if err != nil {
		t.Fatal(err)
	}
	for name, svg := range page.Charts {
		decoder := xml.NewDecoder(strings.NewReader(string(svg)))
		for err == nil {
			_, err = decoder.Token()
		}
		if err != io.EOF || strings.Contains(string(svg), "NaN") || strings.Contains(string(svg), "Inf") {
			t.Fatalf("chart %s is broken: %v", name, err)
		}
		err = nil
	}
	_, body, _ := strings.Cut(string(page.HTML), "<main>")
	body, _, _ = strings.Cut(body, "</main>")
	return drawn{page, words(html.UnescapeString(tag.ReplaceAllString(body, "")))}
}

var tag = regexp.MustCompile(`<[^>]*>`)

func words(text string) string { return strings.Join(strings.Fields(text), " ") }

// drawn is a page and the words that it shows.
type drawn struct {
	Page
	shown string
}

func (p drawn) text() string { return p.shown }

func (p drawn) mustSay(t *testing.T, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(p.text(), words(phrase)) {
			t.Errorf("the page does not say %.80q", phrase)
		}
	}
}

func TestEveryGameIsDrawnInFull(t *testing.T) {
	page := render(t, sampleRun(catalog.Games()...), catalog.Games()...)
	page.mustSay(t, "Every solver passed verification", "10× faster", "An array in place of a hash map", "Vectors")
	for _, game := range catalog.Games() {
		for _, solver := range game.Solvers {
			page.mustSay(t, solver.Idea, solver.Source, solver.Step)
			for _, listing := range solver.Engine {
				page.mustSay(t, listing.File, listing.Source)
			}
		}
		page.mustSay(t, game.Lesson.Teaches, game.Lesson.Advice)
		for _, topic := range []string{"time", "states", "memory", "tree", "graph"} {
			if page.Charts[game.Name+"-"+topic] == "" {
				t.Errorf("%s has no chart of its %s", game.Name, topic)
			}
		}
	}
	if tables := strings.Count(string(page.HTML), "<summary>Table</summary>"); tables != len(page.Charts) {
		t.Errorf("%d charts have %d tables", len(page.Charts), tables)
	}
}

func TestWinMapListsTheLosingTotals(t *testing.T) {
	canIWin := game(t, "can-i-win")
	page := render(t, sampleRun(canIWin), canIWin)
	for _, row := range []string{`>1</th><td>none<`, `>4</th><td>5, 9, 10<`, `>10</th><td>11, 22, `} {
		if !strings.Contains(string(page.HTML), row) {
			t.Errorf("no row %s", row)
		}
	}
}

func TestANewGameNeedsNoFiguresOfItsOwn(t *testing.T) {
	novel := game(t, "predict-the-winner")
	novel.Name, novel.Lesson = "novel", impl.Lesson{}
	render(t, sampleRun(novel), novel).mustSay(t, "15 calls", "10 different positions", "a position's number in the table", "#10")
}

func TestTreesAreThoseOfTheRealSolvers(t *testing.T) {
	for _, name := range []string{"can-i-win", "predict-the-winner"} {
		g, s := game(t, name), &section{charts: render(t, &report.Run{}).Charts}
		r, err := s.recursion(t.Context(), g)
		if err != nil {
			t.Fatal(err)
		}
		if r.Calls <= r.Positions || !slices.Contains(r.Counts, solverCount{"naive", r.Calls}) || !slices.Contains(r.Counts, solverCount{"map-memo", r.Positions}) {
			t.Errorf("%s: drew %d calls and %d positions, but the solvers count %v", name, r.Calls, r.Positions, r.Counts)
		}
	}
}

func TestFailuresAndGapsAreNotPassedOff(t *testing.T) {
	for _, c := range []struct {
		change func(*report.Game)
		want   string
	}{
		{func(g *report.Game) { g.Solvers[0].Verification.Failure = "wrong on 4" }, "nim naive failed verification: wrong on 4"},
		{func(g *report.Game) { g.Solvers, g.Solvers[1].Verification = g.Solvers[:3], nil }, "2 of 3 verified"},
		{func(g *report.Game) { g.Faults[0].Layers[0].Caught = false }, "missed by every layer"},
	} {
		run := sampleRun(game(t, "nim"))
		c.change(&run.Games[0])
		page := render(t, run)
		if page.mustSay(t, c.want); strings.Contains(page.text(), "Every solver passed") {
			t.Errorf("the page says both %q and that all is well", c.want)
		}
	}
}

func TestSparseAndExtremeRunsAreDrawn(t *testing.T) {
	for _, points := range [][]report.Point{
		nil,
		{{Input: "a", Size: 1}},
		{{Input: "a", Size: 1, Seconds: []float64{1}, States: 1, PeakBytes: new(int64(0))}},
		{{Input: "a", Size: 1, Seconds: []float64{1e-12}, States: 1, PeakBytes: new(int64(1))},
			{Input: "b", Size: math.MaxInt64, Seconds: []float64{1e9}, States: math.MaxInt64, PeakBytes: new(int64(math.MaxInt64))}},
	} {
		run := sampleRun(game(t, "can-i-win"))
		for i := range run.Games[0].Solvers {
			run.Games[0].Solvers[i].Points = points
		}
		render(t, run).mustSay(t, "bit-sweep")
	}
}

func timed(samples ...[]float64) report.Solver {
	solver := report.Solver{Name: "s"}
	for i, seconds := range samples {
		solver.Points = append(solver.Points, report.Point{Input: fmt.Sprint(i), Size: int64(i + 1), Seconds: seconds})
	}
	return solver
}

func TestOvertaking(t *testing.T) {
	slow, even, fast := []float64{20, 21, 20, 21}, []float64{10, 11, 10, 11}, []float64{5, 5.5, 5, 5.6}
	noisy := []float64{1, 30, 3, 40}
	rival := timed(even, even, even, even, even)
	for name, c := range map[string]struct {
		solver        report.Solver
		behind, ahead int64
	}{
		"a plain crossing":       {timed(slow, slow, fast, fast, fast), 2, 3},
		"a close stretch":        {timed(slow, even, noisy, fast, fast), 1, 4},
		"only the last crossing": {timed(slow, fast, slow, fast, fast), 3, 4},
		"behind by its median":   {timed(noisy, noisy, fast, fast, fast), 2, 3},
		"always ahead":           {solver: timed(even, fast, fast, fast, fast)},
		"ahead at one size":      {solver: timed(slow, slow, slow, slow, fast)},
		"behind in the end":      {solver: timed(slow, fast, fast, fast, slow)},
	} {
		if got, _ := lastPass(c.solver, rival); got.Behind != c.behind || got.Ahead != c.ahead ||
			got.Confirmed != (c.ahead > 0 && name != "behind by its median") {
			t.Errorf("%s: got %+v, want %d and %d", name, got, c.behind, c.ahead)
		}
	}
}

func TestGainFollowsTheSamplesAndKeepsTwoDigits(t *testing.T) {
	steady := func(seconds float64) []float64 { return []float64{seconds, seconds * 1.001, seconds * 0.999, seconds} }
	for want, after := range map[string][]float64{
		"3.1× faster": steady(1 / 3.14), "10× faster": steady(1 / 9.99), "12,000× faster": steady(1 / 12345.0), "2.0× slower": steady(2),
		"the same": steady(1.02), "no clear change": {0.1, 3, 0.3, 1.7}, "4.0× faster, unconfirmed": {0.02, 0.2, 0.3, 0.9}, "2.0× faster, unconfirmed": {0.5},
	} {
		if got := new(section).gainOver(timed([]float64{1, 1, 1, 1}), timed(after)); got.Outcome != want {
			t.Errorf("got %q, want %q", got.Outcome, want)
		}
	}
}
