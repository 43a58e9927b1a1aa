package caniwin

import (
	_ "embed"

	"example.com/solvebench/impl/internal/recorded"
)

//go:embed recorded.txt
var recordedText string

var recordedCases = recorded.Cases(recordedText, "the recorded result of plain-sweep")
