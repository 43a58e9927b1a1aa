//go:build tools

package stacks

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"example.com/solvebench/internal/base/testenv"
)

func TestToolsFlameGraphOnAPhone(t *testing.T) {
	page, err := sampleGraph().Page()
	if err != nil {
		t.Fatal(err)
	}
	tab := testenv.NewTab(t)
	tab.Phone(t)
	tab.Open(t, page)
	const shown, name = ".flame:not([hidden]) button:not([hidden])", "m.(*T).Kept"
	tab.Expect(t, ".findings li, .notice", "Warning: "+hostile, hostile)
	tab.Expect(t, "label code", "bbb", "aaa")
	tab.Expect(t, "#detail dd", kept, "50 → 60 (+10)", "m.go:10", "m.go:12: 0 → 10 (+10): added()")

	// A tap enlarges the box under the finger, and moves no row.
	const top = `document.querySelector(".flame").offsetTop`
	before := testenv.Evaluate[int](t, tab, top)
	tab.Tap(t, `document.querySelector(".flame .edited")`)
	tab.Await(t, `location.hash.includes("zoom")`)
	tab.Expect(t, shown, "all", "m.Run", hostile)
	tab.Expect(t, "#function", hostile+" (edited)")
	tab.Await(t, `document.querySelector(".flame .edited").offsetWidth >= document.querySelector(".flame").offsetWidth - 1`)
	if after := testenv.Evaluate[int](t, tab, top); after != before || testenv.Evaluate[int](t, tab, "innerWidth") != 390 {
		t.Errorf("the graph moved from %d to %d, or is wider than the screen", before, after)
	}

	tab.Do(t, chromedp.KeyEvent(kb.Escape))
	tab.Expect(t, shown, "all", "m.Run", name, hostile)
	tab.Do(t, chromedp.KeyEvent(kb.ArrowLeft+kb.Enter))
	tab.Expect(t, shown, "all", "m.Run", name)

	// The zoom outlasts a change of view, and Back undoes the change in both the graph and the controls.
	tab.Run(t, `document.querySelector("[name=view][value='1']").click()`)
	tab.Expect(t, "#hot", "m.go:12: 50 → 50 (+0): old()")
	tab.Run(t, "history.back()")
	tab.Await(t, `document.querySelector("[name=view]").checked && !document.querySelector(".flame").hidden`)

	for text, want := range map[string]string{
		kept: "1 box matches", "example.com/m.T.Kept": "1 box matches", " " + name: "1 box matches",
		"m.go:20": "1 box matches", "M.": "3 boxes match", "gone": "No box matches",
	} {
		tab.Do(t, chromedp.KeyEvent(kb.Escape), chromedp.Focus(chromedp.CSS("[name=find]")), chromedp.KeyEvent(text))
		tab.Expect(t, "[name=matches]", want)
	}
}
