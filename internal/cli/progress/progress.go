// Package progress shows how far a long job is: a bar on a terminal, an occasional line in a log.
package progress

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"example.com/solvebench/internal/base/display"
)

const (
	quietStart  = 500 * time.Millisecond // a quick job shows nothing
	logInterval = 10 * time.Second
)

// Display draws only when updated, so it never competes with the code being timed.
// It is safe for concurrent use.
type Display struct {
	mu        sync.Mutex
	out       io.Writer
	title     string
	start     time.Time
	lastShown time.Time
	bar       *progressbar.ProgressBar
}

// New returns a display for the job called title.
func New(out io.Writer, title string) *Display {
	now := time.Now()
	return &Display{out: out, title: title, start: now, lastShown: now}
}

// Update reports that done of total steps are finished and what is being done now.
func (d *Display) Update(done, total int, doing string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if total <= 0 || time.Since(d.start) < quietStart {
		return
	}
	percent := min(100*done/total, 99)
	screen := terminal(d.out)
	if screen == nil {
		if time.Since(d.lastShown) >= logInterval {
			d.lastShown = time.Now()
			fmt.Fprintf(d.out, "%s: %d%% %s\n", d.title, percent, display.Printable(doing))
		}
		return
	}
	if d.bar == nil {
		d.bar = progressbar.NewOptions(100, progressbar.OptionSetWriter(screen),
			progressbar.OptionSetWidth(20), progressbar.OptionSetPredictTime(false),
			progressbar.OptionSetElapsedTime(false), progressbar.OptionShowDescriptionAtLineEnd(),
			progressbar.OptionThrottle(100*time.Millisecond))
	}
	d.bar.Describe(fmt.Sprintf("%.50s", d.title+": "+display.Printable(doing)))
	d.bar.Set(percent)
}

// Clear removes the bar, so that other output starts on a clean line.
func (d *Display) Clear() {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.bar != nil {
		d.bar.Clear()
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
