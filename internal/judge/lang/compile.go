package lang

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/solvebench/impl"
)

//go:embed harness
var harnesses embed.FS

// stackBytes is the stack that every harness gives a solution, so that a top-down search fits.
const stackBytes = 512 << 20

// Extensions lists the usual ending of a file in each language, for people.
const Extensions = ".go, .py, .java or .cpp"

type language struct {
	name       string
	extensions []string
	tools      []string // the names of its compiler, the preferred one first
	install    string
	compile    func(*build, context.Context) (launcher, error)
}

func languageOf(path string) (language, bool) {
	for _, candidate := range []language{
		{"Go", []string{".go"}, []string{"go"}, "Go", (*build).golang},
		{"Python", []string{".py", ".py3", ".python3"}, []string{"python3", "python", "py"}, "Python 3", (*build).python},
		{"Java", []string{".java"}, []string{"javac"}, "a JDK", (*build).java},
		{"C++", []string{".cpp", ".cc", ".cxx", ".c++"}, []string{"g++", "clang++", "c++"}, "g++ or clang++", (*build).cpp},
	} {
		if slices.Contains(candidate.extensions, strings.ToLower(filepath.Ext(path))) {
			return candidate, true
		}
	}
	return language{}, false
}

// Language names the language of a file by its ending, or returns "" if it is none of ours.
func Language(path string) string {
	found, _ := languageOf(path)
	return found.name
}

// FindTool returns the path of the compiler for a file, or an error that says what to install.
func FindTool(path string) (string, error) {
	language, ok := languageOf(path)
	if !ok {
		return "", &Unusable{Reason: "the name must end in " + Extensions + "; --exec takes any other language"}
	}
	for _, name := range language.tools {
		if tool, err := exec.LookPath(name); err == nil {
			return tool, nil
		}
	}
	return "", &Unusable{Reason: fmt.Sprintf("%s is not on the PATH; install %s to judge %s",
		language.tools[0], language.install, language.name)}
}

// Compile builds the solution in a file, in a temporary folder.
func Compile(ctx context.Context, game impl.Game, path string, limits Limits) (*Program, error) {
	source, err := readSource(path)
	if err != nil {
		return nil, err
	}
	b := &build{game: game, limits: limits, name: filepath.Base(path), source: source}
	if b.tool, err = FindTool(path); err != nil {
		return nil, err
	}
	if b.dir, err = os.MkdirTemp("", "solvebench-judge-"); err != nil {
		return nil, err
	}
	language, _ := languageOf(path)
	program := &Program{Language: language.name, game: game, limits: limits, dir: b.dir,
		names: strings.NewReplacer(b.dir+string(filepath.Separator), "", goFile, b.name, pythonFile, b.name, javaFile, b.name, cppFile, b.name)}
	if b.dir, err = filepath.Abs(b.dir); err == nil {
		err = os.Mkdir(b.scratch(), 0o700)
	}
	if err == nil {
		program.launch, err = language.compile(b, ctx)
	}
	if err != nil {
		program.Close()
		return nil, err
	}
	return program, nil
}

// build is one solution on its way through a compiler.
type build struct {
	game         impl.Game
	limits       Limits
	name, source string
	tool, dir    string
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
func (b *build) command(environment []string, name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Dir = b.dir
	cmd.Env = slices.Concat(cmd.Environ(), []string{"TMPDIR=" + b.scratch(), "TMP=" + b.scratch(), "TEMP=" + b.scratch()}, environment)
	return cmd
}

func (b *build) scratch() string { return filepath.Join(b.dir, "scratch") }

func (b *build) launcher(environment []string, name string, args ...string) launcher {
	return launcher{
		command: func() *exec.Cmd { return b.command(environment, name, args...) },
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

// compileError shows the first of the compiler's words, with the user's name for the file.
func (b *build) compileError(output, compiledName string) error {
	const shownLines = 30
	lines := strings.Split(strings.Trim(strings.ReplaceAll(output, compiledName, b.name), "\n"), "\n")
	if len(lines) > shownLines {
		lines = append(lines[:shownLines], "…")
	}
	return &Unusable{Reason: "does not compile", Detail: strings.Join(lines, "\n")}
}
