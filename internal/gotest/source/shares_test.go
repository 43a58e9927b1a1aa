package source

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/google/pprof/profile"
)

func TestSharesIncludeLibraryCallsButNotSetup(t *testing.T) {
	dir := t.TempDir()
	own, test := filepath.ToSlash(dir)+"/a.go", filepath.ToSlash(dir)+"/a_test.go"
	cpu := &profile.Profile{SampleType: []*profile.ValueType{{Type: "cpu", Unit: "nanoseconds"}}}
	frame := func(file string, line int64) *profile.Location {
		id := uint64(len(cpu.Location) + 1)
		cpu.Function = append(cpu.Function, &profile.Function{ID: id, Filename: file})
		cpu.Location = append(cpu.Location, &profile.Location{ID: id, Line: []profile.Line{{Function: cpu.Function[id-1], Line: line}}})
		return cpu.Location[id-1]
	}
	spend := func(d time.Duration, stack ...*profile.Location) {
		cpu.Sample = append(cpu.Sample, &profile.Sample{Value: []int64{int64(d)}, Location: stack})
	}
	spend(2*time.Second, frame("/go/sort/sort.go", 1), frame(own, 2), frame(own, 3), frame(test, 1))
	spend(time.Second, frame(own, 3), frame(test, 1))
	spend(time.Second, frame(test, 1))
	spend(time.Minute, frame(own, 4), frame(test, 1))
	spend(time.Minute, frame("/go/runtime/mgc.go", 1))
	var data bytes.Buffer
	cpu.Write(&data)
	os.WriteFile(filepath.Join(dir, "cpu"), data.Bytes(), 0o666)
	os.WriteFile(own, []byte("package p\nfunc inner() {}\nfunc outer() {}\nfunc setup() {}\n"), 0o666)

	shares, err := NewIndex(map[string]string{"p": dir}).
		ReadShares(filepath.Join(dir, "cpu"), time.Hour, Rates{"p.inner": {}, "p.outer": {}})
	if got := fmt.Sprint(shares, err); got != "map[p.inner:0.5 p.outer:0.25] <nil>" {
		t.Errorf("got %s", got)
	}
}
