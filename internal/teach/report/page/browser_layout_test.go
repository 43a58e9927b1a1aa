//go:build tools

package page

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/catalog"
	"example.com/solvebench/internal/base/testenv"
	"example.com/solvebench/internal/teach/report"
)

// screen is a way to view the page.
type screen struct {
	width, height int64
	largeText     bool
}

var laptop, projector, phone = screen{1280, 720, false}, screen{1280, 720, true}, screen{390, 844, false}

// show returns once the page has adjusted to the screen.
func (s screen) show(t *testing.T, b *testenv.Tab) {
	b.Do(t, chromedp.EmulateViewport(s.width, s.height))
	b.Run(t, fmt.Sprintf(`document.querySelector("#present").checked = %t`, s.largeText))
	for !testenv.Evaluate[bool](t, b, `document.documentElement.style.getPropertyValue("--nav") === document.querySelector("nav").offsetHeight + "px"`) {
		time.Sleep(10 * time.Millisecond)
	}
}

// count returns how many shown elements match the selector and a condition on e and its box.
func count(t *testing.T, b *testenv.Tab, selector, condition string) int {
	return testenv.Evaluate[int](t, b, fmt.Sprintf(`[...document.querySelectorAll(%q)].filter(e => {
		const box = e.getBoundingClientRect();
		return e.checkVisibility() && (%s);
	}).length`, selector, condition))
}

// expectAll requires that some elements are shown, and that all of those meet the condition.
func expectAll(t *testing.T, b *testenv.Tab, on screen, selector, condition string) {
	t.Helper()
	if shown, good := count(t, b, selector, "true"), count(t, b, selector, condition); shown == 0 || good < shown {
		t.Errorf("on %+v, only %d of %d %q have %s", on, good, shown, selector, condition)
	}
}

const (
	withinWidth = "box.left >= 0 && box.right <= document.documentElement.clientWidth"
	inView      = withinWidth + ` && box.top >= document.querySelector("nav").offsetHeight - 1 && box.bottom <= innerHeight + 1`
	openAll     = `document.querySelectorAll("figure details, .terms, .ladder tbody:first-of-type details").forEach(d => d.open = true)`
)

func openGames(t *testing.T, b *testenv.Tab, games ...impl.Game) drawn {
	page := render(t, sampleRun(games...), games...)
	b.Open(t, page.HTML)
	return page
}

func testLayout(t *testing.T, b *testenv.Tab) {
	// Between them these have every figure, the most solvers and the longest name for a size.
	page := openGames(t, b, game(t, "can-i-win"), game(t, "stone-game"), game(t, "coin-change"))
	b.Run(t, openAll)
	for _, s := range []screen{{360, 800, false}, {768, 800, false}, {1024, 800, false}, {1920, 800, false}, {390, 844, true}, projector} {
		s.show(t, b)
		if got := testenv.Evaluate[int64](t, b, "document.documentElement.scrollWidth"); got > s.width {
			t.Errorf("on %+v the page is %d wide", s, got)
		}
		if shown := count(t, b, "svg", "box.width > 250"); shown != len(page.Charts) {
			t.Errorf("%+v shows %d of %d charts", s, shown, len(page.Charts))
		}
		expectAll(t, b, s, ".data td", withinWidth)
	}
	expectAll(t, b, projector, `a[href^="#"]:not(.brand)`, "document.getElementById(e.hash.slice(1))")
}

func testNavigation(t *testing.T, b *testenv.Tab) {
	games := &report.Run{}
	for _, game := range catalog.Games() {
		games.Games = append(games.Games, report.Game{Name: game.Name, Title: game.Title, Solvers: []report.Solver{{Name: "plain"}}})
	}
	b.Open(t, render(t, games).HTML)
	projector.show(t, b)
	if reached := count(t, b, ".games a", withinWidth); reached != len(games.Games) {
		t.Errorf("a projector's bar reaches %d games", reached)
	}
	phone.show(t, b)
	b.Do(t, chromedp.Click(chromedp.CSS(".menu summary")))
	if reached := count(t, b, ".menu a", inView+" && box.height >= 44"); reached != len(games.Games) {
		t.Errorf("a phone's menu reaches %d games", reached)
	}
	b.Do(t, chromedp.Click(chromedp.CSS(".menu a:last-child")))
	expectAll(t, b, phone, ".game:last-of-type h2", inView+` && !document.querySelector(".menu").open`)
}

