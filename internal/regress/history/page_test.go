//go:build tools

package history

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"example.com/solvebench/internal/base/webpage/browsertest"
	fake "example.com/solvebench/internal/regress/revisions/revisionstest"
)

func pageOf(t *testing.T, w *fake.World) []byte {
	html, err := inMemory(t, w).timeline.page()
	if err != nil {
		t.Fatal(err)
	}
	return html
}

func await(t *testing.T, b *browsertest.Tab, condition string) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !browsertest.Evaluate[bool](t, b, "!!("+condition+")"); {
		if time.Now().After(deadline) {
			t.Fatalf("never true: %s", condition)
		}
		time.Sleep(20 * time.Millisecond)
	}
}

func TestPageWithTools(t *testing.T) {
	b := browsertest.NewTab(t)
	t.Run("use", func(t *testing.T) { testUse(t, b) })
	t.Run("size", func(t *testing.T) { testSize(t, b) })
}

func testUse(t *testing.T, b *browsertest.Tab) {
	const markup = `</script><b>"&amp;'<!--`
	w := fake.New(1, "BenchmarkIdle", "BenchmarkGain", work, "Benchmark"+markup)
	w.Noise = 1e-5
	extend(w, times(1.01))
	slow := w.Commit(markup, func(s *fake.State) { s.Edit("Benchmark"+markup, 3) })
	w.Commit("Use a table", func(s *fake.State) { s.Edit("BenchmarkGain", 0.5) })
	extend(w, repeated(4, times(1.03))...)
	b.Do(t, chromedp.EmulateViewport(1400, 800))
	b.Open(t, pageOf(t, w))
	expect := func(selector string, want ...string) {
		t.Helper()
		if got := b.Texts(t, selector); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", selector, got, want)
		}
	}
	await(t, b, `document.querySelectorAll(".plot svg").length === 4`)
	expect(".name", "Benchmark"+markup, "BenchmarkGain", work, "BenchmarkIdle")
	expect(".chart:first-child .marks li", "step +200.00% at "+slow.Short()+" "+markup)
	expect("b")
	if got := b.Texts(t, ".chart:nth-child(3) .marks li"); len(got) != 1 || !strings.Contains(got[0], " commits, up to "+w.Line[7].Short()) {
		t.Errorf("the creep is marked %q", got)
	}

	b.Do(t, chromedp.Click(chromedp.CSS(".chart:first-child summary")))
	await(t, b, `document.querySelector(".numbers")`)
	expect(".numbers tbody tr:first-child :is(th, :nth-child(2), .subject)", slow.Short(), "+200%", markup)
	browsertest.Evaluate[bool](t, b, `document.querySelector("svg").dispatchEvent(new PointerEvent("pointermove", {clientX: 5000}))`)
	if got := b.Texts(t, ".readout")[0]; !strings.HasPrefix(got, "+200% (") || !strings.HasSuffix(got, "Commit 7") {
		t.Errorf("the pointer reads %q", got)
	}
	for _, width := range []int64{360, 1400} {
		b.Do(t, chromedp.EmulateViewport(width, 800))
		if got := browsertest.Evaluate[int64](t, b, "document.documentElement.scrollWidth"); got > width {
			t.Errorf("at %d pixels the page is %d wide", width, got)
		}
	}

	b.Do(t, chromedp.Click(chromedp.CSS("#marked")))
	expect("#count", "3 of 4")
	b.Do(t, chromedp.Focus(chromedp.CSS("#filter")), chromedp.KeyEvent("TABLE use"))
	expect(".chart:not([hidden]) .name", "BenchmarkGain")
	b.Do(t, chromedp.Click(chromedp.CSS("#as-table")))
	expect("#overview tbody :is(th, td:nth-child(3))", "BenchmarkGain", "-50.00%")
}

// The largest page has every benchmark measured at every commit. It is quick because it does only
// the work for what is in view, which a count of its elements shows on any machine.
func testSize(t *testing.T, b *browsertest.Tab) {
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
	html := pageOf(t, w)
	if path := os.Getenv("SOLVEBENCH_KEEP_PAGE"); path != "" {
		os.WriteFile(path, html, 0o666)
	}
	b.Do(t, chromedp.EmulateViewport(1400, 800))
	b.Open(t, html)
	await(t, b, `document.querySelector(".plot svg")`)
	t.Logf("%d bytes, drawn after %.0f ms", len(html), browsertest.Evaluate[float64](t, b, "performance.now()"))
	if elements := browsertest.Evaluate[int](t, b, `document.querySelectorAll("*").length`); elements > 10*benchmarks || len(html) > 6<<20 {
		t.Errorf("the page has %d elements and %d bytes", elements, len(html))
	}
	browsertest.Evaluate[int](t, b, `document.querySelector(".chart:last-child").scrollIntoView(), 0`)
	await(t, b, `document.querySelector(".chart:last-child polyline")?.points.length > 1900`)
}
