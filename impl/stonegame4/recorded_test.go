package stonegame4

import (
	"testing"

	"example.com/solvebench/impl/internal/recorded/recordedtest"
)

func TestCheapRecordedAnswersAreFoundAgain(t *testing.T) {
	recordedtest.Remake(t, recordedText, dp(), 5e7)
}
