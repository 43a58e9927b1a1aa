package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/regress/verdict"
)

// A binary runs one command of solvebench.
type binary func(ctx context.Context, command string) (sample, error)

// A sample is the result of one command.
type sample struct {
	seconds float64
	answer  string   // must be the same from both binaries
	covered []string // the solvers and faults that were checked; the working tree may only add to them
	extent  string   // how much work was done, such as "6,305 checks"; a difference is only reported
}

// A row is the samples of one workload, by [verdict.Base] and [verdict.Head].
type row struct {
	workload
	seconds [2][]float64
	extents [2]string
}

// measure takes a pair of samples in each round. As in the gate, the side that goes first
// alternates, so that drift favours neither.
func measure(ctx context.Context, binaries [2]binary, w workload) (row, error) {
	r := row{workload: w}
	if w.solve != "" {
		if _, err := runPair(ctx, binaries, w.solve, verdict.Base); err != nil {
			return r, err
		}
	}
	for round := range w.rounds {
		pair, err := runPair(ctx, binaries, w.command, round%2)
		if err != nil {
			return r, err
		}
		for side, s := range pair {
			r.seconds[side], r.extents[side] = append(r.seconds[side], s.seconds), s.extent
		}
	}
	return r, nil
}

// runPair runs a command with both binaries, and checks that their answers agree.
func runPair(ctx context.Context, binaries [2]binary, command string, first int) (pair [2]sample, err error) {
	for _, side := range []int{first, 1 - first} {
		if pair[side], err = binaries[side](ctx, command); err != nil {
			return pair, err
		}
	}
	if base, head := pair[verdict.Base].answer, pair[verdict.Head].answer; base != head {
		return pair, fmt.Errorf("%w: solvebench %s says\n%s\nin the base, and in the working tree\n%s", errCheckFailed, command, base, head)
	}
	for _, name := range pair[verdict.Base].covered {
		if !slices.Contains(pair[verdict.Head].covered, name) {
			return pair, fmt.Errorf("%w: solvebench %s no longer covers %s", errCheckFailed, command, name)
		}
	}
	return pair, nil
}

// binaryAt returns the program at path, which runs in its own folder.
func binaryAt(path string) binary {
	return func(ctx context.Context, command string) (sample, error) {
		var stdout, stderr bytes.Buffer
		cmd := exec.CommandContext(ctx, path, strings.Fields(command)...)
		cmd.Dir, cmd.Stdout, cmd.Stderr = filepath.Dir(path), &stdout, &stderr
		start := time.Now()
		err := cmd.Run()
		seconds := time.Since(start).Seconds()
		if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 1 {
			err = errCheckFailed // it has found a wrong answer of its own
		}
		output := stdout.Bytes()
		if err == nil && command == "report" {
			output, err = os.ReadFile(filepath.Join(cmd.Dir, "report.run.json"))
		}
		if err != nil {
			return sample{}, fmt.Errorf("%s %s: %w\n%s", path, command, err, &stderr)
		}
		return readSample(command, output, seconds)
	}
}

// readSample reads the output of a command whose process took so many seconds.
func readSample(command string, output []byte, seconds float64) (s sample, err error) {
	switch name, _, _ := strings.Cut(command, " "); name {
	case "bench":
		return readBench(output)
	case "verify":
		s, err = readVerify(output)
	case "report":
		s, err = readReport(output)
	case "solve": // the lines after the answer name the solver and its time
		s.answer, _, _ = strings.Cut(string(output), "\n")
	default:
		s.answer = string(output)
	}
	s.seconds = seconds
	return s, err
}

// readBench returns the time of one call. The command has checked the solver's answer itself.
func readBench(output []byte) (sample, error) {
	var run struct {
		Benchmarks []struct {
			States  int64
			Samples []struct {
				Nanoseconds float64 `json:"ns_per_op"`
			}
		}
	}
	if err := json.Unmarshal(output, &run); err != nil || len(run.Benchmarks) == 0 || len(run.Benchmarks[0].Samples) == 0 {
		return sample{}, fmt.Errorf("bench timed nothing: %s", output)
	}
	timed := run.Benchmarks[0]
	return sample{seconds: timed.Samples[0].Nanoseconds / 1e9, extent: display.Counted(timed.States, "state")}, nil
}

// readVerify returns the solvers that passed, and the number of checks.
func readVerify(output []byte) (sample, error) {
	var run struct {
		Solvers []struct {
			Game, Impl string
			Layers     []struct{ Cases int }
		}
	}
	err := json.Unmarshal(output, &run)
	var passed []string
	checks := 0
	for _, solver := range run.Solvers {
		passed = append(passed, solver.Game+"/"+solver.Impl)
		for _, layer := range solver.Layers {
			checks += layer.Cases
		}
	}
	return sample{covered: passed, extent: display.Counted(checks, "check")}, err
}

// readReport returns the solvers and the planted faults of a saved run, and the number of points.
func readReport(savedRun []byte) (sample, error) {
	var run struct {
		Games []struct {
			Name    string
			Solvers []struct {
				Name   string
				Points []struct{ Seconds []float64 }
			}
			Faults []struct{ Name string }
		}
	}
	err := json.Unmarshal(savedRun, &run)
	var shown []string
	points, timings := 0, 0
	for _, game := range run.Games {
		for _, solver := range game.Solvers {
			shown = append(shown, game.Name+"/"+solver.Name)
			points += len(solver.Points)
			for _, point := range solver.Points {
				timings += len(point.Seconds)
			}
		}
		for _, fault := range game.Faults {
			shown = append(shown, game.Name+"/"+fault.Name)
		}
	}
	extent := display.Counted(points, "point") + " from " + display.Counted(timings, "sample")
	return sample{covered: shown, extent: extent}, err
}
