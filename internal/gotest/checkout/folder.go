package checkout

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

const lockName = "lock"

// claimFolder makes an empty temporary folder whose path depends only on the repository, unless
// another run is using that one. It takes over the folder of a run that was killed.
func claimFolder(repository string) (dir string, release func(), err error) {
	temp, err := filepath.Abs(os.TempDir())
	if err != nil {
		return "", nil, err
	}
	hash := sha256.Sum256([]byte(repository))
	for number := 0; ; number++ {
		dir = filepath.Join(temp, fmt.Sprintf("solvebench-gate-%x-%d", hash[:4], number))
		removeIfAbandoned(dir)
		if err := os.Mkdir(dir, 0o700); errors.Is(err, fs.ErrExist) {
			continue
		} else if err != nil {
			return "", nil, fmt.Errorf("cannot make a temporary folder; check TMPDIR: %w", err)
		}
		lock := flock.New(filepath.Join(dir, lockName))
		// On a file system without locks, the folder is ours all the same: nobody can take it over.
		if locked, err := lock.TryLock(); locked && inPlace(lock) || err != nil {
			return dir, func() { remove(dir, lock) }, nil
		}
		lock.Close()
	}
}

func removeIfAbandoned(dir string) {
	lock := flock.New(filepath.Join(dir, lockName), flock.SetFlag(os.O_RDONLY))
	if locked, _ := lock.TryLock(); locked && inPlace(lock) {
		remove(dir, lock)
	}
	lock.Close()
}

// inPlace reports whether the locked file is still the folder's, which another run may have removed
// between the opening and the locking.
func inPlace(lock *flock.Flock) bool {
	held, heldErr := lock.Stat()
	current, err := os.Stat(lock.Path())
	return heldErr == nil && err == nil && os.SameFile(held, current)
}

// remove deletes the lock file last, so that an interrupted removal can be finished by the next run.
func remove(dir string, lock *flock.Flock) {
	if info, err := os.Lstat(dir); err != nil || !info.IsDir() {
		lock.Close()
		return
	}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if entry.Name() != lockName {
			os.RemoveAll(filepath.Join(dir, entry.Name()))
		}
	}
	err := os.Remove(lock.Path())
	lock.Close()
	if err != nil {
		os.Remove(lock.Path()) // Windows removes no open file
	}
	os.Remove(dir)
}

// OutputFolder returns an empty temporary folder for what a command keeps when it was given no
// folder. The repository has one for each command, so runs do not pile up.
func (r Repository) OutputFolder(command string) (string, error) {
	hash := sha256.Sum256([]byte(r.Root))
	dir := filepath.Join(os.TempDir(), fmt.Sprintf("solvebench-%s-output-%x", command, hash[:4]))
	os.RemoveAll(dir) // if it stays, it is another user's, and Mkdir says so
	if err := os.Mkdir(dir, 0o700); err != nil {
		return "", fmt.Errorf("cannot make a folder for the output; name one with -o: %w", err)
	}
	return dir, nil
}
