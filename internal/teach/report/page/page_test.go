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
	"example.com/solvebench/internal/teach/report/runfile"
)

// sampleRun gives every solver made-up times, each ten times better than the one before.
func sampleRun(games ...impl.Game) *runfile.Run {
	run := &runfile.Run{}
	for _, game := range games {
		noted := runfile.Describe(game)
		for i := range noted.Solvers {
			noted.Solvers[i].Verification = &runfile.Verification{Checks: 7}
			noted.Solvers[i].Verdicts = runfile.Bounds{Time: "undecided", States: "undecided", Space: "loose"}
			for _, size := range []int64{4, 8, 16} {
				seconds := float64(size) * math.Pow10(-2-i)
				noted.Solvers[i].Points = append(noted.Solvers[i].Points, runfile.Point{
					Input: fmt.Sprint("n", size), Size: size, Seconds: []float64{seconds, 1.2 * seconds, 0.9 * seconds},
					States: size * size, PeakBytes: new(size << i), Depth: size, Allocations: new(size),
				})
			}
		}
		fault := runfile.Fault{Name: "planted", Evidence: "wrong"}
		for i, name := range slices.Sorted(maps.Keys(layerMeanings)) {
			fault.Layers = append(fault.Layers, runfile.Layer{Name: name, Checks: 3000, Caught: i == 0})
		}
		noted.Faults = []runfile.Fault{fault}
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

func render(t *testing.T, run *runfile.Run, games ...impl.Game) drawn {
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
		g, s := game(t, name), &section{charts: render(t, &runfile.Run{}).Charts}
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
		change func(*runfile.Game)
		want   string
	}{
		{func(g *runfile.Game) { g.Solvers[1].Verification.Failure = "wrong on 4" }, "nim dp failed verification: wrong on 4"},
		{func(g *runfile.Game) { g.Solvers, g.Solvers[1].Verification = g.Solvers[:3], nil }, "2 of 3 verified"},
		{func(g *runfile.Game) { g.Faults[0].Layers[0].Caught = false }, "missed by every layer"},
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
	for _, points := range [][]runfile.Point{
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

func timed(samples ...[]float64) runfile.Solver {
	solver := runfile.Solver{Name: "s"}
	for i, seconds := range samples {
		solver.Points = append(solver.Points, runfile.Point{Input: fmt.Sprint(i), Size: int64(i + 1), Seconds: seconds})
	}
	return solver
}

func TestOvertaking(t *testing.T) {
	slow, even, fast := []float64{20, 21}, []float64{10, 11}, []float64{5, 6}
	noisy, oneOutlier := []float64{1, 2, 3, 30, 3, 40}, []float64{5, 5, 5, 5, 5, 50}
	rival := timed(even, even, even, even, even)
	for name, c := range map[string]struct {
		solver        runfile.Solver
		behind, ahead int64
	}{
		"a plain crossing":       {timed(slow, slow, fast, fast, fast), 2, 3},
		"a close stretch":        {timed(slow, even, noisy, oneOutlier, fast), 1, 4},
		"only the last crossing": {timed(slow, fast, slow, fast, fast), 3, 4},
		"always ahead":           {solver: timed(even, fast, fast, fast, fast)},
		"ahead at one size":      {solver: timed(slow, slow, slow, slow, fast)},
		"behind in the end":      {solver: timed(slow, fast, fast, fast, slow)},
	} {
		if got, _ := lastPass(c.solver, rival); got.Behind != c.behind || got.Ahead != c.ahead {
			t.Errorf("%s: got %+v, want %d and %d", name, got, c.behind, c.ahead)
		}
	}
}

func TestGainKeepsTwoDigits(t *testing.T) {
	for after, want := range map[float64]string{1 / 3.14: "3.1× faster", 1 / 9.99: "10× faster", 1 / 12345.0: "12,000× faster", 2: "2.0× slower", 1.05: "no clear change"} {
		if got := new(section).gainOver(timed([]float64{1}), timed([]float64{after})); got.Outcome != want {
			t.Errorf("got %q, want %q", got.Outcome, want)
		}
	}
}
