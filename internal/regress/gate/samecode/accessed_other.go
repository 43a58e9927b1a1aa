//go:build !linux && !darwin

package samecode

// wasRead cannot rule out a read: Windows may take an hour to record one.
func wasRead(string) bool { return true }

func forgetReads(string) {}