func testLargeText(t *testing.T, b *testenv.Tab) {
	openGames(t, b, game(t, "can-i-win"))
	laptop.show(t, b)
	const chart = `[data-name$=states] .chart`
	const zoom = `[...document.querySelectorAll("` + chart + ` svg")].find(s => s.clientWidth > 0).getScreenCTM().a`
	b.Run(t, `document.querySelector("`+chart+`").scrollIntoView()`)
	before := testenv.Evaluate[float64](t, b, zoom)
	b.Do(t, chromedp.Click(chromedp.CSS("#present")))
	expectAll(t, b, projector, chart, "Math.abs(box.top - 40) < 20")
	if after := testenv.Evaluate[float64](t, b, zoom); after < 1.3*before {
		t.Errorf("a chart's text grows only from %.2f to %.2f times its size", before, after)
	}
	b.Run(t, openAll)
	expectAll(t, b, projector, "pre", "e.scrollWidth <= e.clientWidth")
	expectAll(t, b, projector, ".idea, .bound, pre code", "parseFloat(getComputedStyle(e).fontSize) >= 24")
	expectAll(t, b, projector, "main :is(small, th, td, p, figcaption)", "parseFloat(getComputedStyle(e).fontSize) >= 20")
	expectAll(t, b, projector, ".ladder .bound", "getComputedStyle(e).color === getComputedStyle(document.body).color")
	expectAll(t, b, projector, ".ladder td", `getComputedStyle(e).display === "table-cell" && `+withinWidth)
}

func testTableOpensInView(t *testing.T, b *testenv.Tab) {
	openGames(t, b, game(t, "can-i-win"))
	laptop.show(t, b)
	b.Run(t, `const summary = document.querySelector("[data-name$=memory] summary");
		summary.scrollIntoView({block: "end"});
		summary.click()`)
	expectAll(t, b, laptop, "[data-name$=memory] :is(summary, .data tr)", inView)
}

func testReadout(t *testing.T, b *testenv.Tab) {
	openGames(t, b, game(t, "nim"))
	b.Phone(t)
	const chart = "[data-name=nim-states] "
	b.Tap(t, `document.querySelector("`+chart+`.chart-plot")`)
	b.Expect(t, chart+"output :is(strong, li:first-child)", "size n = 8", "naive 64")
	b.Do(t, chromedp.Focus(chromedp.CSS(chart+".chart-plot")), chromedp.KeyEvent(kb.ArrowLeft))
	b.Expect(t, chart+"output :is(strong, li:first-child)", "size n = 4", "naive 16")
}

func testHeadingsStay(t *testing.T, b *testenv.Tab) {
	openGames(t, b, game(t, "predict-the-winner"))
	for _, s := range []screen{laptop, projector} {
		s.show(t, b)
		b.Run(t, `document.querySelector(".fastest-note a").click()`)
		expectAll(t, b, s, ".ladder thead th, .ladder .badge", inView)
		b.Run(t, `const table = document.querySelector("[data-name$=states] .data");
			table.parentElement.open = true;
			table.rows[2].scrollIntoView()`)
		expectAll(t, b, s, "[data-name$=states] .data thead th", inView)
	}
}

