//go:build long

package stonegame4

import (
	"math"
	"testing"

	"example.com/solvebench/internal/gamekit"
)

func TestLongRecordedAnswersAreFoundAgain(t *testing.T) {
	gamekit.RemakeRecorded(t, recordedText, dp(), math.Inf(1))
}
