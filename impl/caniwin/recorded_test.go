package caniwin

import (
	"testing"

	"example.com/solvebench/impl/internal/recorded/recordedtest"
)

func TestCheapRecordedAnswersAreFoundAgain(t *testing.T) {
	recordedtest.Remake(t, recordedText, plainSweep(), 5e7)
}
