//go:build unix

package proc

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"testing"
	"time"
)

// startWithGrandchild returns a pipe that reaches its end only when the grandchild is dead.
func startWithGrandchild(t *testing.T, ctx context.Context, then string) (*Tree, io.Reader) {
	t.Helper()
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { reader.Close() })
	defer writer.Close()
	reader.SetReadDeadline(time.Now().Add(time.Minute))
	cmd := exec.Command("sh", "-c", "sleep 120 & echo started; "+then)
	cmd.Stdout = writer
	tree, err := Start(ctx, cmd)
	if err != nil {
		t.Fatal(err)
	}
	output := bufio.NewReader(reader)
	if _, err := output.ReadString('\n'); err != nil {
		t.Fatal(err)
	}
	return tree, output
}

func TestCancellingKillsDescendants(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	tree, output := startWithGrandchild(t, ctx, "wait")
	cancel()
	if _, err := io.ReadAll(output); err != nil {
		t.Errorf("the grandchild lives on: %v", err)
	}
	if tree.Wait() == nil {
		t.Error("a killed child reported success")
	}
}

func TestWaitKillsWhatIsLeft(t *testing.T) {
	tree, output := startWithGrandchild(t, t.Context(), "exit 0")
	if err := tree.Wait(); err != nil {
		t.Error(err)
	}
	if _, err := io.ReadAll(output); err != nil {
		t.Errorf("the grandchild lives on: %v", err)
	}
}

func TestRunReportsWhyItWasStopped(t *testing.T) {
	tooSlow := errors.New("too slow")
	ctx, cancel := context.WithTimeoutCause(t.Context(), 20*time.Millisecond, tooSlow)
	defer cancel()
	if err := Run(ctx, exec.Command("sleep", "120")); err != tooSlow {
		t.Errorf("got %v", err)
	}
}
