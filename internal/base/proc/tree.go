// Package proc starts, measures and ends child processes, and receives the signals that ask this
// program to stop. A child runs so that everything it starts can be killed with it: in a process
// group on Unix, in a job object on Windows. It ends with this program, even if that is killed.
package proc

import (
	"context"
	"errors"
	"os/exec"
	"sync"
	"time"
)

// pipeGrace is how long Wait lets a descendant hold the child's output open after the child ends.
const pipeGrace = time.Second

// Tree is a started command and its descendants.
type Tree struct {
	cmd      *exec.Cmd
	kill     func()
	unfollow func() bool
}

// Start starts cmd, and kills its tree when ctx ends. The caller must call [Tree.Wait].
// Ctrl-C at the terminal does not reach the tree, so ctx must end on it.
func Start(ctx context.Context, cmd *exec.Cmd) (*Tree, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if cmd.WaitDelay == 0 {
		cmd.WaitDelay = pipeGrace
	}
	kill, err := startGroup(cmd)
	if err != nil {
		return nil, err
	}
	tree := &Tree{cmd: cmd, kill: sync.OnceFunc(kill)}
	tree.unfollow = context.AfterFunc(ctx, tree.kill)
	return tree, nil
}

// Kill ends every process of the tree. It may be called at any time, from any goroutine.
func (t *Tree) Kill() { t.kill() }

// Wait is [exec.Cmd.Wait], and then kills what the child left running.
func (t *Tree) Wait() error {
	err := t.cmd.Wait()
	t.unfollow()
	t.kill()
	if errors.Is(err, exec.ErrWaitDelay) {
		return nil
	}
	return err
}

// Run starts cmd and waits for it. If ctx ended it, the error is the cause of ctx.
func Run(ctx context.Context, cmd *exec.Cmd) error {
	tree, err := Start(ctx, cmd)
	if err == nil {
		err = tree.Wait()
	}
	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}
