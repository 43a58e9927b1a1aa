package lang

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// systemVariables are patterns for the environment variables that the system and the version
// managers need, and the toolchains that only a command can use. Each [Language] adds its own.
const systemVariables = `
	PATH HOME USER LOGNAME LANG LC_* TZ TMPDIR TMP TEMP XDG_*_HOME LD_LIBRARY_PATH DYLD_*_PATH
	SYSTEMROOT SYSTEMDRIVE WINDIR COMSPEC PATHEXT USERPROFILE APPDATA LOCALAPPDATA PROGRAMDATA PROGRAMFILES*
	ASDF_DIR ASDF_*_DIR ASDF_*_VERSION MISE_*_DIR MISE_*_VERSION CONDA_PREFIX CONDA_BUILD_SYSROOT
	NIX_CC* NIX_BINTOOLS* NIX_CFLAGS_* NIX_LDFLAGS*
	PERL5LIB RUBYLIB GEM_HOME GEM_PATH RBENV_ROOT RBENV_VERSION DOTNET_ROOT`

// environment returns the variables of a solution or its compiler: those of this process that a
// toolchain needs, and then the given settings. A solution can print whatever it inherits, so it
// gets nothing else.
func environment(settings ...string) []string {
	patterns := strings.Fields(systemVariables)
	for _, language := range languages() {
		patterns = append(patterns, strings.Fields(language.variables)...)
	}
	inherited := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(strings.ToUpper(variable), "=") // Windows ignores case
		return !slices.ContainsFunc(patterns, func(pattern string) bool {
			matches, _ := path.Match(pattern, name)
			return matches
		})
	})
	return append(inherited, settings...)
}

// installed returns the paths of those programs that are on the PATH.
func installed(names []string) []string {
	var paths []string
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			paths = append(paths, path)
		}
	}
	return paths
}

// versioned returns names such as "g++-14", from the newest version down.
func versioned(prefix string, newest, oldest int) []string {
	var names []string
	for version := newest; version >= oldest; version-- {
		names = append(names, fmt.Sprint(prefix, version))
	}
	return names
}

func toolName(path string) string { return strings.TrimSuffix(filepath.Base(path), ".exe") }

// toolError is the output of a tool that has refused its input.
type toolError string

func (e toolError) Error() string { return string(e) }

func isToolError(err error) bool { return errors.As(err, new(toolError)) }

// runTool runs a compiler and returns its output. The error is a [toolError] if its exit status is
// not 0. It runs under limits, since a source file can make a compiler run away.
func runTool(ctx context.Context, cmd *exec.Cmd) (string, error) {
	running, err := start(ctx, cmd, func(_, _ []byte) ([]byte, bool) { return nil, false })
	if err != nil {
		return "", err
	}
	_, err = running.await(ctx, Limits{Time: 5 * time.Minute, Memory: 4 << 30}, Limits{})
	running.stop()
	output := running.printed.String()
	if fault, ok := errors.AsType[*Fault](err); ok {
		return "", unusable("the compiler was stopped: %v", fault)
	}
	switch {
	case err != errExited:
		return "", err
	case !cmd.ProcessState.Success():
		return output, toolError(output)
	}
	return output, nil
}
