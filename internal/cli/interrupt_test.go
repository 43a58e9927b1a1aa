package cli

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// Each of these would run for minutes or for ever, so passing at all shows that it stopped.
func TestInterruptStopsCommandsAndLeavesFilesAlone(t *testing.T) {
	dir := t.TempDir()
	kept := filepath.Join(dir, "run.txt")
	os.WriteFile(kept, []byte("an earlier run"), 0o666)
	silentPipe, unused := io.Pipe()
	defer unused.Close()
	for _, args := range [][]string{
		strings.Fields("solve can-i-win 20 158 --impl naive --time-limit 1000h"),
		strings.Fields("solve predict-the-winner"),
		strings.Fields("verify --deep"),
		append(strings.Fields("bench nim --input n20 --impl mod-four --benchtime 1h -o"), kept),
	} {
		ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
		if status := run(ctx, args, silentPipe, io.Discard, io.Discard); status != exitInterrupted {
			t.Errorf("%s: exit status %d", args, status)
		}
		cancel()
	}
	text, _ := os.ReadFile(kept)
	if entries, _ := os.ReadDir(dir); string(text) != "an earlier run" || len(entries) != 1 {
		t.Errorf("left %q among %d files", text, len(entries))
	}
}
