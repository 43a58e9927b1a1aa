package proc

import (
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
)

// ProgramName returns the name by which a user runs this program, for help and for commands to
// copy. It is "solvebench", except in another module's program that is built on solvebench.Main.
func ProgramName() string {
	name := strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe")
	info, ok := debug.ReadBuildInfo()
	if !ok || info.Main.Path == "example.com/solvebench" || strings.HasSuffix(info.Path, ".test") {
		return "solvebench"
	}
	return name
}
