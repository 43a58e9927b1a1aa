//go:build tools

package testenv

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// Tab is a headless browser that notes all that a page logs or asks for.
type Tab struct {
	Context context.Context

	mu       sync.Mutex
	messages []string
	requests []string
}

func findBrowser(t *testing.T) string {
	return Program(t, "chromium", "chromium-browser", "google-chrome", "chrome")
}

// NewTab starts a browser that ends with the test.
func NewTab(t *testing.T) *Tab {
	// The default options turn off background networking and sync, and use a new profile.
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(findBrowser(t)), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	b := &Tab{}
	b.Context, cancel = chromedp.NewContext(ctx, chromedp.WithListener(b.note))
	t.Cleanup(cancel)
	return b
}

func (b *Tab) note(event any) {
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

// Drain returns what was noted since the last call.
func (b *Tab) Drain() (messages, requests []string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	messages, requests, b.messages, b.requests = b.messages, b.requests, nil, nil
	return messages, requests
}

// Do takes the steps in order.
func (b *Tab) Do(t *testing.T, steps ...chromedp.Action[chromedp.Void]) {
	t.Helper()
	if err := chromedp.Do(b.Context, steps...); err != nil {
		t.Fatal(err)
	}
}

// Evaluate returns the value of a script.
func Evaluate[T any](t *testing.T, b *Tab, script string) T {
	t.Helper()
	value, err := chromedp.Run(b.Context, chromedp.Evaluate[T](script))
	if err != nil {
		t.Fatal(err)
	}
	return value
}

// Run runs a script for its effect.
func (b *Tab) Run(t *testing.T, script string) {
	t.Helper()
	Evaluate[int](t, b, "{"+script+"}; 0")
}

// Await returns once a condition holds in the page.
func (b *Tab) Await(t *testing.T, condition string) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !Evaluate[bool](t, b, "!!("+condition+")"); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("never true: %s", condition)
		}
	}
}

// Phone gives the tab the screen of a phone, 390 pixels wide and worked by touch.
func (b *Tab) Phone(t *testing.T) {
	b.Do(t, chromedp.EmulateViewport(390, 844, chromedp.EmulateMobile, chromedp.EmulateTouch))
}

// Tap brings into view the element that a script returns, and touches the screen at its centre.
func (b *Tab) Tap(t *testing.T, element string) {
	t.Helper()
	at := Evaluate[[2]float64](t, b, `{
		const element = `+element+`;
		element.scrollIntoView({block: "center"});
		const box = element.getBoundingClientRect();
		[box.x + box.width / 2, box.y + box.height / 2];
	}`)
	for _, event := range []input.DispatchTouchEventParams{
		{Type: "touchStart", TouchPoints: []*input.TouchPoint{{X: at[0], Y: at[1]}}},
		{Type: "touchEnd", TouchPoints: []*input.TouchPoint{}},
	} {
		if _, err := chromedp.Call(b.Context, input.DispatchTouchEvent, event); err != nil {
			t.Fatal(err)
		}
	}
}

// Expect requires that the elements which match have these texts.
func (b *Tab) Expect(t *testing.T, selector string, want ...string) {
	t.Helper()
	if got := b.Texts(t, selector); !slices.Equal(got, want) {
		t.Errorf("%s: got %q, want %q", selector, got, want)
	}
}

// Texts returns the text of each element that matches.
func (b *Tab) Texts(t *testing.T, selector string) []string {
	return Evaluate[[]string](t, b, fmt.Sprintf(`[...document.querySelectorAll(%q)].map(e => e.textContent)`, selector))
}

// Load shows html from a file.
func (b *Tab) Load(t *testing.T, html []byte) {
	path := filepath.Join(t.TempDir(), "page.html")
	if err := os.WriteFile(path, html, 0o666); err != nil {
		t.Fatal(err)
	}
	b.Do(t, chromedp.Navigate((&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()))
}

// Open is Load, and also requires that, to the end of the test, the page logs nothing and asks only for itself.
func (b *Tab) Open(t *testing.T, html []byte) {
	b.Load(t, html)
	t.Cleanup(func() {
		if messages, requests := b.Drain(); len(messages) > 0 || len(requests) != 1 {
			t.Errorf("the page logged %q and asked for %q", messages, requests)
		}
	})
}
