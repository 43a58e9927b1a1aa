//go:build tools

package page

import (
	"bytes"
	"context"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/testenv"
	"example.com/solvebench/internal/gamekit"
	"example.com/solvebench/internal/teach/report"
)

type browserTest struct {
	name string
	run  func(*testing.T, *testenv.Tab)
}

// inOneBrowser shares a browser, which takes a while to start.
func inOneBrowser(t *testing.T, tests []browserTest) {
	b := testenv.NewTab(t)
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) { test.run(t, b) })
	}
}

func TestToolsInBrowser(t *testing.T) {
	inOneBrowser(t, []browserTest{
		{"the watch can fail", testWatch}, {"stepper", testStepper}, {"typed rows", testTypedRows},
		{"a tie that is no win", testTie}, {"the win map", testWinMap}, {"saving", testSaving}, {"text stays text", testText},
	})
}

func TestToolsOnEveryScreen(t *testing.T) {
	inOneBrowser(t, []browserTest{
		{"layout", testLayout}, {"navigation", testNavigation}, {"large text", testLargeText},
		{"headings stay", testHeadingsStay}, {"the stepper in view", testStepperInView}, {"a phone", testPhone},
		{"a table opens in view", testTableOpensInView}, {"the readout", testReadout},
	})
}

func testWatch(t *testing.T, b *testenv.Tab) {
	b.Load(t, []byte(`<img src="missing.png"><script>console.error("x"); nonsense()</script>`))
	testenv.Evaluate[int](t, b, "0") // its answer comes after the events
	if messages, requests := b.Drain(); len(messages) != 3 || len(requests) != 2 {
		t.Errorf("noted only %q and %q", messages, requests)
	}
}

func openStepper(t *testing.T, b *testenv.Tab) impl.Game {
	predict := game(t, "predict-the-winner")
	b.Open(t, render(t, sampleRun(predict), predict).HTML)
	return predict
}

func pasteRow(t *testing.T, b *testenv.Tab, text string) {
	testenv.Evaluate[bool](t, b, fmt.Sprintf(`{
		const input = document.querySelector(".stepper input");
		input.value = %s;
		input.dispatchEvent(new Event("input"));
	}`, strconv.QuoteToASCII(text)))
}

// testStepper holds every cell, as it is written and as it is read, against the real solvers.
func testStepper(t *testing.T, b *testenv.Tab) {
	predict := openStepper(t, b)
	expect := func(selector string, want ...int64) {
		t.Helper()
		if got := strings.ReplaceAll(strings.Join(b.Texts(t, selector), " "), "−", "-"); got != gamekit.JoinNumbers(want, " ") {
			t.Fatalf("%s holds %q, want %d", selector, got, want)
		}
	}
	for _, row := range []impl.Input{{1, 5, 233, 7}, {-5, 5, 9, 0, -12, 40, 3}, {1<<62 - 1, 3, -(1<<61 + 1)}} {
		testenv.Evaluate[int](t, b, `document.querySelector(".stepper input").select(), 0`)
		b.Do(t, chromedp.Focus(chromedp.CSS(".stepper input")), chromedp.KeyEvent(gamekit.JoinNumbers(row, ",")+kb.Enter))
		for table, name := range map[string]string{`[data-table="2d"]`: "dp-2d", `[data-table="1d"]`: "dp-1d"} {
			solver, _ := predict.FindSolver(name)
			lead := func(i, j int) int64 {
				result, _ := solver.Solve(t.Context(), row[i:j+1], impl.Options{})
				return result.Value
			}
			b.Do(t, chromedp.KeyEvent(kb.Home))
			for length := 2; length <= len(row); length++ {
				for i, j := 0, length-1; j < len(row); i, j = i+1, j+1 {
					b.Do(t, chromedp.KeyEvent(kb.ArrowRight))
					expect(table+" .read, "+table+" .written", cellsInOrder(name, row[i], row[j], lead(i, j-1), lead(i+1, j), lead(i, j))...)
				}
			}
		}
	}
	pasteRow(t, b, "1 5 233 7")
	for _, press := range []struct {
		button  string
		written []int64
	}{{"End", []int64{222, 222}}, {"ArrowRight", []int64{222, 222}}, {"ArrowLeft", []int64{-221, -221}}, {"Home", nil}, {"ArrowRight", []int64{4, 4}}} {
		b.Do(t, chromedp.Click(chromedp.CSS(`[data-go="`+press.button+`"]`)))
		expect("td.written", press.written...)
	}
}

// cellsInOrder lists a step's cells as the page does, from left to right and from top to bottom.
func cellsInOrder(solver string, left, right, withoutRight, withoutLeft, written int64) []int64 {
	if solver == "dp-2d" {
		return []int64{left, right, withoutRight, written, withoutLeft}
	}
	return []int64{left, right, withoutRight, withoutLeft, written}
}

