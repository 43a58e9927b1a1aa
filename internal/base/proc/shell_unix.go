//go:build unix

package proc

import "os/exec"

// Shell returns the command that has the system's shell run a line.
func Shell(line string) *exec.Cmd { return exec.Command("/bin/sh", "-c", line) }

// ShellFailed tells whether the shell could not find or start its command.
func ShellFailed(status int, _ string) bool { return status == 126 || status == 127 }
