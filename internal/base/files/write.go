package files

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Save puts data where a shell's > would, creating folders if need be; "-" is stdout. A plain file
// is replaced in one step and keeps its permissions, so that it is either whole or as it was.
func Save(ctx context.Context, path string, data []byte) error {
	to, err := locate(path)
	switch {
	case err != nil:
	case to.stream:
		err = to.append(ctx, data)
	default:
		err = to.replace(data)
	}
	return cannotWrite(path, err)
}

// Append adds data to the end of a file, as a shell's >> would; "-" is stdout.
func Append(ctx context.Context, path string, data []byte) error {
	to, err := locate(path)
	if err == nil {
		err = to.append(ctx, data)
	}
	return cannotWrite(path, err)
}

func (d destination) append(ctx context.Context, data []byte) error {
	if d.inherited != nil {
		return writeAll(d.inherited, data)
	}
	// Opening a named pipe waits for a reader, who may never come.
	_, err := UntilInterrupted(ctx, func() (struct{}, error) {
		if err := os.MkdirAll(filepath.Dir(d.path), 0o777); err != nil {
			return struct{}{}, err
		}
		file, err := os.OpenFile(d.path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
		if err != nil {
			return struct{}{}, err
		}
		return struct{}{}, errors.Join(writeAll(file, data), file.Close())
	})
	return err
}

func (d destination) replace(data []byte) error {
	if err := errors.Join(d.checkProtection(), os.MkdirAll(filepath.Dir(d.path), 0o777)); err != nil {
		return err
	}
	temp, err := createIn(filepath.Dir(d.path))
	if errors.Is(err, fs.ErrPermission) && d.info != nil {
		return os.WriteFile(d.path, data, 0o666) // the file may be written, though its folder may not
	} else if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	err = writeAll(temp, data)
	if err == nil && d.info != nil {
		err = temp.Chmod(d.info.Mode().Perm())
	}
	if err = errors.Join(err, temp.Sync(), temp.Close()); err != nil {
		return err
	}
	return os.Rename(temp.Name(), d.path)
}

func writeAll(to io.Writer, data []byte) error {
	_, err := to.Write(data)
	return err
}

// createIn avoids os.CreateTemp, whose private permissions would outlive the rename.
func createIn(dir string) (*os.File, error) {
	name := filepath.Join(dir, ".solvebench-"+rand.Text()[:10])
	return os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}

// UntilInterrupted abandons work that cannot watch a context, such as a read from a silent pipe.
func UntilInterrupted[T any](ctx context.Context, work func() (T, error)) (T, error) {
	type outcome struct {
		value T
		err   error
	}
	done := make(chan outcome, 1)
	go func() {
		value, err := work()
		done <- outcome{value, err}
	}()
	select {
	case o := <-done:
		return o.value, o.err
	case <-ctx.Done():
		var none T
		return none, ctx.Err()
	}
}
