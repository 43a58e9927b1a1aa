package caniwin

import (
	"testing"

	"example.com/solvebench/impl/internal/recorded"
)

func TestCheapRecordedAnswersAreFoundAgain(t *testing.T) {
	recorded.Remake(t, recordedText, plainSweep(), 5e7)
}