func testTypedRows(t *testing.T, b *testenv.Tab) {
	openStepper(t, b)
	for text, want := range map[string]string{
		"[1,5,233,7]":               "222 ahead",
		" nums = [1, 5, 233, 7] ":   "222 ahead",
		"1;5;233;7;":                "222 ahead",
		"1\t5\u00a0233  +7":         "222 ahead",
		"−5，5，9":                    "1 behind, and the answer is false",
		"3 3 3 3":                   "a tie, and the answer is true",
		"5":                         "5 ahead",
		"[]":                        "Type a row",
		"1,,2":                      "Number 2 is missing",
		"1, 2.5":                    "Number 2, “2.5”, is not a whole number",
		"<b>1":                      "“<b>1”",
		"1,000 2":                   "thousands separators",
		"9223372036854775807 1":     "too large",
		strings.Repeat("1 ", 10000): "room for 12",
	} {
		pasteRow(t, b, text)
		testenv.Evaluate[int](t, b, `document.querySelector('[data-go="End"]').click(), 0`)
		if got := b.Texts(t, ".problem:not([hidden]), .story")[0]; !strings.Contains(got, want) {
			t.Errorf("%.30q gives %q, want %q", text, got, want)
		}
		if refused, shown := count(t, b, ".problem", "true"), count(t, b, ".stepper :is(.story, table)", "true"); shown != 3*(1-refused) {
			t.Errorf("%.30q shows %d errors and %d results", text, refused, shown)
		}
	}
}

func testSaving(t *testing.T, b *testenv.Tab) {
	b.Open(t, render(t, sampleRun(game(t, "nim"))).HTML)
	dir := t.TempDir()
	if _, err := chromedp.CallBrowser(b.Context, browser.SetDownloadBehavior,
		browser.SetDownloadBehaviorParams{Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: dir}); err != nil {
		t.Fatal(err)
	}
	expectSaving(t, b.Context, dir, func(button string) { b.Do(t, chromedp.Click(chromedp.CSS(button))) })
}

// expectSaving clicks the buttons of a chart of Nim, and looks at what the browser puts into dir.
func expectSaving(t *testing.T, ctx context.Context, dir string, click func(selector string)) {
	save := func(format, ending string) []byte {
		click(`[data-name="nim-time"] [data-save="` + format + `"]`)
		for ; ctx.Err() == nil; time.Sleep(20 * time.Millisecond) {
			if data, _ := os.ReadFile(filepath.Join(dir, "nim-time."+format)); bytes.HasSuffix(data, []byte(ending)) {
				return data
			}
		}
		t.Fatalf("no %s was saved", format)
		return nil
	}
	if svg := save("svg", "</svg>"); !bytes.HasPrefix(svg, []byte(`<svg xmlns="http://www.w3.org/2000/svg" width="920"`)) || !bytes.Contains(svg, []byte(">mod-four<")) {
		t.Errorf("saved %.200s", svg)
	}
	picture, err := png.Decode(bytes.NewReader(save("png", "IEND\xaeB`\x82")))
	if err != nil {
		t.Fatal(err)
	}
	shades := map[uint32]bool{}
	for x := range picture.Bounds().Dx() {
		red, _, _, _ := picture.At(x, picture.Bounds().Dy()/2).RGBA()
		shades[red] = true
	}
	if picture.Bounds().Dx() != 3*920 || len(shades) < 5 {
		t.Errorf("the PNG is %v, with %d shades across its middle", picture.Bounds(), len(shades))
	}
}

func testText(t *testing.T, b *testenv.Tab) {
	const markup = `"'></svg></pre></script><b id=x>&amp;` + "\x01"
	run := sampleRun(game(t, "can-i-win"))
	run.Tool, run.Machine.CPU, run.Imported = markup, markup, &report.Import{File: markup, Failure: markup, Notes: []string{markup}}
	g := &run.Games[0]
	g.Name, g.Title, g.Summary, g.SizeName = markup, markup, markup, markup
	g.Faults = []report.Fault{{Name: markup, Idea: markup, Evidence: markup, Layers: []report.Layer{{Name: markup, Caught: true}}}}
	for i := range g.Solvers {
		s := &g.Solvers[i]
		s.Name, s.Idea, s.File, s.Source, s.Verification.Failure = markup+s.Name, markup, markup, markup, markup
		s.Bounds = report.Bounds{Time: markup, States: markup, Space: markup}
		s.Verdicts, s.Engine = s.Bounds, []report.Listing{{File: markup, Source: markup}}
		s.Points[0].Input, s.Points[0].Aside = markup, true
	}
	b.Open(t, render(t, run).HTML)
	if made := b.Texts(t, "b"); len(made) > 0 {
		t.Errorf("%d texts became markup", len(made))
	}
	if got := b.Texts(t, ".idea, pre"); len(got) != 3*len(g.Solvers)+1 || len(slices.Compact(got)) != 1 || got[0] != markup {
		t.Errorf("got %q", got)
	}
}
