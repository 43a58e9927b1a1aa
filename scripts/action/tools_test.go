//go:build unix && tools

package action

import (
	"strings"
	"testing"
)

func TestTheActionBuildsAndBlamesALineWithTools(t *testing.T) {
	origin := t.TempDir()
	write(t, origin+"/lib/go.mod", "module example.com/lib\n\ngo 1.24\n")
	write(t, origin+"/lib/sum.go", "package lib\n\nfunc Sum(x uint64) uint64 {\n\tfor i := range uint64(1000) {\n\t\tx = x*31 + i\n\t}\n\treturn x\n}\n")
	write(t, origin+"/lib/sum_test.go", `package lib

import "testing"

var sink uint64

func BenchmarkSum(b *testing.B) {
	for b.Loop() {
		sink = Sum(sink)
	}
}
`)
	shell(t, origin, `git init -q -b main; git add .; git commit -qm base; git checkout -q --detach
		sed -i.old s/1000/4000/ lib/sum.go; git commit -qam slower; git update-ref refs/pull/5/merge HEAD`)
	j := pullRequest(t, origin, "")
	j.inputs["working-directory"] = "lib"
	j.run(t)
	j.expect(t, 1, "::error file=lib/sum.go,line=")
	if !strings.Contains(j.summary, "Sum") {
		t.Errorf("the summary is %q", j.summary)
	}
}
