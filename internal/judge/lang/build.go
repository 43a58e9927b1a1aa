package lang

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/lazy"
)

//go:embed harness
var harnesses embed.FS

// stackBytes is the stack that every harness gives a solution, so that a top-down search fits.
const stackBytes = 512 << 20

// callFile, with the language's ending, holds the generated call of the method in a compiled language.
const callFile = "judges_call"

// ErrNoTempDir is a fault of the machine, which would stop every solution alike.
var ErrNoTempDir = errors.New("cannot make a temporary folder")

// Compile builds the solution in a file, in a temporary folder. The language is nil for a file with
// an unknown ending. The error is an [*Unusable] if the file or a missing tool is the cause.
func Compile(ctx context.Context, game impl.Game, path string, language *Language, limits Limits) (*Program, error) {
	source, misencoded, err := readSource(path)
	if err != nil {
		return nil, err
	}
	if language == nil {
		return nil, unusable("the name must end in %s; --exec takes any other language, and --language names one of these", Extensions())
	}
	tool, err := language.FindTool()
	if err != nil {
		return nil, err
	}
	var likeliest error
	candidates := readings(game, language, source)
	for _, reading := range candidates {
		b := &build{reading: reading, game: game, language: language, limits: limits, tool: tool, path: path, whole: source}
		program, err := b.program(ctx)
		if err == nil && len(candidates) > 1 {
			err = program.checkLoads(ctx)
		}
		refusal, ok := errors.AsType[*Unusable](err)
		if !ok {
			return program, err
		}
		if misencoded != "" && refusal.Reason == doesNotCompile {
			refusal.Reason = misencoded + ". As it is, it " + doesNotCompile
		}
		likeliest = cmp.Or(likeliest, err)
	}
	return nil, likeliest
}

// mode is the purpose of a build. The first build of a solution is checked if the language has such
// a mode, and otherwise timed. Later builds are made in the same folder, and may use its files.
type mode string

const (
	checked mode = "checked" // has run-time checks, which turn a stray index or an overflow into a crash
	timed   mode = "timed"   // is optimised as on LeetCode
	counted mode = "counted" // replies with the steps of the solution's own code, in place of a time
)

// build is one reading of a file, and the temporary folder in which it is compiled.
type build struct {
	reading
	game     impl.Game
	language *Language
	limits   Limits
	path     string // of the user's file
	whole    string // all of that file
	tool     string // the path of the compiler or interpreter
	dir      string
	mode     mode

	hint         string // see [Program.Hint]
	mayBePython2 bool   // see [Program.OtherVersion]
	writeErr     error  // the first error of [build.write]
}

// program makes the folder and the first build.
func (b *build) program(ctx context.Context) (*Program, error) {
	dir, err := os.MkdirTemp("", "solvebench-judge-")
	if err != nil {
		return nil, fmt.Errorf("%w in %s (%w); set TMPDIR to a folder that you can write in", ErrNoTempDir, os.TempDir(), cmp.Or(errors.Unwrap(err), err))
	}
	b.dir, b.writeErr = filepath.Abs(dir)
	b.writeErr = cmp.Or(b.writeErr, os.Mkdir(b.scratch(), 0o700))
	if b.mode = timed; slices.Contains(b.language.modes, checked) {
		b.mode = checked
	}
	command, err := b.compile(ctx)
	if err != nil {
		os.RemoveAll(dir)
		return nil, err
	}
	return &Program{Language: b.language.Name, Notes: slices.Clone(b.notes), Hint: b.hint, game: b.game, limits: b.limits, build: b, command: command}, nil
}

// compile builds the solution in the present mode, and returns the command that runs it.
func (b *build) compile(ctx context.Context) (*exec.Cmd, error) {
	command, err := b.language.compile(b, ctx)
	return command, cmp.Or(b.writeErr, b.blameOtherFile(b.refusal(err)))
}

// write puts a file into the folder. [build.run] and [build.compile] report its failure.
func (b *build) write(name, text string) {
	path := filepath.Join(b.dir, name)
	b.writeErr = cmp.Or(b.writeErr, os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600))
}

// harness returns the text of an embedded file.
func harness(name string) string {
	text, err := harnesses.ReadFile("harness/" + name)
	if err != nil {
		panic(err)
	}
	return string(text)
}

// command returns a command that runs in the folder and keeps its temporary files there, so that
// they are removed with it. Settings are further environment variables.
func (b *build) command(settings []string, name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Dir = b.dir
	cmd.Env = append(environment("TMPDIR="+b.scratch(), "TMP="+b.scratch(), "TEMP="+b.scratch()), settings...)
	return cmd
}

// run runs a tool in the folder. The error is a [toolError] if the tool fails.
func (b *build) run(ctx context.Context, settings []string, name string, args ...string) error {
	if b.writeErr != nil {
		return b.writeErr
	}
	_, err := runTool(ctx, b.command(settings, name, args...))
	return err
}

// folder returns the absolute path of the folder of the user's file.
func (b *build) folder() string {
	folder, _ := filepath.Abs(filepath.Dir(b.path))
	return folder
}

func (b *build) scratch() string { return filepath.Join(b.dir, "scratch") }

// executable returns the path of the program that the present mode builds.
func (b *build) executable() string {
	return filepath.Join(b.dir, string(b.mode)+".exe") // Windows needs the ending, and no other system minds it
}

// withUsersName replaces the solution's name in the folder by the name of the user's file.
func (b *build) withUsersName(text string) string {
	return strings.NewReplacer(b.dir+string(filepath.Separator), "", b.language.file, filepath.Base(b.path)).Replace(text)
}

const doesNotCompile = "does not compile"

var (
	callError   = lazy.Regexp(`(?m)^\S*` + callFile + `\.\w+:\d+:\d+: `)
	callNoise   = lazy.Regexp(`(?m)^.*` + callFile + `\..*\n( +\d* \|.*\n)*`)
	linkerError = lazy.Regexp(`(?i)undefined (reference|symbol)`)
)

// refusal turns a [toolError] into an [*Unusable] with the start of the compiler's output. It returns
// any other error as it is.
func (b *build) refusal(err error) error {
	const shownLines = 30
	if !isToolError(err) {
		return err
	}
	output := err.Error()
	if callError().MatchString(output) && !b.language.ownError().MatchString(output) {
		return b.missingMethod()
	}
	output = callNoise().ReplaceAllString(output, "")
	if b.language.noise != nil {
		output = b.language.noise().ReplaceAllString(output, "")
	}
	lines := strings.Split(strings.Trim(b.withUsersName(output), "\n"), "\n")
	if len(lines) > shownLines {
		lines = append(lines[:shownLines], "…")
	}
	if !strings.Contains(output, b.language.file) && !linkerError().MatchString(output) {
		return brokenTool(b.tool, strings.Join(lines, "\n"))
	}
	return &Unusable{Reason: doesNotCompile, Detail: strings.Join(lines, "\n")}
}

func brokenTool(path, output string) error {
	return &Unusable{Reason: toolName(path) + " does not work here, for a reason outside this file", Detail: output}
}
