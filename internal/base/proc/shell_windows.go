package proc

import (
	"os/exec"
	"strings"
	"syscall"
)

// Shell hands the line over untouched, since cmd.exe does not undo the usual quoting.
func Shell(line string) *exec.Cmd {
	cmd := exec.Command("cmd.exe")
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd.exe /d /s /c "` + line + `"`}
	return cmd
}

// ShellFailed tells whether the shell could not find its command.
func ShellFailed(status int, stderr string) bool {
	return status == 9009 || strings.Contains(stderr, "is not recognized as an internal or external command")
}
