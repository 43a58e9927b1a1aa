package checkout

import (
	"bytes"
	"context"
	"crypto/sha256"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// Changes returns the files and links that differ between the sides as they lie on disk, which is
// what a benchmark can read. Names are from the repository's root, with slashes. What cannot be read
// counts as changed. What only the working tree has because git ignores it does not.
func (p *Pair) Changes() []string {
	before, after := p.Base.entries(), p.Head.entries()
	for _, name := range p.Ignored.Built {
		if before[name] == nil {
			delete(after, name)
		}
	}
	all := maps.Clone(before)
	maps.Copy(all, after)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(all)), func(name string) bool {
		old, current := before[name], after[name]
		if old == nil || current == nil || old.Mode().Type() != current.Mode().Type() || old.Size() != current.Size() {
			return false
		}
		oldSum, oldErr := checksum(filepath.Join(p.Base.Root, name), old)
		sum, err := checksum(filepath.Join(p.Head.Root, name), current)
		return oldErr == nil && err == nil && bytes.Equal(oldSum, sum) && old.Mode()&0o100 == current.Mode()&0o100
	})
}

// entries returns the side's files and links by name.
func (s *Side) entries() map[string]fs.FileInfo {
	names, _ := filesBelow(s.Root, ".", noLimit)
	found := map[string]fs.FileInfo{}
	for _, name := range names {
		if info, err := os.Lstat(filepath.Join(s.Root, name)); err == nil && !info.IsDir() {
			found[name] = info
		}
	}
	return found
}

// Digest returns a hash of the names and contents of the side's files for which wanted holds.
func (s *Side) Digest(wanted func(name string) bool) []byte {
	hash, entries := sha256.New(), s.entries()
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		if wanted(name) {
			sum, _ := checksum(filepath.Join(s.Root, name), entries[name])
			hash.Write(append([]byte(name+"\x00"), sum...))
		}
	}
	return hash.Sum(nil)
}

func checksum(path string, info fs.FileInfo) ([]byte, error) {
	if !info.Mode().IsRegular() {
		target, err := os.Readlink(path)
		return []byte(target), err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return hash.Sum(nil), err
}

// Take makes the named files of the side the same as those in the folder from, which stands for the
// repository's root. A file that from lacks is removed.
func (s *Side) Take(ctx context.Context, from string, names []string) error {
	for _, name := range names {
		if err := os.RemoveAll(filepath.Join(s.Root, name)); err != nil && isEntry(filepath.Join(s.Root, name)) {
			return err
		}
	}
	return copyFiles(ctx, from, s.Root, names)
}

// Keep copies the named files of the side into dir, for a later [Side.Take].
func (s *Side) Keep(ctx context.Context, dir string, names []string) error {
	return copyFiles(ctx, s.Root, dir, names)
}
