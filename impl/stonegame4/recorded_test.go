package stonegame4

import (
	"testing"

	"example.com/solvebench/internal/gamekit"
)

func TestCheapRecordedAnswersAreFoundAgain(t *testing.T) {
	gamekit.RemakeRecorded(t, recordedText, dp(), 5e7)
}
