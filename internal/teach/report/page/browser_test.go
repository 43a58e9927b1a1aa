//go:build tools

package page

import (
	"bytes"
	"context"
	"fmt"
	"image/png"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/catalog"
	"example.com/solvebench/internal/base/testenv"
	"example.com/solvebench/internal/kernel/gamekit"
	"example.com/solvebench/internal/teach/report/runfile"
)

// tab is a headless browser that notes all that a page logs or asks for.
type tab struct {
	ctx context.Context

	mu       sync.Mutex
	messages []string
	requests []string
}

func findBrowser(t *testing.T) string {
	return testenv.Program(t, "chromium", "chromium-browser", "google-chrome", "chrome")
}

func newTab(t *testing.T) *tab {
	// The default options turn off background networking and sync, and use a new profile.
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(findBrowser(t)), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	b := &tab{}
	b.ctx, cancel = chromedp.NewContext(ctx, chromedp.WithListener(b.note))
	t.Cleanup(cancel)
	return b
}

func (b *tab) note(event any) {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch event := event.(type) {
	case *network.EventRequestWillBeSent:
		if !strings.HasPrefix(event.Request.URL, "data:") {
			b.requests = append(b.requests, event.Request.URL)
		}
	case *log.EventEntryAdded:
		b.messages = append(b.messages, event.Entry.Text)
	case *runtime.EventConsoleAPICalled:
		b.messages = append(b.messages, "console."+string(event.Type))
	case *runtime.EventExceptionThrown:
		b.messages = append(b.messages, event.ExceptionDetails.Text)
	}
}

// drain returns what was noted since the last call.
func (b *tab) drain() (messages, requests []string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	messages, requests, b.messages, b.requests = b.messages, b.requests, nil, nil
	return messages, requests
}

func (b *tab) do(t *testing.T, steps ...chromedp.Action[chromedp.Void]) {
	t.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		t.Fatal(err)
	}
}

func evaluate[T any](t *testing.T, b *tab, script string) T {
	t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](script))
	if err != nil {
		t.Fatal(err)
	}
	return value
}

func (b *tab) texts(t *testing.T, selector string) []string {
	return evaluate[[]string](t, b, fmt.Sprintf(`[...document.querySelectorAll(%q)].map(e => e.textContent)`, selector))
}

