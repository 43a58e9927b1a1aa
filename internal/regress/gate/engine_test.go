package gate

import (
	"errors"
	"strings"
	"testing"

	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/gotest/checkout"
)

func TestOnlyACompilersDiagnosticBlamesTheSource(t *testing.T) {
	w := &gotest.Workspace{Head: &gotest.Side{Side: &checkout.Side{}}}
	for output, want := range map[string]bool{
		"# m\n./p.go:12:2: undefined: oops":                                          true,
		"# m\np_test.go:3:1: expected declaration, found oops":                       true,
		`p.go:4:2: x.org/y@v1.0.0: Get "https://x.org/y.zip": dial tcp: i/o timeout`: false,
		"p.go:4:2: module lookup disabled by GOPROXY=off":                            false,
		"# m\n./p.go:4:10: fatal error: zlib.h: No such file or directory":           false,
		"go: errors parsing go.mod":                                                  false,
		"m: compile: signal: killed":                                                 false,
	} {
		err := classify(Request{Base: "a", Head: "b"}, w.BuildFailure(w.Head, errors.New(output)))
		if unusable, ok := errors.AsType[*UnusableError](err); !ok || unusable.Commit != "b" || (unusable.Fault == SourceFault) != want {
			t.Errorf("%q gives %#v", output, err)
		}
	}
}

func TestAFullDiskEndsTheWork(t *testing.T) {
	full := errors.New("# m\n./p.go:1:1: write /tmp/go-build1/b001/_pkg_.a: no space left on device")
	for _, failure := range []error{full, &gotest.BuildError{Err: full}, &benchmarkError{Err: full}} {
		err := classify(Request{}, failure)
		if _, skipped := errors.AsType[*UnusableError](err); skipped || !strings.HasPrefix(err.Error(), "a disk is full") ||
			!strings.Contains(err.Error(), "/tmp/go-build1") {
			t.Errorf("%T gives %v", failure, err)
		}
	}
}
