package caniwin

import (
	"testing"

	"example.com/solvebench/internal/gamekit"
)

func TestCheapRecordedAnswersAreFoundAgain(t *testing.T) {
	gamekit.RemakeRecorded(t, recordedText, plainSweep(), 5e7)
}
