package caniwin

import (
	_ "embed"

	"example.com/solvebench/internal/kernel/recorded"
)

//go:embed recorded.txt
var recordedText string

var recordedCases = recorded.Cases(recordedText, "the recorded result of plain-sweep")
