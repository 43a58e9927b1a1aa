package object

import (
	"bytes"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestReadsAPackageOfTheStandardLibrary(t *testing.T) {
	path, err := exec.Command("go", "list", "-export", "-f={{.Export}}", "strings").Output()
	if err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(strings.TrimSpace(string(path)))
	if err != nil {
		t.Fatal(err)
	}
	archive, err := Read(data)
	if err != nil {
		t.Fatal(err)
	}
	if !slices.ContainsFunc(archive.Objects[0], func(s *Symbol) bool {
		return s.Name == "strings.Split" && s.Function && slices.ContainsFunc(s.References, func(r Reference) bool {
			return r.Call && r.Target.Name == "strings.genSplit"
		})
	}) {
		t.Error("strings.Split does not call strings.genSplit")
	}
	for name, damaged := range map[string][]byte{
		"cut short": data[:len(data)-100], "another format": bytes.Replace(data, []byte(magic), []byte("\x00go999ld"), 1), "empty": nil,
	} {
		if _, err := Read(damaged); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}
