//go:build unix && !linux

package proc

import (
	"fmt"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// family is a child, its process group and their descendants. Without /proc or cgo, only ps
// can tell what they use.
type family struct{ root int }

func newFamily(root int, _ string) *family { return &family{root: root} }

func (f *family) clocks() Clocks { return Clocks{} }

func (f *family) sample() Usage {
	_, total := familyByPS(f.root)
	return total
}

func (f *family) kill() {
	members, _ := familyByPS(f.root)
	for _, pid := range members {
		syscall.Kill(pid, syscall.SIGKILL)
	}
}

// familyByPS lists the processes of root's group and their descendants. If ps fails, nothing
// seems to run, so the limit on waiting still ends an endless loop.
func familyByPS(root int) (members []int, total Usage) {
	listing, _ := exec.Command("ps", "-A", "-o", "pid=", "-o", "ppid=", "-o", "pgid=", "-o", "rss=", "-o", "time=", "-o", "state=").Output()
	belongs := map[int]bool{}
	for line := range strings.Lines(string(listing)) {
		var pid, parent, group int
		var kibibytes uint64
		var clock, state string
		if _, err := fmt.Sscan(line, &pid, &parent, &group, &kibibytes, &clock, &state); err != nil || group != root && !belongs[parent] {
			continue
		}
		belongs[pid], members = true, append(members, pid)
		total.CPU += parseClock(clock)
		total.Memory += kibibytes << 10
		total.Busy = total.Busy || strings.ContainsAny(state[:1], "RUD")
	}
	return members, total
}

// parseClock reads "1:02.50" or "00:01:02".
func parseClock(text string) time.Duration {
	var seconds float64
	for part := range strings.SplitSeq(strings.Replace(text, ",", ".", 1), ":") {
		value, _ := strconv.ParseFloat(part, 64)
		seconds = 60*seconds + value
	}
	return time.Duration(seconds * float64(time.Second))
}
