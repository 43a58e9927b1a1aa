package proc

import (
	"fmt"
	"os/exec"
	"strings"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// startGroup starts cmd in a job object, and returns the function that kills the job. It misses a
// descendant started in the instant before the child joins the job, since os/exec gives no way to
// resume a child that was started suspended.
func startGroup(cmd *exec.Cmd) (kill func(), err error) {
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	cmd.SysProcAttr.CreationFlags |= windows.CREATE_NEW_PROCESS_GROUP
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, fmt.Errorf("cannot create a job object: %w", err)
	}
	// The system closes the job however this program ends, and that kills its members.
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err := cmd.Start(); err != nil {
		windows.CloseHandle(job)
		return nil, err
	}
	// Joining fails for a child that has already ended; one that has not is still killed below.
	cmd.Process.WithHandle(func(child uintptr) {
		windows.AssignProcessToJobObject(job, windows.Handle(child))
	})
	return func() {
		windows.TerminateJobObject(job, 1)
		windows.CloseHandle(job)
		cmd.Process.Kill()
	}, nil
}

// Shell returns the command that has the system's shell run a line. It passes the line on untouched,
// since cmd.exe does not undo the usual quoting.
func Shell(line string) *exec.Cmd {
	cmd := exec.Command("cmd.exe")
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd.exe /d /s /c "` + line + `"`}
	return cmd
}

// ShellFailed reports whether the shell could not find its command.
func ShellFailed(status int, stderr string) bool {
	return status == 9009 || strings.Contains(stderr, "is not recognized as an internal or external command")
}
