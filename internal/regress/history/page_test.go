//go:build tools

package history

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"example.com/solvebench/internal/base/testenv"
	fake "example.com/solvebench/internal/regress/gate/gatetest"
)

func pageOf(t *testing.T, w *fake.World) ([]byte, *Result) {
	r := inMemory(t, w)
	html, err := r.page()
	if err != nil {
		t.Fatal(err)
	}
	return html, r.result
}

func TestPageWithTools(t *testing.T) {
	b := testenv.NewTab(t)
	t.Run("size", func(t *testing.T) { testSize(t, b) })
	t.Run("verdict", func(t *testing.T) { testVerdict(t, b) })
	t.Run("use", func(t *testing.T) { testUse(t, b) })
}

func testVerdict(t *testing.T, b *testenv.Tab) {
	w := worldOf(1, times(1), breaks)
	html, result := pageOf(t, w)
	b.Open(t, html)
	b.Expect(t, "#verdict:not(.good) :is(strong, pre)", result.Headline(), "syntax error")
	b.Expect(t, "#unchecked li", "skipped, as it does not build: "+w.Line[2].String())
}

// testUse reads the page on a phone, by touch and by keyboard.
func testUse(t *testing.T, b *testenv.Tab) {
	const markup = `</script><b>"&amp;'<!--`
	w := fake.New(1, work+"Idle", "BenchmarkGain", work, "Benchmark"+markup)
	w.Noise = 1e-7
	extend(w, times(1.01))
	slow := w.Commit(markup, func(s *fake.State) { s.Edit("Benchmark"+markup, 3) })
	gain := w.Commit("Use a table", func(s *fake.State) { s.Edit("BenchmarkGain", 0.5) })
	broken := w.Commit("Break it", breaks)
	extend(w, repeated(4, times(1.03))...)
	w.Commit("Keep a copy", func(s *fake.State) { s.Allocate("BenchmarkGain", 1) })
	html, result := pageOf(t, w)
	b.Phone(t)
	b.Open(t, html)

	b.Expect(t, "#verdict.bad", result.Headline())
	shown := b.Texts(t, ".failure :is(h2, p, .copy:nth-of-type(1) code)")
	if len(shown) != 11 || slices.ContainsFunc(shown, func(line string) bool { return !strings.Contains(result.Text(), line+"\n") }) {
		t.Errorf("the page says %q, but the command\n%s", shown, result.Text())
	}
	b.Tap(t, `document.querySelector(".copy button")`)
	b.Await(t, `getSelection().toString().startsWith("solvebench gate --base")`)
	b.Expect(t, ".name", "BenchmarkGain allocs/op", "Benchmark"+markup+" sec/op", "BenchmarkGain sec/op", work+" sec/op", work+"Idle sec/op")
	b.Expect(t, ".card:first-child .change", "0 → 1")

	const card, readout = ".card:nth-child(2) ", ".card:nth-child(2) output > *"
	b.Run(t, `document.querySelector("`+card+`").scrollIntoView()`)
	b.Await(t, `document.querySelector("`+card+`svg")`)
	b.Tap(t, `document.querySelector('`+card+`path[fill="#b3261e"]')`) // the step's dot
	b.Expect(t, readout, slow.String(), "+200.00% since the start", "step +200.00%")
	b.Do(t, chromedp.Focus(chromedp.CSS(card+".chart-plot")), chromedp.KeyEvent(kb.PageDown))
	b.Expect(t, readout, broken.String(), "skipped as it does not build")
	b.Do(t, chromedp.KeyEvent(kb.ArrowLeft))
	b.Expect(t, readout, gain.String(), "+200.00% since the start")
	b.Run(t, `document.querySelector("`+card+`details").open = true`)
	b.Await(t, `document.querySelector(".numbers")`)
	b.Expect(t, ".numbers td", "skippedas it does not build", "+200.00% since the start", "0.00% since the start", "0.00% since the start")
	b.Expect(t, "b")
	if got := testenv.Evaluate[int](t, b, `Math.max(innerWidth, document.querySelector(".numbers").scrollWidth)`); got > 390 {
		t.Errorf("the page is %d wide", got)
	}

	for text, want := range map[string][]string{
		work: {work + " sec/op"}, fake.Package + "." + work: {work + " sec/op"}, gain.Hash: {"BenchmarkGain sec/op"}, broken.Short() + " idle": {},
		"TABLE use": {"BenchmarkGain sec/op"},
	} {
		b.Run(t, `document.querySelector("#filter").select()`)
		b.Do(t, chromedp.Focus(chromedp.CSS("#filter")), chromedp.KeyEvent(text))
		b.Expect(t, ".card:not([hidden]) .name", want...)
	}
	b.Run(t, `document.querySelector(".filter").reset(); document.querySelector("#marked").click(); document.querySelector("#as-table").click()`)
	b.Expect(t, "#count", "4 of 5")
	b.Expect(t, "#overview tbody tr:first-child td", "0 → 1")
}

// The largest page has every benchmark measured at every commit. It is quick because it does only
// the work for what is in view, which a count of its elements shows on any machine.
func testSize(t *testing.T, b *testenv.Tab) {
	const benchmarks, commits = 200, 1000
	var names []string
	for i := range benchmarks {
		names = append(names, fmt.Sprint("BenchmarkN", i))
	}
	w := fake.New(1, names...)
	extend(w, repeated(commits, func(s *fake.State) {
		for _, name := range names {
			s.Edit(name, 1)
		}
	})...)
	html, _ := pageOf(t, w)
	if path := os.Getenv("SOLVEBENCH_KEEP_PAGE"); path != "" {
		os.WriteFile(path, html, 0o666)
	}
	b.Do(t, chromedp.EmulateViewport(1400, 800))
	b.Open(t, html)
	b.Await(t, `document.querySelector(".card svg")`)
	t.Logf("%d bytes, drawn after %.0f ms", len(html), testenv.Evaluate[float64](t, b, "performance.now()"))
	if elements := testenv.Evaluate[int](t, b, `document.querySelectorAll("*").length`); elements > 20*benchmarks || len(html) > 6<<20 {
		t.Errorf("the page has %d elements and %d bytes", elements, len(html))
	}
	b.Run(t, `document.querySelector(".card:last-child").scrollIntoView()`)
	b.Await(t, `document.querySelector(".card:last-child svg")`)
}
