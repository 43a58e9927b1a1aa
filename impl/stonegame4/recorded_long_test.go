//go:build long

package stonegame4

import (
	"math"
	"testing"

	"example.com/solvebench/impl/internal/recorded"
)

func TestLongRecordedAnswersAreFoundAgain(t *testing.T) {
	recorded.Remake(t, recordedText, dp(), math.Inf(1))
}
