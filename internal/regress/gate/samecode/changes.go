package samecode

import (
	"bytes"
	"crypto/sha256"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/solvebench/internal/gotest/checkout"
)

// Change is a file, link or whole folder that differs between the sides.
type Change struct {
	Name string // from the repository's root, with slashes
	Kind ChangeKind
}

// ChangeKind says how an entry differs.
type ChangeKind int

const (
	Edited  ChangeKind = iota // a plain file on both sides
	Removed                   // a plain file or a folder, in the base only
	Added                     // in the head only
	Other                     // a link changed, or one kind of entry became another
)

// changesOf compares the sides as they lie on disk, which is what a benchmark can read. What cannot be
// read counts as changed.
func changesOf(p *checkout.Pair) []Change { return changesIn(p, ".") }

func changesIn(p *checkout.Pair, dir string) (changes []Change) {
	before, after := entries(filepath.Join(p.Base.Root, dir)), entries(filepath.Join(p.Head.Root, dir))
	for name, old := range before {
		current, kept := after[name]
		name = path.Join(dir, name)
		oldPath, newPath := filepath.Join(p.Base.Root, name), filepath.Join(p.Head.Root, name)
		switch {
		case old.IsDir() && (!kept || current.IsDir()):
			changes = append(changes, changesIn(p, name)...)
			if !kept {
				changes = append(changes, Change{name, Removed})
			}
		case old.IsRegular() && !kept:
			changes = append(changes, Change{name, Removed})
		case old.IsRegular() && current.IsRegular():
			if !sameContent(oldPath, newPath) {
				changes = append(changes, Change{name, Edited})
			}
		case !kept || !sameTarget(oldPath, newPath):
			changes = append(changes, Change{name, Other})
		}
	}
	for name := range after {
		if _, had := before[name]; !had {
			changes = append(changes, Change{path.Join(dir, name), Added})
		}
	}
	slices.SortFunc(changes, func(a, b Change) int { return strings.Compare(a.Name, b.Name) })
	return changes
}

func entries(dir string) map[string]fs.FileMode {
	listed, _ := os.ReadDir(dir)
	kinds := map[string]fs.FileMode{}
	for _, entry := range listed {
		if entry.Name() != ".git" {
			kinds[entry.Name()] = entry.Type()
		}
	}
	return kinds
}

// sameTarget accepts two links that say the same, and two ways to one shared file.
func sameTarget(a, b string) bool {
	aTarget, aErr := os.Readlink(a)
	bTarget, bErr := os.Readlink(b)
	return aErr == nil && (aTarget == bTarget && bErr == nil || sameFile(a, b))
}

func sameFile(a, b string) bool {
	aInfo, aErr := os.Stat(a)
	bInfo, bErr := os.Stat(b)
	return aErr == nil && bErr == nil && os.SameFile(aInfo, bInfo)
}

func sameContent(a, b string) bool {
	aSum, aErr := checksum(a)
	bSum, bErr := checksum(b)
	return aErr == nil && bErr == nil && bytes.Equal(aSum, bSum)
}

func checksum(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return hash.Sum(nil), err
}
