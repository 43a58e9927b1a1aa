//go:build tools

package flame

import (
	"slices"
	"testing"

	"example.com/solvebench/internal/base/webpage/browsertest"
)

func TestToolsFlameGraphInABrowser(t *testing.T) {
	tab := browsertest.NewTab(t)
	tab.Open(t, samplePage(t))
	expect := func(action, selector string, want ...string) {
		t.Helper()
		browsertest.Evaluate[int](t, tab, "{"+action+"}; 0")
		if got := tab.Texts(t, ".flame:not([hidden]) "+selector); !slices.Equal(got, want) {
			t.Errorf("after %s: got %q, want %q", action, got, want)
		}
	}
	const kept = `[...document.querySelectorAll("button")].find(b => b.textContent == "m.Kept")`
	expect("", "button", "all", "m.Run", hostile, "m.Kept")
	expect(kept+".click()", "button:not([hidden])", "all", "m.Run", "m.Kept")
	if gap := browsertest.Evaluate[int](t, tab, kept+`.offsetWidth - document.querySelector(".flame").offsetWidth`); gap < -1 {
		t.Errorf("the enlarged box is %d pixels short of the full width", -gap)
	}
	expect(`document.querySelector("[value='1']").click()`, "button", "all", "m.Run", "m.Gone", "m.Kept")
	expect(`const search = document.querySelector("[type=search]"); search.value = "gone"; search.dispatchEvent(new Event("input", {bubbles: true}))`,
		"button:not(.unmatched)", "m.Gone")
}
