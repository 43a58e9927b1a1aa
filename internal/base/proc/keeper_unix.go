//go:build unix

package proc

import (
	"crypto/rand"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
)

// ownerVariable marks the environment of every descendant as belonging to this run of the program.
const ownerVariable = "SOLVEBENCH_OWNER"

// keeperScript remembers the last line of its input, which lists process groups. When the input
// ends it kills them, and on Linux also every process that has the mark $1 in its environment. It
// searches several times, since a process shows no environment while it starts another program.
const keeperScript = `trap '' HUP INT QUIT TERM
while read -r line; do groups=$line; done
[ -n "$groups" ] || exit 0
for group in $groups; do kill -KILL "-$group"; done
for pause in 0 0.05 0.5; do
	sleep "$pause"
	for file in $(grep -ls "$1" /proc/[0-9]*/environ); do file=${file#/proc/}; kill -KILL "${file%/*}"; done
done`

// A keeper kills this program's descendants if the program is itself killed, and so cannot. It is a
// sleeping shell that reads a pipe, which the kernel closes however the program ends. The signal that
// Linux can send on a parent's death would reach only a child, and not what that child has started.
type keeper struct {
	mark string
	pipe io.Writer

	mu     sync.Mutex
	groups []string
}

// theKeeper is started with the first child, and ends when this program does.
var theKeeper = sync.OnceValue(func() *keeper {
	k := &keeper{mark: ownerVariable + "=" + rand.Text(), pipe: io.Discard}
	cmd := exec.Command("/bin/sh", "-c", keeperScript, "keeper", k.mark)
	cmd.Dir, cmd.Env = "/", []string{"PATH=/usr/bin:/bin:" + os.Getenv("PATH")}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // so that killing our group spares it
	// A system without a shell does without a keeper.
	if pipe, err := cmd.StdinPipe(); err == nil && cmd.Start() == nil {
		k.pipe = pipe
	}
	return k
})

// start starts cmd, and puts its group on the keeper's list until release is called.
func (k *keeper) start(cmd *exec.Cmd) (release func(), err error) {
	cmd.Env = append(cmd.Environ(), k.mark)
	// Until the child's number is known, any word makes the keeper search for the mark.
	defer k.keep("starting")()
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return k.keep(strconv.Itoa(cmd.Process.Pid)), nil
}

func (k *keeper) keep(group string) (release func()) {
	k.update(func() { k.groups = append(k.groups, group) })
	return func() {
		k.update(func() {
			at := slices.Index(k.groups, group)
			k.groups = slices.Delete(k.groups, at, at+1)
		})
	}
}

func (k *keeper) update(change func()) {
	k.mu.Lock()
	defer k.mu.Unlock()
	change()
	fmt.Fprintln(k.pipe, strings.Join(k.groups, " "))
}
