package workload

import (
	"fmt"
	"path/filepath"
	"regexp"
)

var unsafeInName = regexp.MustCompile(`[^A-Za-z0-9._]+`)

// FileID names a user's input in a way that the benchmark format and file systems allow.
func FileID(path string) string {
	if path == "-" {
		return "stdin"
	}
	return fmt.Sprintf("file-%.40s", unsafeInName.ReplaceAllString(filepath.Base(path), "_"))
}
