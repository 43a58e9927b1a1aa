package gotest

import (
	"bytes"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// The testing package gives no way to choose the iterations of one sub-benchmark, to run it again
// without its parents, or to make it wait. So each test binary is built with a driver: a few more
// files in that package, and the insertions in hooks. They are added with the go command's -overlay,
// which changes no file of Go or of the user. Outside a [Process] the driver does nothing.
//
// A driven process reads a line from stdin whenever it stands at a benchmark: the iterations to
// run, or 0 to move on, and whether the run is part of a duet. Such a run collects its garbage, and
// then waits for one more line. The process answers on stdout, in lines that start with a random tag:
//
//	machine GOOS GOARCH CPU   once, at the start
//	at NAME                   it stands at a benchmark
//	ready                     it waits to start its part of a duet
//	result FIGURES            a run has ended, and it stands at the same benchmark
//	done                      the benchmark skipped itself, or was a parent and has no more children
//	failed                    the benchmark failed, and its log has been printed
//
//go:embed _driver/*.go
var driverFiles embed.FS

// hooks are insertions into testing/benchmark.go. They add no line, so positions stay right.
var hooks = []struct{ old, new string }{
	{"if sub.run1() {", "if !driverVisit(sub) && sub.run1() {"},
	{"func (b *B) StopTimer() {", "func (b *B) StopTimer() { driverStop(b);"},
	{"b.timerOn = true", "b.timerOn = true; driverStart()"},
	{"\truntime.GC()", "\tif !driverInDuet { runtime.GC() }"},
	{"b.duration = 0", "b.duration = 0; driverReset()"},
}

// Driver says how to run the go command so that it builds the driver into a test binary.
type Driver struct {
	Go         string // the command
	Flags, Env []string
}

// NewDriver prepares the driver for the Go in goroot. It keeps its files in a new folder in temp.
func NewDriver(goroot, temp string) (Driver, error) {
	dir, err := os.MkdirTemp(temp, "driver-")
	if err != nil {
		return Driver{}, err
	}
	overlayPath := filepath.Join(dir, "overlay.json")
	d := Driver{Go: "go", Flags: []string{"-overlay=" + overlayPath}}
	if isDownloadedToolchain(goroot) {
		// The go command takes no overlay for a path in the module cache.
		link := filepath.Join(dir, "goroot")
		if err := os.Symlink(goroot, link); err != nil {
			return d, fmt.Errorf("cannot use the downloaded Go in %s; install that release of Go: %w", goroot, err)
		}
		goroot, d.Go, d.Env = link, filepath.Join(link, "bin", "go"), []string{"GOROOT=" + link, "GOTOOLCHAIN=local"}
	}
	testing := filepath.Join(goroot, "src", "testing")
	hooked, err := addHooks(filepath.Join(testing, "benchmark.go"))
	if err != nil {
		return d, err
	}
	sources, replacements := map[string][]byte{"benchmark.go": hooked}, map[string]string{}
	added, _ := driverFiles.ReadDir("_driver") // embedded files cannot fail
	for _, file := range added {
		sources["solvebench_"+file.Name()], _ = driverFiles.ReadFile("_driver/" + file.Name())
	}
	for name, source := range sources {
		replacements[filepath.Join(testing, name)] = filepath.Join(dir, name)
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), source, 0o666))
	}
	overlay, _ := json.Marshal(map[string]map[string]string{"Replace": replacements}) // strings cannot fail
	return d, errors.Join(err, os.WriteFile(overlayPath, overlay, 0o666))
}

func isDownloadedToolchain(goroot string) bool {
	matched, _ := filepath.Match("toolchain@*", filepath.Base(goroot))
	return matched
}

func addHooks(path string) ([]byte, error) {
	source, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	for _, hook := range hooks {
		if bytes.Count(source, []byte(hook.old)) != 1 {
			return nil, fmt.Errorf("this release of Go is not supported: %s does not have %q exactly once", path, hook.old)
		}
		source = bytes.Replace(source, []byte(hook.old), []byte(hook.new), 1)
	}
	return source, nil
}
