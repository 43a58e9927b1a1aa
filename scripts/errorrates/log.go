package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"gonum.org/v1/gonum/stat"

	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/files"
)

const logVersion = 1

// trial is one line of the log. Gate, Benchstat and Compare tell who raised the alarm.
type trial struct {
	Version      int     `json:"version"`
	Condition    string  `json:"condition"`
	Change       string  `json:"change"`
	Gate         bool    `json:"gate"`
	Benchstat    bool    `json:"benchstat"`
	Compare      bool    `json:"compare"`
	Inconclusive bool    `json:"gate_inconclusive"` // in any row
	Seconds      float64 `json:"gate_seconds"`
	Slowdown     float64 `json:"slowdown_percent"` // as the gate timed it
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

// appendLog rewrites the file, so that an interruption cannot leave half a line.
func appendLog(path string, last trial) error {
	trials, err := readLog(path)
	if err != nil {
		return err
	}
	var text bytes.Buffer
	for _, t := range append(trials, last) {
		if err := json.NewEncoder(&text).Encode(t); err != nil {
			return err
		}
	}
	return files.Write(path, text.Bytes())
}

// summarise returns Markdown tables of the alarms and of the gate's running time.
func summarise(trials []trial) string {
	alarms := display.NewTable("Change", "Machine", "Runs", "gate", "benchstat", "compare", "Time change").AlignRight(2, 3, 4, 5, 6)
	for _, c := range append([]change{{name: "harmless edits"}}, slowdowns...) {
		for _, condition := range conditions {
			runs := where(trials, func(t trial) bool { return t.Condition == condition && c.covers(t) })
			if len(runs) == 0 {
				continue
			}
			slowdown := ""
			if c.slows != "" {
				slowdown = fmt.Sprintf("%+.1f%%", quantile(0.5, runs, func(t trial) float64 { return t.Slowdown }))
			}
			alarms.Add(c.name, condition, fmt.Sprint(len(runs)), count(runs, func(t trial) bool { return t.Gate }),
				count(runs, func(t trial) bool { return t.Benchstat }), count(runs, func(t trial) bool { return t.Compare }),
				slowdown)
		}
	}
	return "Runs that raised an alarm:\n\n" + alarms.Markdown() + "\nThe gate's runs:\n\n" + durations(trials)
}

func durations(trials []trial) string {
	grid := display.NewTable("Machine", "Runs", "Median", "Longest", "Over 30 s", "With an inconclusive row").AlignRight(1, 2, 3, 4, 5)
	for _, condition := range conditions {
		if runs := where(trials, func(t trial) bool { return t.Condition == condition }); len(runs) > 0 {
			took := func(p float64) string {
				return fmt.Sprintf("%.1f s", quantile(p, runs, func(t trial) float64 { return t.Seconds }))
			}
			grid.Add(condition, fmt.Sprint(len(runs)), took(0.5), took(1),
				count(runs, func(t trial) bool { return t.Seconds > 30 }), count(runs, func(t trial) bool { return t.Inconclusive }))
		}
	}
	return grid.Markdown()
}

// covers takes all harmless edits as one.
func (c change) covers(t trial) bool {
	if c.slows != "" {
		return t.Change == c.name
	}
	return slices.ContainsFunc(harmlessEdits, func(edit change) bool { return edit.name == t.Change })
}

func where(trials []trial, keep func(trial) bool) []trial {
	return slices.DeleteFunc(slices.Clone(trials), func(t trial) bool { return !keep(t) })
}

func count(trials []trial, keep func(trial) bool) string { return fmt.Sprint(len(where(trials, keep))) }

func quantile(p float64, trials []trial, figure func(trial) float64) float64 {
	var figures []float64
	for _, t := range trials {
		figures = append(figures, figure(t))
	}
	slices.Sort(figures)
	return stat.Quantile(p, stat.Empirical, figures, nil)
}
