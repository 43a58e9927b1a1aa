package catalog

import (
	"go/build"
	"slices"
	"strings"
	"testing"

	"example.com/solvebench/internal/gamekit"
)

// These two problems show that another module has all it needs to write one.
func TestOnePlayerProblemsImportOnlyWhatAnOutsiderCan(t *testing.T) {
	public := []string{"example.com/solvebench/impl", "example.com/solvebench/impl/kit"}
	for _, dir := range []string{"../coinchange", "../burstballoons"} {
		pkg, err := build.ImportDir(dir, 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, path := range pkg.Imports {
			if strings.Contains(path, ".") && !slices.Contains(public, path) {
				t.Errorf("%s imports %s", pkg.Name, path)
			}
		}
	}
}

// Another module may give Main our games beside its own.
func TestEveryGameHasTheRequiredParts(t *testing.T) {
	if _, err := gamekit.CompleteAll(Games()); err != nil {
		t.Error(err)
	}
}
