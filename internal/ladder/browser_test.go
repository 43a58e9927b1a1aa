//go:build tools

package ladder

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"example.com/solvebench/internal/base/testenv"
)

func TestToolsThePageOnAPhoneAndByKeyboard(t *testing.T) {
	tab := testenv.NewTab(t)
	tab.Phone(t)
	tab.Open(t, samplePage(t))
	tab.Expect(t, "h1", "scan, seen and "+hostile)
	tab.Expect(t, ".crossovers li", "seen overtakes scan at about n = 40, between 16 and 64.")

	tabTo := func(selector string) {
		t.Helper()
		for range 20 {
			if tab.Do(t, chromedp.KeyEvent(kb.Tab)); testenv.Evaluate[bool](t, tab, "document.activeElement.matches('"+selector+"')") {
				return
			}
		}
		t.Fatalf("the Tab key never reaches %s", selector)
	}
	tabTo(".chart-plot")
	tab.Do(t, chromedp.KeyEvent(kb.Home), chromedp.KeyEvent(kb.ArrowRight))
	tab.Expect(t, ".chart-readout strong", "size n = 16")
	tabTo(".source summary")
	tab.Do(t, chromedp.KeyEvent(kb.Enter))
	tabTo(".source[open] pre")

	tab.Tap(t, `document.querySelector(".figures-of summary")`)
	tab.Await(t, `document.querySelector(".figures-of").open`)
	tab.Run(t, `for (const details of document.querySelectorAll("details")) details.open = true`)
	if width := testenv.Evaluate[int](t, tab, "document.documentElement.scrollWidth"); width > 390 {
		t.Errorf("the page is %d pixels wide, and scrolls sideways", width)
	}
	if hidden := testenv.Evaluate[int](t, tab, `{const leads = document.querySelector(".leads .scrolls"); leads.scrollWidth - leads.clientWidth}`); hidden > 0 {
		t.Errorf("%d pixels of the table of winners are out of view", hidden)
	}
}