func (b *tab) load(t *testing.T, html []byte) {
	path := filepath.Join(t.TempDir(), "report.html")
	if err := os.WriteFile(path, html, 0o666); err != nil {
		t.Fatal(err)
	}
	b.do(t, chromedp.Navigate((&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()))
}

// open also requires that, to the end of the test, the page logs nothing and asks only for itself.
func (b *tab) open(t *testing.T, page Page) {
	b.load(t, page.HTML)
	t.Cleanup(func() {
		if messages, requests := b.drain(); len(messages) > 0 || len(requests) != 1 {
			t.Errorf("the page logged %q and asked for %q", messages, requests)
		}
	})
}

func TestToolsInBrowser(t *testing.T) {
	b := newTab(t)
	for _, test := range []struct {
		name string
		run  func(*testing.T, *tab)
	}{
		{"the watch can fail", testWatch}, {"layout", testLayout}, {"stepper", testStepper},
		{"typed rows", testTypedRows}, {"saving", testSaving}, {"text stays text", testText},
	} {
		t.Run(test.name, func(t *testing.T) { test.run(t, b) })
	}
}

func testWatch(t *testing.T, b *tab) {
	b.load(t, []byte(`<img src="missing.png"><script>console.error("x"); nonsense()</script>`))
	evaluate[int](t, b, "0") // its answer comes after the events
	if messages, requests := b.drain(); len(messages) != 3 || len(requests) != 2 {
		t.Errorf("noted only %q and %q", messages, requests)
	}
}

func testLayout(t *testing.T, b *tab) {
	page := render(t, sampleRun(catalog.Games()...), catalog.Games()...)
	b.open(t, page)
	evaluate[int](t, b, `document.querySelectorAll("details").forEach(d => d.open = true), 0`)
	for _, width := range []int64{360, 768, 1024, 1920} {
		b.do(t, chromedp.EmulateViewport(width, 800))
		if got := evaluate[int64](t, b, "document.documentElement.scrollWidth"); got > width {
			t.Errorf("on a screen of %d pixels the page is %d wide", width, got)
		}
		if shown := evaluate[int](t, b, `[...document.querySelectorAll("svg")].filter(s => s.clientWidth > 250).length`); shown != len(page.Charts) {
			t.Errorf("a screen of %d pixels shows %d of %d charts", width, shown, len(page.Charts))
		}
	}
}

func (b *tab) openStepper(t *testing.T) impl.Game {
	predict := game(t, "predict-the-winner")
	b.open(t, render(t, sampleRun(predict), predict))
	return predict
}

func (b *tab) pasteRow(t *testing.T, text string) {
	evaluate[bool](t, b, fmt.Sprintf(`{
		const input = document.querySelector(".stepper input");
		input.value = %s;
		input.dispatchEvent(new Event("input"));
	}`, strconv.QuoteToASCII(text)))
}

// testStepper holds every cell, as it is written and as it is read, against the real solvers.
func testStepper(t *testing.T, b *tab) {
	predict := b.openStepper(t)
	expect := func(selector string, want ...int64) {
		t.Helper()
		if got := strings.ReplaceAll(strings.Join(b.texts(t, selector), " "), "−", "-"); got != gamekit.JoinNumbers(want, " ") {
			t.Fatalf("%s holds %q, want %d", selector, got, want)
		}
	}
	for _, row := range []impl.Input{{1, 5, 233, 7}, {-5, 5, 9, 0, -12, 40, 3}, {1<<62 - 1, 3, -(1<<61 + 1)}} {
		evaluate[int](t, b, `document.querySelector(".stepper input").select(), 0`)
		b.do(t, chromedp.Focus(chromedp.CSS(".stepper input")), chromedp.KeyEvent(gamekit.JoinNumbers(row, ",")+kb.Enter))
		for table, name := range map[string]string{`[data-table="2d"]`: "dp-2d", `[data-table="1d"]`: "dp-1d"} {
			solver, _ := predict.FindSolver(name)
			lead := func(i, j int) int64 {
				result, _ := solver.Solve(t.Context(), row[i:j+1], impl.Options{})
				return result.Value
			}
			b.do(t, chromedp.KeyEvent(kb.Home))
			for length := 2; length <= len(row); length++ {
				for i, j := 0, length-1; j < len(row); i, j = i+1, j+1 {
					b.do(t, chromedp.KeyEvent(kb.ArrowRight))
					expect(table+" .read, "+table+" .written", cellsInOrder(name, row[i], row[j], lead(i, j-1), lead(i+1, j), lead(i, j))...)
				}
			}
		}
	}
	b.pasteRow(t, "1 5 233 7")
	for _, press := range []struct {
		button  string
		written []int64
	}{{"End", []int64{222, 222}}, {"ArrowRight", []int64{222, 222}}, {"ArrowLeft", []int64{-221, -221}}, {"Home", nil}, {"ArrowRight", []int64{4, 4}}} {
		b.do(t, chromedp.Click(chromedp.CSS(`[data-go="`+press.button+`"]`)))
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

func testTypedRows(t *testing.T, b *tab) {
	b.openStepper(t)
	for text, want := range map[string]string{
		"[1,5,233,7]":               "222 ahead",
		" nums = [1, 5, 233, 7] ":   "222 ahead",
		"1;5;233;7;":                "222 ahead",
		"1\t5\u00a0233  +7":         "222 ahead",
		"−5，5，9":                    "1 behind",
		"3 3 3 3":                   "a tie",
		"5":                         "5 ahead",
		"[]":                        "Type a row",
		"1,,2":                      "Number 2 is missing",
		"1, 2.5":                    "Number 2, “2.5”, is not a whole number",
		"<b>1":                      "“<b>1”",
		"1,000 2":                   "thousands separators",
		"9223372036854775807 1":     "too large",
		strings.Repeat("1 ", 10000): "room for 12",
	} {
		b.pasteRow(t, text)
		evaluate[int](t, b, `document.querySelector('[data-go="End"]').click(), 0`)
		if got := b.texts(t, ".problem:not([hidden]), .story")[0]; !strings.Contains(got, want) {
			t.Errorf("%.30q gives %q, want %q", text, got, want)
		}
	}
}

func testSaving(t *testing.T, b *tab) {
	b.open(t, render(t, sampleRun(game(t, "nim"))))
	dir := t.TempDir()
	if _, err := chromedp.CallBrowser(b.ctx, browser.SetDownloadBehavior,
		browser.SetDownloadBehaviorParams{Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: dir}); err != nil {
		t.Fatal(err)
	}
	save := func(format string) []byte {
		b.do(t, chromedp.Click(chromedp.CSS(`[data-name="nim-time"] [data-save="`+format+`"]`)))
		for ; b.ctx.Err() == nil; time.Sleep(20 * time.Millisecond) {
			if data, _ := os.ReadFile(filepath.Join(dir, "nim-time."+format)); len(data) > 0 {
				return data
			}
		}
		t.Fatalf("no %s was saved", format)
		return nil
	}
	if svg := save("svg"); !bytes.HasPrefix(svg, []byte(`<svg xmlns="http://www.w3.org/2000/svg" width="920"`)) || !bytes.Contains(svg, []byte(">mod-four<")) {
		t.Errorf("saved %.200s", svg)
	}
	picture, err := png.Decode(bytes.NewReader(save("png")))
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

func testText(t *testing.T, b *tab) {
	const markup = `"'></svg></pre></script><b id=x>&amp;` + "\x01"
	run := sampleRun(game(t, "can-i-win"))
	run.Tool, run.Machine.CPU, run.Imported = markup, markup, &runfile.Import{File: markup, Failure: markup, Notes: []string{markup}}
	g := &run.Games[0]
	g.Name, g.Title, g.Summary, g.SizeName = markup, markup, markup, markup
	g.Faults = []runfile.Fault{{Name: markup, Idea: markup, Evidence: markup, Layers: []runfile.Layer{{Name: markup, Caught: true}}}}
	for i := range g.Solvers {
		s := &g.Solvers[i]
		s.Name, s.Idea, s.File, s.Source, s.Verification.Failure = markup+s.Name, markup, markup, markup, markup
		s.Bounds = runfile.Bounds{Time: markup, States: markup, Space: markup}
		s.Points[0].Input, s.Points[0].Aside = markup, true
	}
	b.open(t, render(t, run))
	if made := b.texts(t, "b"); len(made) > 0 {
		t.Errorf("%d texts became markup", len(made))
	}
	if got := b.texts(t, ".idea, pre"); len(got) != 2*len(g.Solvers)+1 || len(slices.Compact(got)) != 1 || got[0] != markup {
		t.Errorf("got %q", got)
	}
}
