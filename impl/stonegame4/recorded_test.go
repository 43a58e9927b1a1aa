package stonegame4

import (
	"testing"

	"example.com/solvebench/impl/internal/recorded"
)

func TestCheapRecordedAnswersAreFoundAgain(t *testing.T) {
	recorded.Remake(t, recordedText, dp(), 5e7)
}
