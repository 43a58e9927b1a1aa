//go:build linux || darwin

package samecode

import "golang.org/x/sys/unix"

// wasRead also holds for a file that is gone.
func wasRead(path string) bool {
	var stat unix.Stat_t
	return unix.Lstat(path, &stat) != nil || int64(stat.Atim.Sec) != longAgo.Unix()
}
