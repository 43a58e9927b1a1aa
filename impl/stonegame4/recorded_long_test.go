//go:build long

package stonegame4

import (
	"math"
	"testing"

	"example.com/solvebench/impl/internal/recorded/recordedtest"
)

func TestLongRecordedAnswersAreFoundAgain(t *testing.T) {
	recordedtest.Remake(t, recordedText, dp(), math.Inf(1))
}
