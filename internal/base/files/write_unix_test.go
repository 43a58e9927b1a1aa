//go:build unix

package files

import (
	"context"
	"errors"
	"fmt"
	"os"
	"syscall"
	"testing"
)

func TestAPipeWithNoReaderCanBeInterrupted(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, syscall.Mkfifo("pipe", 0o666), CheckOutputs(nil, "pipe"))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := Save(ctx, "pipe", nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestADescriptorIsAddedTo(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("log", []byte("old "), 0o666))
	log, err := os.OpenFile("log", os.O_WRONLY|os.O_APPEND, 0)
	must(t, err)
	defer log.Close()
	must(t, Save(t.Context(), fmt.Sprint("/dev/fd/", log.Fd()), []byte("new")))
	expectFile(t, "log", "old new")
}

func TestPermissionsCountAsForAShell(t *testing.T) {
	dir, err := os.MkdirTemp("", "")
	must(t, err, os.Chmod(dir, 0o777))
	t.Cleanup(func() { os.RemoveAll(dir) })
	t.Chdir(dir)
	if os.Geteuid() == 0 { // root may write anything
		const nobody = 65534
		must(t, syscall.Seteuid(nobody))
		t.Cleanup(func() { syscall.Seteuid(0) })
	}
	must(t, os.WriteFile("protected", []byte("old"), 0o444), os.Mkdir("shut", 0o777),
		os.WriteFile("shut/open", nil, 0o666), os.Chmod("shut", 0o555))
	defer os.Chmod("shut", 0o777)

	expectError(t, CheckOutputs(nil, "protected"), "permission denied")
	expectError(t, Save(t.Context(), "protected", nil), "permission denied")
	expectFile(t, "protected", "old")
	expectError(t, CheckOutputs(nil, "shut/sub/new"), "permission denied")
	must(t, CheckOutputs(nil, "shut/open"), Save(t.Context(), "shut/open", []byte("new")))
	expectFile(t, "shut/open", "new")
}
