//go:build unix

package main

import (
	"os/exec"
	"strings"
	"testing"
)

func TestMakeBenchNeverWritesOverWhatItKeeps(t *testing.T) {
	for _, out := range []string{"results/counts.json", "./results/../results/counts.json", "results/local/baseline.txt"} {
		script := exec.Command("scripts/bench.sh", "results/local", out, "results/counts.json", "no-such-game", "")
		script.Dir = "../.."
		if text, _ := script.CombinedOutput(); script.ProcessState.ExitCode() != 2 || !strings.Contains(string(text), "choose another OUT") {
			t.Errorf("OUT=%s: %v\n%s", out, script.ProcessState, text)
		}
	}
}
