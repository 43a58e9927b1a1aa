package cli

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"example.com/solvebench/internal/base/display"
)

const (
	quietStart  = 500 * time.Millisecond // a quick job shows nothing
	logInterval = 10 * time.Second
	barInterval = 100 * time.Millisecond
	barWidth    = 78
)

// progressDisplay draws only when updated, so it never competes with the code being timed.
// It is safe for concurrent use.
type progressDisplay struct {
	mu        sync.Mutex
	out       io.Writer
	title     string
	start     time.Time
	lastShown time.Time
	screen    *os.File // where a bar is showing, or nil
}

// newProgress returns a display for the job called title.
func newProgress(out io.Writer, title string) *progressDisplay {
	now := time.Now()
	return &progressDisplay{out: out, title: title, start: now, lastShown: now}
}

// Update reports that done of total steps are finished and what is being done now.
func (d *progressDisplay) Update(done, total int, doing string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if total <= 0 || time.Since(d.start) < quietStart {
		return
	}
	percent, screen := min(100*done/total, 99), terminal(d.out)
	switch sinceShown := time.Since(d.lastShown); {
	case screen == nil && sinceShown >= logInterval:
		fmt.Fprintf(d.out, "%s: %d%% %s\n", d.title, percent, display.Printable(doing))
	case screen != nil && sinceShown >= barInterval:
		fmt.Fprintf(screen, "\r%3d%% |%-20s| %-50.50s", percent, strings.Repeat("█", percent/5), d.title+": "+display.Printable(doing))
		d.screen = screen
	default:
		return
	}
	d.lastShown = time.Now()
}

// Clear removes the bar, so that other output starts on a clean line.
func (d *progressDisplay) Clear() {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.screen != nil {
		fmt.Fprintf(d.screen, "\r%*s\r", barWidth, "")
		d.screen = nil
	}
}

// terminal returns the terminal behind out, where the bar's control codes can go, or else nil.
func terminal(out io.Writer) *os.File {
	if inert, ok := out.(*display.InertWriter); ok {
		out = inert.Unwrap()
	}
	if file, ok := out.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		return file
	}
	return nil
}
