//go:build !darwin

package checkout

// clone makes a reflink on the systems where io.Copy does not.
func clone(source, target string) bool { return false }
