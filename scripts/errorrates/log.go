package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"

	"example.com/solvebench/internal/base/files"
)

const logVersion = 4

// trial is one line of the log.
type trial struct {
	Version   int    `json:"version"`
	Subject   string `json:"module"`
	Condition string `json:"condition"`
	Kind      string `json:"kind"`
	Change    string `json:"change,omitempty"`

	Gate      bool     `json:"gate"`                   // raised the alarm
	Alarms    []string `json:"false_alarms,omitempty"` // the rows behind a false one
	NoVerdict bool     `json:"no_verdict"`             // the exit status was 2
	Slowdown  float64  `json:"slowdown_percent"`       // as the gate timed it
	// These count benchmarks, by their row of time.
	Timed     int `json:"timed"`
	Undecided int `json:"undecided"` // a loss beyond the threshold is left open

	Seconds float64       `json:"gate_seconds"`
	Recipe  *recipeAlarms `json:"recipe,omitempty"`
}

func readLog(path string) ([]trial, error) {
	text, err := files.ReadText(path, 64<<20)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var trials []trial
	for i, line := range bytes.Split(text, []byte("\n")) {
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		var t trial
		if json.Unmarshal(line, &t) != nil || t.Version != logVersion {
			return nil, fmt.Errorf("%s:%d: not a trial of version %d", path, i+1, logVersion)
		}
		trials = append(trials, t)
	}
	return trials, err
}

func appendLog(ctx context.Context, path string, t trial) error {
	line, err := json.Marshal(t)
	if err != nil {
		return err
	}
	return files.Append(ctx, path, append(line, '\n'))
}
