//go:build unix

package proc

import (
	"os/exec"
	"syscall"
)

// startGroup starts cmd in a process group of its own, and returns the function that kills the group.
func startGroup(cmd *exec.Cmd) (kill func(), err error) {
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	cmd.SysProcAttr.Setpgid = true
	release, err := theKeeper().start(cmd)
	if err != nil {
		return nil, err
	}
	return func() {
		syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
		cmd.Process.Kill() // in case it has left its group
		release()
	}, nil
}

// Shell returns the command that has the system's shell run a line.
func Shell(line string) *exec.Cmd { return exec.Command("/bin/sh", "-c", line) }

// ShellFailed reports whether the shell could not find or start its command.
func ShellFailed(status int, _ string) bool { return status == 126 || status == 127 }
