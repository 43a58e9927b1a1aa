package source

import (
	"maps"
	"os"
	"path/filepath"
	"testing"
	"time"

	"example.com/solvebench/internal/base/stacks"
)

func TestSharesIncludeLibraryCallsButNotSetup(t *testing.T) {
	dir := t.TempDir()
	own, test := filepath.ToSlash(dir)+"/a.go", filepath.ToSlash(dir)+"/a_test.go"
	var profile []stacks.Stack
	frame := func(file string, line int) stacks.Frame { return stacks.Frame{File: file, Line: line} }
	spend := func(d time.Duration, frames ...stacks.Frame) {
		profile = append(profile, stacks.Stack{Frames: frames, Cost: float64(d)})
	}
	spend(2*time.Second, frame("/go/sort/sort.go", 1), frame(own, 2), frame(own, 3), frame(test, 1))
	spend(time.Second, frame(own, 3), frame(test, 1))
	spend(time.Second, frame(test, 1))
	spend(time.Minute, frame(own, 4), frame(test, 1))
	spend(time.Minute, frame("/go/runtime/mgc.go", 1))
	os.WriteFile(own, []byte("package p\nfunc inner() {}\nfunc outer() {}\nfunc setup() {}\n"), 0o666)

	shares := NewIndex(map[string]string{"p": dir}).Shares(profile, time.Hour, Rates{"p.inner": {}, "p.outer": {}})
	if want := (Shares{"p.inner": 0.5, "p.outer": 0.25}); !maps.Equal(shares, want) {
		t.Errorf("got %v, want %v", shares, want)
	}
}
