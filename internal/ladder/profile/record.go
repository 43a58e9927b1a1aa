package profile

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	pprof "github.com/google/pprof/profile"
	"github.com/pkg/profile"

	"example.com/solvebench/internal/base/stacks"
	"example.com/solvebench/internal/bench/workload"
)

// Mode is what a profile measures.
type Mode string

const (
	CPU    Mode = "cpu" // in nanoseconds
	Memory Mode = "mem" // in bytes allocated
)

// ParseMode reads the value of --mode.
func ParseMode(text string) (Mode, error) {
	if mode := Mode(text); mode == CPU || mode == Memory {
		return mode, nil
	}
	return "", fmt.Errorf("--mode is %q, but must be cpu or mem", text)
}

func (m Mode) kind() stacks.Kind {
	if m == Memory {
		return stacks.Bytes
	}
	return stacks.Time
}

// IgnoreAllocations keeps what is allocated from now until [Run] out of a memory profile.
func IgnoreAllocations() { runtime.MemProfileRate = 0 }

// recording is the profile of so many calls of one solver.
type recording struct {
	*pprof.Profile
	mode       Mode
	calls      int
	solverFile string
}

// record profiles n calls. Only one may run at a time.
func record(ctx context.Context, call workload.Call, n int, mode Mode) (recording, error) {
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
	_, err = call.Time(ctx, n)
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
	parsed, err := stacks.Parse(data, mode.kind()) // pkg/profile drops write errors
	return recording{parsed, mode, n, call.Solver.File}, err
}

// subtract takes an earlier recording out of this one, as a profile of memory covers the whole process.
func (r *recording) subtract(earlier recording) (err error) {
	negative := earlier.Copy()
	negative.Scale(-1)
	r.Profile, err = pprof.Merge([]*pprof.Profile{r.Profile, negative})
	return err
}

// scaledTo returns the recording as if it were of so many calls.
func (r recording) scaledTo(calls int) recording {
	scaled := r.Copy()
	scaled.Scale(float64(calls) / float64(r.calls))
	return recording{scaled, r.mode, calls, r.solverFile}
}

func (r recording) file() []byte {
	var data bytes.Buffer
	r.Write(&data) // a buffer cannot fail
	return data.Bytes()
}

// stacks returns the solver's stacks and those of the collector.
func (r recording) stacks() (kept []stacks.Stack) {
	for _, stack := range stacks.Of(r.Profile, r.mode.kind()) {
		if loop := slices.IndexFunc(stack.Frames, isTimedLoop); loop >= 0 {
			stack.Frames = r.withoutHarness(stack.Frames[:max(loop, 1)]) // the loop stays only for what it spends itself
		} else if stacks.Calls(stack.Frames, "runtime.main") {
			continue // the program's start, or the profiler itself
		}
		kept = append(kept, stack)
	}
	return kept
}

// withoutHarness returns the frames from the solver's own file inward, or all if none is in it.
func (r recording) withoutHarness(frames []stacks.Frame) []stacks.Frame {
	for i, frame := range slices.Backward(frames) {
		if strings.HasSuffix(frame.File, "/"+r.solverFile) {
			return frames[:i+1]
		}
	}
	return frames
}

func isTimedLoop(frame stacks.Frame) bool {
	return strings.HasSuffix(frame.Function, "workload.Call.Repeat")
}
