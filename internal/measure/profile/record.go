package profile

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	pprof "github.com/google/pprof/profile"
	"github.com/pkg/profile"

	"example.com/solvebench/internal/measure/timing"
)

// Mode is what a profile measures.
type Mode string

const (
	CPU    Mode = "cpu" // in nanoseconds
	Memory Mode = "mem" // in bytes allocated
)

// recording is a pprof file and its summary.
type recording struct {
	Data      []byte
	Total     int64
	Functions []Function // the costliest first
}

// ParseMode reads the value of --mode.
func ParseMode(text string) (Mode, error) {
	if mode := Mode(text); mode == CPU || mode == Memory {
		return mode, nil
	}
	return "", fmt.Errorf("--mode is %q, but must be cpu or mem", text)
}

// Function is what was spent in a function itself, and with all that it called.
type Function struct {
	Name       string `json:"name"`
	Flat       int64  `json:"flat"`
	Cumulative int64  `json:"cumulative"`
}

// IgnoreAllocations keeps what is allocated from now until [Run] out of a memory profile.
func IgnoreAllocations() { runtime.MemProfileRate = 0 }

// record profiles n calls. Only one may run at a time.
func record(ctx context.Context, call timing.Call, n int, mode Mode) (recording, error) {
	// pkg/profile ends the process if it cannot create its file, so it gets a folder that works.
	dir, err := os.MkdirTemp("", "solvebench-profile-")
	if err != nil {
		return recording{}, err
	}
	defer os.RemoveAll(dir)
	kind := []func(*profile.Profile){profile.CPUProfile}
	if mode == Memory {
		kind = []func(*profile.Profile){profile.MemProfileRate(profile.DefaultMemProfileRate), profile.MemProfileAllocs}
	}
	running := profile.Start(append(kind, profile.ProfilePath(dir), profile.Quiet, profile.NoShutdownHook)...)
	_, err = call.Measure(ctx, n)
	if mode == Memory {
		runtime.GC() // allocations reach the profile only after a collection
	}
	running.Stop()
	if err != nil {
		return recording{}, err
	}
	data, err := os.ReadFile(filepath.Join(dir, string(mode)+".pprof"))
	if err != nil {
		return recording{}, err
	}
	return summarise(data)
}

// summarise also proves that the file is whole, as pkg/profile drops write errors.
func summarise(data []byte) (recording, error) {
	parsed, err := pprof.ParseData(data)
	if err != nil {
		return recording{}, fmt.Errorf("the profile was not written whole: %w", err)
	}
	column := slices.IndexFunc(parsed.SampleType, func(t *pprof.ValueType) bool { return t.Type == "cpu" || t.Type == "alloc_space" })
	summary, byName := recording{Data: data}, map[string]*Function{}
	for _, sample := range parsed.Sample {
		cost, stack := sample.Value[column], distinctFunctions(sample)
		if slices.Contains(stack, "runtime.main") && !slices.ContainsFunc(stack, isTimedLoop) {
			continue // the program's start, or the profiler itself
		}
		summary.Total += cost
		for depth, name := range stack {
			if byName[name] == nil {
				byName[name] = &Function{Name: name}
			}
			byName[name].Cumulative += cost
			if depth == 0 {
				byName[name].Flat += cost
			}
		}
	}
	for _, function := range byName {
		if function.Flat > 0 {
			summary.Functions = append(summary.Functions, *function)
		}
	}
	slices.SortFunc(summary.Functions, func(a, b Function) int { return cmp.Or(cmp.Compare(b.Flat, a.Flat), cmp.Compare(a.Name, b.Name)) })
	return summary, nil
}

func isTimedLoop(function string) bool { return strings.HasSuffix(function, "timing.Call.Repeat") }

// distinctFunctions lists a stack from the innermost function out, a recursion counted once.
func distinctFunctions(sample *pprof.Sample) []string {
	var names []string
	for _, location := range sample.Location {
		for _, line := range location.Line {
			if !slices.Contains(names, line.Function.Name) {
				names = append(names, line.Function.Name)
			}
		}
	}
	return names
}
