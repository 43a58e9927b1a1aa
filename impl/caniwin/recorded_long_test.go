//go:build long

package caniwin

import (
	"math"
	"runtime/debug"
	"testing"

	"example.com/solvebench/internal/gamekit"
)

func TestLongRecordedAnswersAreFoundAgain(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(10)) // M = 37 keeps 6 GiB alive
	gamekit.RemakeRecorded(t, recordedText, plainSweep(), math.Inf(1))
}
