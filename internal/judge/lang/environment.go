package lang

import (
	"os"
	"path"
	"slices"
	"strings"
)

// toolchainVariables are patterns for the environment variables by which compilers, interpreters
// and their version managers find their files. None holds a secret, so a pattern must never cover
// a whole family such as CARGO_*, which has a token among its members.
const toolchainVariables = `
	PATH HOME USER LOGNAME LANG LC_* TZ TMPDIR TMP TEMP XDG_*_HOME LD_LIBRARY_PATH DYLD_*_PATH
	SYSTEMROOT SYSTEMDRIVE WINDIR COMSPEC PATHEXT USERPROFILE APPDATA LOCALAPPDATA PROGRAMDATA PROGRAMFILES*
	ASDF_DIR ASDF_*_DIR ASDF_*_VERSION MISE_*_DIR MISE_*_VERSION CONDA_PREFIX CONDA_BUILD_SYSROOT
	NIX_CC* NIX_BINTOOLS* NIX_CFLAGS_* NIX_LDFLAGS*
	GOROOT GOPATH GOCACHE GOENV GOENV_ROOT GOENV_VERSION
	PYTHONHOME PYTHONPATH PYTHONUSERBASE VIRTUAL_ENV PYENV_ROOT PYENV_VERSION
	JAVA_HOME JENV_ROOT JENV_VERSION
	CPATH CPLUS_INCLUDE_PATH LIBRARY_PATH COMPILER_PATH GCC_EXEC_PREFIX SDKROOT DEVELOPER_DIR INCLUDE LIB
	NODE_PATH NODENV_ROOT NODENV_VERSION VOLTA_HOME
	RUSTUP_HOME RUSTUP_TOOLCHAIN CARGO_HOME
	PERL5LIB RUBYLIB GEM_HOME GEM_PATH RBENV_ROOT RBENV_VERSION DOTNET_ROOT CLASSPATH`

// environment returns the variables of a solution or its compiler: the toolchains' own from ours,
// and then the given ones. A solution can print whatever it inherits, so it gets nothing else.
func environment(settings ...string) []string {
	patterns := strings.Fields(toolchainVariables)
	inherited := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return !slices.ContainsFunc(patterns, func(pattern string) bool {
			matches, _ := path.Match(pattern, strings.ToUpper(name)) // Windows ignores case
			return matches
		})
	})
	return append(inherited, settings...)
}