func testStepperInView(t *testing.T, b *testenv.Tab) {
	openStepper(t, b)
	const row = "1 5 233 7 -40 12 999 3 8 71 6 100"
	for _, s := range []screen{laptop, projector, phone} {
		s.show(t, b)
		for _, length := range []int{4, 9, 12} {
			pasteRow(t, b, strings.Join(strings.Fields(row)[:length], " "))
			for _, button := range []string{"ArrowRight", "End"} {
				b.Run(t, `document.querySelector('[data-go="`+button+`"]').click()`)
				expectAll(t, b, s, ".stepper :is(button, .scrolls, td.written, .story)", inView)
			}
			if s != phone {
				expectAll(t, b, s, ".stepper td", inView)
			}
		}
	}
}

func testTie(t *testing.T, b *testenv.Tab) {
	openGames(t, b, game(t, "stone-game"))
	pasteRow(t, b, "3 3")
	b.Run(t, `document.querySelector('[data-go="End"]').click()`)
	if story := b.Texts(t, ".story")[0]; !strings.HasSuffix(story, "a tie, and the answer is false.") {
		t.Errorf("Stone Game says %q", story)
	}
}

func testWinMap(t *testing.T, b *testenv.Tab) {
	openGames(t, b, game(t, "can-i-win"))
	lookUp := func(size, total string) string {
		b.Run(t, fmt.Sprintf(`const inputs = document.querySelectorAll(".lookup input");
			[inputs[0].value, inputs[1].value] = [%q, %q];
			inputs[1].dispatchEvent(new Event("input", {bubbles: true}))`, size, total))
		return b.Texts(t, ".lookup output")[0]
	}
	for typed, want := range map[[2]string]string{
		{"10", "11"}: "second player wins, so the answer is false", {"20", "157"}: "first player wins, so the answer is true",
		{"5", "50"}: "nobody wins, so the answer is false", {"21", "5"}: "M from 1 to 20", {"", "5"}: "Type whole", {"4", "2.5"}: "Type whole",
	} {
		if got := lookUp(typed[0], typed[1]); !strings.Contains(got, want) {
			t.Errorf("%q gives %q, want %q", typed, got, want)
		}
	}
	for _, s := range []screen{laptop, phone} {
		s.show(t, b)
		// The dark cells are drawn in order: (2, 3), (3, 4) and then (4, 5).
		lookUp("1", "1")
		at := testenv.Evaluate[[2]float64](t, b, `{
			const picture = [...document.querySelectorAll(".win-map svg")].find(s => s.clientWidth > 0);
			const dark = [...picture.querySelectorAll("path")].filter(p => getComputedStyle(p).fill === "rgb(27, 36, 48)");
			dark[2].scrollIntoView({block: "center"});
			const box = dark[2].getBoundingClientRect();
			[box.x + box.width / 2, box.y + box.height / 2];
		}`)
		b.Do(t, chromedp.MouseEvent("mouseMoved", at[0], at[1]))
		b.Await(t, `document.querySelector(".pointed").textContent === "M = 4, total 5: false"`)
		expectAll(t, b, s, ".lookup input", `e.value === "1"`)
		b.Do(t, chromedp.MouseClickXY(at[0], at[1]))
		if got := testenv.Evaluate[[]string](t, b, `[...document.querySelectorAll(".lookup input")].map(e => e.value)`); !slices.Equal(got, []string{"4", "5"}) {
			t.Errorf("on %+v, a click on M = 4 and the total 5 gives %q", s, got)
		}
		expectAll(t, b, s, ".lookup output", inView+` && e.textContent.includes("second player")`)
		expectAll(t, b, s, ".marker", fmt.Sprintf("Math.hypot(box.x + box.width/2 - %f, box.y + box.height/2 - %f) < 2", at[0], at[1]))
		b.Run(t, `document.querySelector('.near [value="6"]').click()`)
		expectAll(t, b, s, ".lookup output", `e.textContent.includes("first player")`)
	}
}

func testPhone(t *testing.T, b *testenv.Tab) {
	openGames(t, b, game(t, "can-i-win"), game(t, "predict-the-winner"))
	phone.show(t, b)
	expectAll(t, b, phone, "button, summary, main input, .contents a, .present", "box.height >= 44 && box.width >= 44 && "+withinWidth)
}
