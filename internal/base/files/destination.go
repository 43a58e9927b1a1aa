package files

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"example.com/solvebench/internal/base/display"
)

// CheckOutputs is called before a command's work. It fails if one of writes cannot be written, or
// is the same file as another or as one of reads, by any path or link. It creates nothing. Empty
// names are ignored, and "-" is stdin among reads and stdout among writes.
func CheckOutputs(reads []string, writes ...string) error {
	var earlier []destination
	for _, path := range writes {
		if path == "" {
			continue
		}
		to, err := locate(path)
		if err == nil {
			err = to.checkDistinct(reads, earlier)
		}
		if err == nil {
			err = to.checkWritable()
		}
		if err != nil {
			return cannotWrite(path, err)
		}
		earlier = append(earlier, to)
	}
	return nil
}

// IsStream tells whether path is stdout, a pipe or a device, which has no folder to keep other files in.
func IsStream(path string) bool {
	to, err := locate(path)
	return err == nil && to.stream
}

// A destination is where a path that the user named really leads.
type destination struct {
	name      string      // as the user gave it
	path      string      // absolute, with links followed
	info      fs.FileInfo // nil if there is no file yet
	stream    bool        // it is added to, never replaced
	inherited *os.File    // our stdout or stderr, if it is one of them
}

func locate(name string) (destination, error) {
	if name == "-" {
		info, err := os.Stdout.Stat()
		return destination{name: name, info: info, stream: true, inherited: os.Stdout}, err
	}
	info, err := os.Stat(name)
	switch {
	case name == "":
		return destination{}, errors.New("the name is empty")
	case err == nil && info.IsDir(), os.IsPathSeparator(name[len(name)-1]):
		return destination{}, errors.New("it is a folder; name a file in it")
	case errors.Is(err, fs.ErrNotExist):
		path, err := followLinks(name)
		return destination{name: name, path: path}, err
	case err != nil:
		return destination{}, err
	}
	// The shell opened these, perhaps to append to a log, so opening them again would lose text.
	for _, file := range []*os.File{os.Stdout, os.Stderr} {
		if open, err := file.Stat(); err == nil && os.SameFile(info, open) {
			return destination{name: name, info: info, stream: true, inherited: file}, nil
		}
	}
	if !info.Mode().IsRegular() || strings.HasPrefix(name, "/dev/fd/") || strings.HasPrefix(name, "/proc/") {
		return destination{name: name, path: name, info: info, stream: true}, nil
	}
	path, err := followLinks(name)
	return destination{name: name, path: path, info: info}, err
}

// followLinks is filepath.EvalSymlinks for a path whose end need not exist yet.
func followLinks(path string) (string, error) {
	real, err := filepath.EvalSymlinks(path)
	if err == nil {
		return filepath.Abs(real)
	}
	dir, base := filepath.Split(strings.TrimRight(filepath.FromSlash(path), string(filepath.Separator)))
	if !errors.Is(err, fs.ErrNotExist) || base == "" || path == "." {
		return "", err
	}
	if dir, err = followLinks(cmp.Or(dir, ".")); err != nil {
		return "", err
	}
	target, notLink := os.Readlink(filepath.Join(dir, base))
	switch {
	case notLink != nil:
		return filepath.Join(dir, base), nil
	case filepath.IsAbs(target):
		return followLinks(target)
	}
	return followLinks(dir + string(filepath.Separator) + target)
}

func (d destination) checkDistinct(reads []string, others []destination) error {
	for _, other := range others {
		if d.name == "-" && other.name == "-" || !d.stream && (d.path == other.path || d.isFile(other.info)) {
			return fmt.Errorf("another output of this command, %s, goes to the same place", display.Printable(other.name))
		}
	}
	for _, name := range reads {
		info, _ := os.Stat(name)
		if name == "-" {
			name = "stdin"
			info, _ = os.Stdin.Stat()
		}
		if d.isFile(info) {
			return fmt.Errorf("this command reads that file, as %s; choose another name", display.Printable(name))
		}
	}
	return nil
}

// isFile tells whether d is the given plain file. A terminal or /dev/null may serve several ends.
func (d destination) isFile(info fs.FileInfo) bool {
	return d.info != nil && info != nil && info.Mode().IsRegular() && os.SameFile(d.info, info)
}

func (d destination) checkWritable() error {
	if d.stream {
		return nil // opening a pipe to try it would end its reader's input
	}
	if d.info != nil {
		return d.checkProtection()
	}
	for dir := filepath.Dir(d.path); ; dir = filepath.Dir(dir) {
		probe, err := createIn(dir)
		if err == nil {
			return errors.Join(probe.Close(), os.Remove(probe.Name()))
		}
		if _, missing := os.Stat(dir); missing == nil || dir == filepath.Dir(dir) {
			return err
		}
	}
}

// checkProtection keeps a rename from replacing a file that we may not write.
func (d destination) checkProtection() error {
	if d.info == nil {
		return nil
	}
	file, err := os.OpenFile(d.path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return file.Close()
}

func cannotWrite(path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %w", describe(path, err))
}
