package stonegame4

import (
	_ "embed"

	"example.com/solvebench/internal/gamekit"
)

//go:embed recorded.txt
var recordedText string

var recordedCases = gamekit.RecordedCases(recordedText, "the recorded result of dp")
