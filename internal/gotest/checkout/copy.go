package checkout

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// copyFiles copies the named files and links, and makes the named folders. It replaces nothing, and
// passes over a name that is gone, unreadable, or neither of those kinds.
func copyFiles(ctx context.Context, from, to string, names []string) error {
	if err := os.MkdirAll(to, 0o777); err != nil {
		return err
	}
	plain := map[string]bool{".": true} // the folders in to that are known to be no links
	for _, name := range names {
		name = filepath.FromSlash(name)
		source := filepath.Join(from, name)
		info, err := os.Lstat(source)
		if err != nil {
			continue
		}
		if made, err := makeFolders(to, filepath.Dir(name), plain); err != nil {
			return err
		} else if !made {
			continue
		}
		err = copyEntry(source, filepath.Join(to, name), info)
		if err != nil && !errors.Is(err, fs.ErrExist) && !errors.Is(err, fs.ErrPermission) || ctx.Err() != nil {
			return cmp.Or(ctx.Err(), err)
		}
	}
	return nil
}

// makeFolders makes dir below root. It reports false if a file or a link is in the way, as a write
// through a link could leave root.
func makeFolders(root, dir string, plain map[string]bool) (bool, error) {
	if plain[dir] {
		return true, nil
	}
	if made, err := makeFolders(root, filepath.Dir(dir), plain); !made {
		return false, err
	}
	if err := os.Mkdir(filepath.Join(root, dir), 0o777); err != nil && !errors.Is(err, fs.ErrExist) {
		return false, err
	}
	info, err := os.Lstat(filepath.Join(root, dir))
	plain[dir] = err == nil && info.IsDir()
	return plain[dir], err
}

func copyEntry(source, target string, info fs.FileInfo) error {
	switch {
	case info.IsDir():
		return os.Mkdir(target, 0o777)
	case info.Mode().Type() == fs.ModeSymlink:
		link, err := os.Readlink(source)
		if err != nil {
			return err
		}
		return os.Symlink(link, target)
	case !info.Mode().IsRegular() || clone(source, target):
		return nil
	}
	in, err := os.Open(source)
	if err != nil {
		return err
	}
	defer in.Close()
	out, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm())
	if err != nil {
		return err
	}
	_, err = io.Copy(out, in) // on Linux a reflink, where the file system has them
	return cmp.Or(err, out.Close(), os.Chtimes(target, info.ModTime(), info.ModTime()))
}
