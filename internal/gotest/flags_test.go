package gotest

import (
	"fmt"
	"strings"
	"testing"
)

func TestSplitFlags(t *testing.T) {
	for args, want := range map[string]string{
		"-short -tags a,b -race":     "[-tags=a,b -race=true] [-test.short=true] <nil>",
		"--test.parallel=2 -size 10": "[] [-test.parallel=2 -size 10] <nil>",
		"-args -tags x":              "[] [-tags x] <nil>",
		"-tags":                      "[] [] -tags needs a value",
		"-bench=X":                   "[] [] -bench cannot be passed after --: use --bench",
	} {
		build, test, err := SplitFlags(strings.Fields(args))
		if got := fmt.Sprint(build, test, err); got != want {
			t.Errorf("%s: got %s, want %s", args, got, want)
		}
	}
}

func TestGoFlagsAreReadAsGoTestReadsThem(t *testing.T) {
	tree := Tree{
		goFlags: splitGoFlags(`-short -count=1 -x -mod=mod -ldflags=-s '-ldflags=all=-X "a=b c"'`),
		Flags:   []string{"-ldflags="},
	}
	got := fmt.Sprintf("%q %q %q", tree.binaryFlags(), tree.buildFlags(), tree.linkFlags("-w"))
	want := `["-test.short=true"] ["-ldflags=" "-mod=readonly"] ` +
		`["-ldflags=-w" "-ldflags=-s -w" "-ldflags=all=-X \"a=b c\" -w" "-ldflags=-w"]`
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
