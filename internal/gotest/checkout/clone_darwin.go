package checkout

import "golang.org/x/sys/unix"

// clone reports whether it made target a reflink of source.
func clone(source, target string) bool {
	return unix.Clonefile(source, target, unix.CLONE_NOFOLLOW) == nil
}
