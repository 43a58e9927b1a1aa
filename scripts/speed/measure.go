package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log"
	"os/exec"
	"slices"
	"strings"
	"time"

	"example.com/solvebench/internal/base/benchfile"
)

// A binary runs a command of solvebench, and returns its output and how long the process took.
type binary func(ctx context.Context, command string) (output []byte, seconds float64, err error)

var errRefused = errors.New("refused")

func binaryAt(path string) binary {
	return func(ctx context.Context, command string) ([]byte, float64, error) {
		var output, messages bytes.Buffer
		cmd := exec.CommandContext(ctx, path, strings.Fields(command)...)
		cmd.Stdout, cmd.Stderr = &output, &messages
		start := time.Now()
		err := cmd.Run()
		seconds := time.Since(start).Seconds()
		if err != nil && strings.Contains(messages.String(), "no solver can take this input") {
			return nil, 0, errRefused
		} else if err != nil {
			return nil, 0, fmt.Errorf("solvebench %s: %w\n%s", command, err, &messages)
		}
		return output.Bytes(), seconds, nil
	}
}

// row has a baseline's and a candidate's time from each round. A side that refuses has none.
type row struct {
	goal
	seconds [2][]float64
}

// slowRounds keeps work that takes seconds from taking minutes.
const slowRounds = 3

func measureAll(ctx context.Context, binaries [2]binary, o options) (rows []row, err error) {
	list := goals
	if o.others {
		list = others()
	}
	for _, g := range list {
		if g.large && !o.large || !o.only.MatchString(g.work) {
			continue
		}
		rounds := o.rounds
		if g.slow {
			rounds = min(rounds, slowRounds)
		}
		log.Print("timing ", g.work)
		measured, err := measure(ctx, binaries, g, rounds)
		if err != nil {
			return nil, err
		}
		rows = append(rows, measured...)
	}
	if len(rows) == 0 {
		return nil, fmt.Errorf("no work matches -only %s", o.only)
	}
	return rows, nil
}

// measure swaps the order of the binaries each round, so that drift favours neither.
func measure(ctx context.Context, binaries [2]binary, g goal, rounds int) ([]row, error) {
	var (
		names   []string
		byName  = map[string]*row{}
		answers []string
	)
	for round := range rounds {
		for _, side := range []int{round % 2, 1 - round%2} {
			if g.fromOneThread && side == 0 {
				continue
			}
			timings, answer, err := timeOnce(ctx, binaries[side], g.command)
			if errors.Is(err, errRefused) {
				continue
			} else if err != nil {
				return nil, err
			}
			answers = append(answers, answer)
			for _, t := range timings {
				if byName[t.name] == nil {
					names, byName[t.name] = append(names, t.name), &row{goal: g}
				}
				if g.fromOneThread {
					side = t.threads - 1
				}
				byName[t.name].seconds[side] = append(byName[t.name].seconds[side], t.seconds)
			}
		}
	}
	if answers = slices.Compact(answers); len(answers) > 1 {
		return nil, fmt.Errorf("%w: solvebench %s says both %q and %q", errCheckFailed, g.command, answers[0], answers[1])
	}
	if len(names) <= 1 {
		only := row{goal: g}
		for _, r := range byName {
			only = *r
		}
		return []row{only}, nil
	}
	var rows []row
	for _, name := range names {
		if r := byName[name]; len(r.seconds[0]) > 0 {
			r.work = name
			rows = append(rows, *r)
		}
	}
	return rows, nil
}

type timing struct {
	name    string
	threads int
	seconds float64
}

// timeOnce returns the times that a benchmark reports, which checks its own answers. For any other
// command it returns the time of the process, and the first line as its answer.
func timeOnce(ctx context.Context, run binary, command string) (timings []timing, answer string, err error) {
	output, seconds, err := run(ctx, command)
	if err != nil {
		return nil, "", err
	}
	if !strings.HasPrefix(command, "bench ") {
		answer, _, _ = strings.Cut(string(output), "\n")
		return []timing{{seconds: seconds}}, answer, nil
	}
	file, err := benchfile.Parse("solvebench "+command, output)
	if err != nil {
		return nil, "", err
	}
	for _, benchmark := range file.Benchmarks {
		if name, ok := benchfile.ParseSolverName(benchmark.Name); ok && name.Benchmark != "Sum" {
			timings = append(timings, timing{name.Solver + ", " + name.Input, name.Threads, benchfile.Median(benchmark.Samples[benchfile.Time])})
		}
	}
	return timings, "", nil
}
