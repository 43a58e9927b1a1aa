package proc

import (
	"context"
	"crypto/rand"
	"os/exec"
	"time"
)

// tagVariable holds a random word in the environment of a child and of all that it starts.
const tagVariable = "SOLVEBENCH_FAMILY"

// Family is a [Tree] whose time and memory can be measured, and whose members are found even
// if they leave their process group. That takes a search of all processes, so it is for children
// that run a user's code.
type Family struct {
	*Tree
	members *family
}

// Usage is what the members of a family have used and are doing.
type Usage struct {
	CPU    time.Duration
	Memory uint64 // resident
	Busy   bool   // some thread runs, or would if it had a core
}

// StartFamily is [Start] for a family.
func StartFamily(ctx context.Context, cmd *exec.Cmd) (*Family, error) {
	tag := rand.Text()
	cmd.Env = append(cmd.Environ(), tagVariable+"="+tag)
	tree, err := Start(ctx, cmd)
	if err != nil {
		return nil, err
	}
	return &Family{tree, newFamily(cmd.Process.Pid, tag)}, nil
}

// Clocks is how long the threads of a family have run, and how long they have waited for a core.
type Clocks struct{ Running, Queued time.Duration }

// Clocks reads the scheduler's own clocks, which are far finer than [Usage.CPU] but forget a thread
// that has ended. Only Linux shows them; elsewhere they stay zero.
func (f *Family) Clocks() Clocks { return f.members.clocks() }

// Usage measures the family. It must not be called at the same time as [Family.Kill].
func (f *Family) Usage() Usage { return f.members.sample() }

// Kill ends every member.
func (f *Family) Kill() {
	f.members.kill()
	f.Tree.Kill()
}
