package lang

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"example.com/solvebench/impl"
)

// languages returns every language, in the order in which messages list them.
func languages() []*Language {
	return []*Language{
		golang(),
		python(),
		java(),
		cpp(),
		javaScript(),
		typeScript(),
		rust(),
		python2(),
		python3(),
	}
}

// pattern is a regular expression that is compiled on first use.
type pattern = func() *regexp.Regexp

// Language describes how to read, build and run a solution in one language.
type Language struct {
	Name string // as people write it

	ids        []string // as --language takes it, the usual one first
	extensions []string // the usual one first
	versionOf  string   // the ID of the language that this is a stated version of, if any

	tools   []string // the names of its compiler or interpreter, the preferred one first
	install string   // the package that provides them
	// variables are patterns for the environment variables by which the tools find their files. A
	// pattern must never cover a secret, as CARGO_* would cover a token.
	variables string

	signature signature
	syntax    syntax
	// detach, if set, blanks the source's references to base types in other files of its project.
	detach func(syntax, impl.Game, string) string

	// file is the name under which the tools see the solution. Messages show the user's name instead.
	file string
	// compile builds the solution in the build's mode, and returns the command that runs it.
	compile func(*build, context.Context) (*exec.Cmd, error)
	// modes are those besides [timed] in which it can be built. Without [counted], times give its growth.
	modes []mode
	// slowSteps says that counting calls a function for each step, which takes some fifty times as long.
	slowSteps bool
	// overhead is the memory that the runtime needs on top of the solution's limit.
	overhead uint64

	// noise, if set, matches the parts of a compiler's output that are about the harness.
	noise pattern
	// ownError matches a compiler's error in the solution. It is needed where the call is in [callFile].
	ownError pattern
	// crashes match the runtime's report of a crash on stderr, the most telling one first. The
	// message is the pattern's last group, or else the whole match.
	crashes []pattern
	// otherFiles, if set, lets an error name the file of the project that the solution needs.
	otherFiles otherFiles
}

// ID returns the usual name of the language on a command line.
func (l *Language) ID() string { return l.ids[0] }

// IDs returns the ID of each language.
func IDs() []string {
	var ids []string
	for _, language := range languages() {
		ids = append(ids, language.ID())
	}
	return ids
}

// Names returns the name of each language, as a phrase for messages.
func Names() string { return listed(func(l *Language) string { return l.Name }) }

// Extensions returns the usual file ending of each language, as a phrase for messages.
func Extensions() string { return listed(func(l *Language) string { return l.extensions[0] }) }

func listed(word func(*Language) string) string {
	var words []string
	for _, language := range languages() {
		if language.versionOf == "" {
			words = append(words, word(language))
		}
	}
	return english.WordSeries(words, "or")
}

// Named returns the language with a name that a user has typed.
func Named(name string) (*Language, error) {
	for _, language := range languages() {
		if slices.Contains(language.ids, strings.ToLower(strings.ReplaceAll(name, " ", ""))) {
			return language, nil
		}
	}
	return nil, fmt.Errorf("unknown language %q; choose %s", name, english.WordSeries(IDs(), "or"))
}

// Of returns the language of a file by its ending, or nil if the ending is unknown.
func Of(path string) *Language {
	for _, language := range languages() {
		if slices.Contains(language.extensions, strings.ToLower(filepath.Ext(path))) {
			return language
		}
	}
	return nil
}

// Narrowed returns stated if that is a version of l, and otherwise l. Stated may be nil.
func (l *Language) Narrowed(stated *Language) *Language {
	if stated != nil && stated.versionOf == l.ID() {
		return stated
	}
	return l
}

// FindTool returns the path of the compiler or interpreter, or an error that says what to install.
func (l *Language) FindTool() (string, error) {
	if tools := installed(l.tools); tools != nil {
		return tools[0], nil
	}
	return "", unusable("%s is not on the PATH; install %s to judge %s", l.tools[0], l.install, l.Name)
}
