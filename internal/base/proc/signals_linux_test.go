package proc

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"
)

const actAsParent = "PROC_TEST_PARENT"

// TestMain can act as a program with three descendants: a child, a grandchild without an
// environment, and a grandchild in a session of its own. All of them hold its stdout open.
func TestMain(m *testing.M) {
	if os.Getenv(actAsParent) == "" {
		os.Exit(m.Run())
	}
	ctx, stop := NotifyContext(context.Background())
	defer stop()
	cmd := Shell(`env -i sleep 120 & setsid sh -c 'echo started; exec sleep 120' & wait`)
	cmd.Stdout = os.Stdout
	family, err := StartFamily(ctx, cmd)
	if err != nil {
		panic(err)
	}
	<-ctx.Done()
	family.Kill()
	fmt.Println("cleaned up:", context.Cause(ctx))
}

// signalParent returns what the parent printed, once it and all its descendants have ended.
func signalParent(t *testing.T, wrapper string, signals ...syscall.Signal) string {
	t.Helper()
	cmd := exec.Command("sh", "-c", wrapper+` "$0"`, os.Args[0])
	cmd.Env = append(cmd.Environ(), actAsParent+"=1")
	pipe, err := cmd.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	defer cmd.Wait()
	pipe.(*os.File).SetReadDeadline(time.Now().Add(time.Minute))
	output := bufio.NewReader(pipe)
	if _, err := output.ReadString('\n'); err != nil {
		t.Fatal(err)
	}
	for _, signal := range signals {
		cmd.Process.Signal(signal)
	}
	printed, err := io.ReadAll(output)
	if err != nil {
		t.Errorf("a descendant lives on after %v: %v", signals, err)
	}
	return string(printed)
}

func TestEverySignalToStopCleansUp(t *testing.T) {
	// The tests themselves may run under nohup.
	const hearingHangups = "exec env --default-signal=HUP"
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		if printed := signalParent(t, hearingHangups, signal); !strings.Contains(printed, "cleaned up: "+signal.String()) {
			t.Errorf("after %v it printed %q", signal, printed)
		}
	}
}

func TestNohupIsRespected(t *testing.T) {
	if printed := signalParent(t, "exec nohup", syscall.SIGHUP, syscall.SIGTERM); !strings.Contains(printed, "cleaned up: terminated") {
		t.Errorf("it printed %q", printed)
	}
}

func TestNoDescendantOutlivesAKilledParent(t *testing.T) {
	if printed := signalParent(t, "exec", syscall.SIGKILL); printed != "" {
		t.Errorf("it printed %q", printed)
	}
}

func TestAnOrphanIsFoundWhileItStartsAnotherProgram(t *testing.T) {
	for range 40 {
		output, input, _ := os.Pipe()
		cmd := Shell(`(setsid sh -c 'echo started; exec ` + strings.Repeat("env ", 50) + `sleep 120' &)`)
		cmd.Stdout = input
		family, err := StartFamily(t.Context(), cmd)
		if input.Close(); err != nil {
			t.Fatal(err)
		}
		output.SetReadDeadline(time.Now().Add(30 * time.Second))
		output.Read(make([]byte, 1))
		family.Kill()
		family.Wait()
		if _, err := io.ReadAll(output); output.Close() != nil || err != nil {
			t.Fatalf("it lives on: %v", err)
		}
	}
}
