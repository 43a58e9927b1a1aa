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
	"regexp"
	"strings"
	"time"

	"example.com/solvebench/impl"
)

//go:embed harness
var harnesses embed.FS

// stackBytes is the stack that every harness gives a solution, so that a top-down search fits.
const stackBytes = 512 << 20

// Compile builds the solution in a file, in a temporary folder. The language may be nil, for a file
// whose ending tells none. The error is [*Unusable] if the file or a missing tool is the cause.
func Compile(ctx context.Context, game impl.Game, path string, language *Language, limits Limits) (*Program, error) {
	source, misencoded, err := readSource(path)
	if err != nil {
		return nil, err
	}
	if language == nil {
		return nil, &Unusable{Reason: "the name must end in " + Extensions + "; --exec takes any other language, and --language names one of these"}
	}
	tool, err := language.FindTool()
	if err != nil {
		return nil, err
	}
	var likeliest error
	candidates := readings(game, language, source)
	for _, reading := range candidates {
		b := &build{game: game, language: language, limits: limits, tool: tool,
			name: filepath.Base(path), source: reading.source, whole: source, notes: reading.notes}
		program, err := b.program(ctx)
		if err == nil && len(candidates) > 1 {
			err = program.checkLoads(ctx)
		}
		unusable, ok := errors.AsType[*Unusable](err)
		if !ok {
			return program, err
		}
		if misencoded != "" && unusable.Reason == doesNotCompile {
			unusable.Reason = misencoded + ". As it is, it " + doesNotCompile
		}
		likeliest = cmp.Or(likeliest, err)
	}
	return nil, likeliest
}

// build is one solution on its way through a compiler.
type build struct {
	game          impl.Game
	language      *Language
	limits        Limits
	name          string // the user's name for the file
	source, whole string // the solution, and all of the file that it is in
	tool, dir     string

	notes []string
	hint  string
}

func (b *build) program(ctx context.Context) (*Program, error) {
	var err error
	if b.dir, err = makeTempDir(); err != nil {
		return nil, err
	}
	program := &Program{game: b.game, limits: b.limits, dir: b.dir}
	if err = os.Mkdir(b.scratch(), 0o700); err == nil {
		program.launch, err = b.language.compile(b, ctx)
	}
	if err != nil {
		program.Close()
		return nil, err
	}
	program.Language, program.Notes, program.Hint, program.missing = b.language.Name, b.notes, b.hint, b.missingFunction()
	names := []string{b.dir + string(filepath.Separator), ""}
	for _, compiled := range []string{goFile, pythonFile, javaFile, cppFile, javaScriptFile, rustFile} {
		names = append(names, compiled, b.name)
	}
	program.names = strings.NewReplacer(names...)
	return program, nil
}

// ErrNoTempDir is a fault of the machine, which would stop every solution alike.
var ErrNoTempDir = errors.New("cannot make a temporary folder")

func makeTempDir() (string, error) {
	dir, err := os.MkdirTemp("", "solvebench-judge-")
	if err != nil {
		return "", fmt.Errorf("%w in %s (%w); set TMPDIR to a folder that you can write in", ErrNoTempDir, os.TempDir(), cmp.Or(errors.Unwrap(err), err))
	}
	return filepath.Abs(dir)
}

// write puts files, given by their paths with slashes, into the folder.
func (b *build) write(files map[string]string) error {
	for name, text := range files {
		path := filepath.Join(b.dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
			return err
		}
	}
	return nil
}

func harness(name string) string {
	text, err := harnesses.ReadFile("harness/" + name)
	if err != nil {
		panic(err)
	}
	return string(text)
}

// command runs in the folder and keeps its temporary files there, so that all of them go with it.
func (b *build) command(settings []string, name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Dir = b.dir
	cmd.Env = append(environment("TMPDIR="+b.scratch(), "TMP="+b.scratch(), "TEMP="+b.scratch()), settings...)
	return cmd
}

func (b *build) scratch() string { return filepath.Join(b.dir, "scratch") }

func (b *build) launcher(settings []string, name string, args ...string) launcher {
	return launcher{
		command: func() *exec.Cmd { return b.command(settings, name, args...) },
		dialect: harnessDialect(),
	}
}

// executable is the path of a program built in the folder.
func (b *build) executable(name string) string {
	return filepath.Join(b.dir, name+".exe") // Windows needs the ending, and no other system minds it
}

// runTool runs a compiler, under limits since a file can make one run away. It returns what the
// compiler printed and whether it succeeded.
func runTool(ctx context.Context, cmd *exec.Cmd) (output string, ok bool, err error) {
	running, err := start(ctx, cmd, func(_, _ []byte) ([]byte, bool) { return nil, false })
	if err != nil {
		return "", false, err
	}
	_, err = running.await(ctx, Limits{Time: 5 * time.Minute, Memory: 4 << 30})
	running.stop()
	if ended, ok := errors.AsType[*exit](err); ok {
		return running.printed.String(), ended.state.Success(), nil
	}
	if passed, ok := errors.AsType[overLimit](err); ok {
		err = &Unusable{Reason: "the compiler " + passed.Error()}
	}
	return "", false, err
}

// runCompiler is runTool for a compiler whose refusal needs no further thought.
func (b *build) runCompiler(ctx context.Context, cmd *exec.Cmd, compiledName string) error {
	output, ok, err := runTool(ctx, cmd)
	if err == nil && !ok {
		return b.compileError(output, compiledName)
	}
	return err
}

// compileError shows the first of the compiler's words, with the user's name for the file.
func (b *build) compileError(output, compiledName string) *Unusable {
	const shownLines = 30
	lines := strings.Split(strings.Trim(strings.ReplaceAll(output, compiledName, b.name), "\n"), "\n")
	if len(lines) > shownLines {
		lines = append(lines[:shownLines], "…")
	}
	reason := doesNotCompile
	if !strings.Contains(output, compiledName) && !linkerError.MatchString(output) {
		reason = toolName(b.tool) + " does not work here, for a reason outside this file"
	}
	return &Unusable{Reason: reason, Detail: strings.Join(lines, "\n")}
}

const doesNotCompile = "does not compile"

var linkerError = regexp.MustCompile(`(?i)undefined (reference|symbol)`)
