package files

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces the file at path with data, creating its folder if need be. It keeps the
// permissions of an existing file, follows a symbolic link, and writes a device or pipe in place.
func Write(path string, data []byte) error {
	return cannotWrite(path, write(path, data))
}

// CheckWritable tells whether [Write] can be expected to work, so that a long run fails before it starts.
func CheckWritable(path string) error {
	target, info, err := resolve(path)
	if err != nil || isStream(info) {
		return cannotWrite(path, err)
	}
	temp, err := createBeside(target)
	if err != nil {
		return cannotWrite(path, err)
	}
	return cannotWrite(path, errors.Join(temp.Close(), os.Remove(temp.Name())))
}

func write(path string, data []byte) error {
	target, info, err := resolve(path)
	if err != nil {
		return err
	}
	if isStream(info) {
		return os.WriteFile(path, data, 0o666)
	}
	temp, err := createBeside(target)
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	_, err = temp.Write(data)
	if err == nil && info != nil {
		err = temp.Chmod(info.Mode().Perm())
	}
	if err = errors.Join(err, temp.Sync(), temp.Close()); err != nil {
		return err
	}
	return os.Rename(temp.Name(), target)
}

// resolve follows links. The FileInfo is nil where there is no file yet.
func resolve(path string) (string, fs.FileInfo, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return path, nil, nil
	case err != nil:
		return "", nil, err
	case info.IsDir():
		return "", nil, errors.New("it is a folder")
	case isStream(info):
		return path, info, nil
	}
	target, err := filepath.EvalSymlinks(path)
	return target, info, err
}

func isStream(info fs.FileInfo) bool {
	return info != nil && !info.Mode().IsRegular()
}

// createBeside avoids os.CreateTemp, whose private permissions would outlive the rename.
func createBeside(target string) (*os.File, error) {
	dir := filepath.Dir(target)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	name := filepath.Join(dir, ".solvebench-"+rand.Text()[:10])
	return os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}

func cannotWrite(path string, err error) error {
	if err == nil {
		return nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
