package proc

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// clockTick is the unit of times in /proc, on every architecture that Go supports.
const clockTick = 10 * time.Millisecond

// family is a child and its descendants, even those that have left its process group or lost
// their parent: they still have its tag in their environment.
type family struct {
	root    int
	born    int // in clock ticks since the machine started
	tag     []byte
	belongs map[int]bool // for every process seen, so that other processes are read only once
}

func newFamily(root int, tag string) *family {
	return &family{root: root, born: readStat("/proc/" + strconv.Itoa(root)).born, tag: []byte(tagVariable + "=" + tag), belongs: map[int]bool{}}
}

func (f *family) sample() Usage {
	var total Usage
	for _, pid := range f.members() {
		dir := "/proc/" + strconv.Itoa(pid)
		status := readStat(dir)
		total.CPU += status.cpu
		total.Memory += status.memory
		total.Busy = total.Busy || status.busy() || slices.ContainsFunc(numberedEntries(dir+"/task"), func(thread int) bool {
			return readStat(dir + "/task/" + strconv.Itoa(thread)).busy()
		})
	}
	return total
}

func (f *family) clocks() Clocks {
	var total Clocks
	for _, pid := range f.members() {
		tasks := "/proc/" + strconv.Itoa(pid) + "/task/"
		for _, thread := range numberedEntries(tasks) {
			var own Clocks
			text, _ := os.ReadFile(tasks + strconv.Itoa(thread) + "/schedstat")
			fmt.Sscan(string(text), &own.Running, &own.Queued)
			total.Running += own.Running
			total.Queued += own.Queued
		}
	}
	return total
}

// kill kills the members until no new member turns up, since one may fork as it is being killed.
func (f *family) kill() {
	killed := map[int]bool{}
	for found := true; found; {
		found = false
		for _, pid := range f.members() {
			if !killed[pid] {
				syscall.Kill(pid, syscall.SIGKILL)
				killed[pid], found = true, true
			}
		}
	}
}

// members returns the processes that are in the root's group, descend from a member, or have the tag.
func (f *family) members() []int {
	var members []int
	belongs := make(map[int]bool, len(f.belongs))
	for _, pid := range numberedEntries("/proc") {
		member, known := f.belongs[pid]
		if !known {
			dir := "/proc/" + strconv.Itoa(pid)
			status := readStat(dir)
			if member = status.group == f.root || belongs[status.parent]; !member && status.born >= f.born {
				member = bytes.Contains(readEnvironment(dir), f.tag)
			}
		}
		if belongs[pid] = member; member {
			members = append(members, pid)
		}
	}
	f.belongs = belongs
	return members
}

// readEnvironment returns the environment of a process. While that starts another program, its
// environment reads as empty or cut off, so this waits for two reads that agree.
func readEnvironment(dir string) (last []byte) {
	const tries, pause = 200, time.Millisecond
	for try := range tries {
		busy := readStat(dir).busy()
		environment, err := os.ReadFile(dir + "/environ")
		if err != nil || try > 0 && bytes.Equal(environment, last) && (len(environment) > 0 || !busy) {
			return environment
		}
		if last = environment; len(environment) == 0 && busy {
			time.Sleep(pause)
		}
	}
	return last
}

// numberedEntries returns the process or thread IDs in a folder of /proc.
func numberedEntries(path string) []int {
	dir, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer dir.Close()
	names, _ := dir.Readdirnames(0)
	var numbers []int
	for _, name := range names {
		if number, err := strconv.Atoi(name); err == nil {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

// stat is the part of proc_pid_stat(5) that matters here. It is zero for a process that has gone.
type stat struct {
	state         string
	parent, group int
	born          int
	cpu           time.Duration // with that of the children it has waited for
	memory        uint64
}

func (s stat) busy() bool { return s.state == "R" || s.state == "D" }

func readStat(dir string) stat {
	text, _ := os.ReadFile(dir + "/stat")
	// The second field is a name in brackets, which may itself hold spaces and brackets.
	fields := strings.Fields(string(text[bytes.LastIndexByte(text, ')')+1:]))
	if len(fields) < 22 {
		return stat{}
	}
	field := func(number int) int {
		value, _ := strconv.Atoi(fields[number-3])
		return value
	}
	return stat{
		state: fields[0], parent: field(4), group: field(5), born: field(22),
		cpu:    time.Duration(field(14)+field(15)+field(16)+field(17)) * clockTick,
		memory: uint64(field(24)) * uint64(os.Getpagesize()),
	}
}
