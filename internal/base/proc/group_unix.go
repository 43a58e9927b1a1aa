//go:build unix

package proc

import (
	"os/exec"
	"syscall"
)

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
