//go:build unix

package lang

import "os/exec"

func shell(line string) *exec.Cmd { return exec.Command("/bin/sh", "-c", line) }

// shellFailed tells whether the shell could not find or start its command.
func shellFailed(status int, _ string) bool { return status == 126 || status == 127 }
