//go:build linux || darwin

package samecode

import (
	"time"

	"golang.org/x/sys/unix"
)

// longAgo is the access time of a file that has not been read since it was last looked at.
var longAgo = time.Date(2001, 1, 1, 0, 0, 0, 0, time.UTC)

// wasRead also holds for a file that is gone.
func wasRead(path string) bool {
	var stat unix.Stat_t
	return unix.Lstat(path, &stat) != nil || int64(stat.Atim.Sec) != longAgo.Unix()
}

// forgetReads sets the access time back. If that fails, the file goes on counting as read.
func forgetReads(path string) {
	var stat unix.Stat_t
	if unix.Lstat(path, &stat) == nil {
		unix.UtimesNanoAt(unix.AT_FDCWD, path, []unix.Timespec{unix.NsecToTimespec(longAgo.UnixNano()), stat.Mtim}, unix.AT_SYMLINK_NOFOLLOW)
	}
}
