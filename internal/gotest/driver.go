package gotest

import (
	"bytes"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// The testing package gives no way to choose the iterations of one sub-benchmark, to run it again
// without its parents, or to make it wait. So each test binary is built with a driver: a few more
// files in that package, and the insertions in hooks. They are added with the go command's -overlay,
// which changes no file of Go or of the user. Outside a [Session] the driver does nothing.
//
// A driven process reads a line from stdin whenever it stands at a benchmark: the iterations to run,
// or 0 to move on; whether the run is part of a duet, which waits for one more line; and whether to
// stay in B.Loop after it. The process answers on stdout, in lines that start with a random tag:
//
//	at NAME               it stands at a benchmark
//	ready                 it waits to start its part of a duet
//	result FIGURES        a run has ended, and it stands at the same benchmark
//	done, skipped         a benchmark that was run has ended, or has skipped itself
//	failed                it has failed, and its log has been printed
//
//go:embed _driver/*.go
var driverFiles embed.FS

// hook is an insertion into testing/benchmark.go. It adds no line, so positions stay right.
type hook struct{ old, new string }

var (
	hooks = []hook{
		{"if sub.run1() {", "if !driverVisit(sub) && sub.run1() {"},
		{"\tb.runN(1)", "\tdriverRun(b)"},
		{"\truntime.GC()", "\tif b != driverCurrent { runtime.GC() }"},
		{"func (b *B) StopTimer() {", "func (b *B) StopTimer() { driverStop(b);"},
		{"b.timerOn = true", "b.timerOn = true; driverStart()"},
		{"b.duration = 0", "b.duration = 0; driverReset(b)"},
	}
	loopHook = hook{"loopSlowPath() bool {", "loopSlowPath() bool { if driverHoldsLoop(b) { return driverLoop(b) };"}
)

// driver says how to run the go command so that it builds the driver into a test binary.
type driver struct {
	goProgram  string
	flags, env []string
}

// overlay is the file that the go command's -overlay reads.
type overlay struct{ Replace map[string]string }

// newDriver prepares the driver for the tree's Go, with its files in dir. It fails for a release of
// Go that the hooks do not fit.
func (t *Tree) newDriver(dir string) (driver, error) {
	overlayPath, goroot := filepath.Join(dir, "driver.json"), t.goRoot
	d := driver{goProgram: "go", flags: []string{"-overlay=" + overlayPath}}
	if downloaded, _ := filepath.Match("toolchain@*", filepath.Base(goroot)); downloaded {
		// The go command takes no overlay for a path in the module cache.
		link := filepath.Join(dir, "goroot")
		if err := os.Symlink(goroot, link); err != nil {
			return d, err
		}
		goroot, d.goProgram, d.env = link, filepath.Join(link, "bin", "go"), []string{"GOROOT=" + link, "GOTOOLCHAIN=local"}
	}
	testing := filepath.Join(goroot, "src", "testing")
	sources, err := driverSources(filepath.Join(testing, "benchmark.go"))
	if err != nil {
		return d, err
	}
	replaced := overlay{map[string]string{}}
	maps.Copy(replaced.Replace, t.overlay.Replace)
	for name, source := range sources {
		replaced.Replace[filepath.Join(testing, name)] = filepath.Join(dir, name)
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), source, 0o666))
	}
	return d, errors.Join(err, replaced.write(overlayPath))
}

func (o overlay) write(path string) error {
	text, _ := json.Marshal(o) // strings cannot fail
	return os.WriteFile(path, text, 0o666)
}

// driverSources returns the files that the testing package gets, by name.
func driverSources(benchmarkFile string) (map[string][]byte, error) {
	source, err := os.ReadFile(benchmarkFile)
	if err != nil {
		return nil, err
	}
	sources, needed := map[string][]byte{}, append(slices.Clone(hooks), loopHook)
	added, _ := driverFiles.ReadDir("_driver") // embedded files cannot fail
	for _, file := range added {
		sources["solvebench_"+file.Name()], _ = driverFiles.ReadFile("_driver/" + file.Name())
	}
	if !bytes.Contains(source, []byte("func (b *B) Loop()")) {
		needed = hooks
		delete(sources, "solvebench_loop.go")
	}
	for _, hook := range needed {
		if bytes.Count(source, []byte(hook.old)) != 1 {
			return nil, fmt.Errorf("%s does not have %q exactly once", benchmarkFile, hook.old)
		}
		source = bytes.Replace(source, []byte(hook.old), []byte(hook.new), 1)
	}
	sources["benchmark.go"] = source
	return sources, nil
}
