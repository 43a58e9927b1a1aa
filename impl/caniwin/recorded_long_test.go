//go:build long

package caniwin

import (
	"math"
	"runtime/debug"
	"testing"

	"example.com/solvebench/impl/internal/recorded"
)

func TestLongRecordedAnswersAreFoundAgain(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(10)) // M = 37 keeps 6 GiB alive
	recorded.Remake(t, recordedText, plainSweep(), math.Inf(1))
}
