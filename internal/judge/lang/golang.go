package lang

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// goFile is the name under which the compiler and the runtime know the user's code.
const goFile = "users_solution.go"

func goSpelling() spelling {
	return spelling{form: "func NAME(PARAMS) RESULT", number: "NAME int", row: "NAME []int",
		results: map[answerType]string{boolean: "bool", integer: "int", word: "string"}, comment: "//",
		starter: "package main\n\nfunc NAME(PARAMS) RESULT {\n\treturn ZERO\n}"}
}

// golang puts the solution in a package of its own, so that none of its names meets the harness's.
func (b *build) golang(ctx context.Context) (launcher, error) {
	source, functions, err := completeGo(b.source)
	if err != nil {
		return launcher{}, b.compileError(err.Error(), goFile)
	}
	methods := findMethods(b.game, functions)
	if methods == nil {
		return launcher{}, b.missingFunction()
	}
	glue := fmt.Sprintf(goGlue, b.result(), methods[0], b.arguments("solvebenchRow", "solvebenchNumbers"))
	if err := b.write(map[string]string{"main.go": harness("main.go.txt"), "solution/" + goFile: source, "solution/glue.go": glue}); err != nil {
		return launcher{}, err
	}
	if err := b.runGo(ctx, "mod", "init", "judged"); err != nil {
		return launcher{}, err
	}
	launch, err := b.linkGo(ctx, "solution")
	launch.counting = func(ctx context.Context) (launcher, error) {
		path := filepath.Join("solution", goFile)
		if err := cmp.Or(
			b.runGo(ctx, "tool", "cover", "-mode=count", "-var=solvebenchCover", "-o", "covered.txt", path),
			os.Rename(filepath.Join(b.dir, "covered.txt"), filepath.Join(b.dir, path)),
			b.write(map[string]string{"solution/glue.go": glue + goCountingGlue}),
		); err != nil {
			return launcher{}, err
		}
		return b.linkGo(ctx, "counted")
	}
	return launch, err
}

const (
	goGlue = `package solution

type SolvebenchAnswer = %s

var SolvebenchCounters []uint32

func SolvebenchCall(solvebenchRow, solvebenchNumbers []int) SolvebenchAnswer { return %s(%s) }
`
	goCountingGlue = "func init() { SolvebenchCounters = solvebenchCover.Count[:] }\n"
)

func (b *build) linkGo(ctx context.Context, name string) (launcher, error) {
	// A soft limit makes the collector work before garbage can count against the solution.
	launch := b.launcher([]string{fmt.Sprint("GOMEMLIMIT=", b.limits.Memory/4*3), "GOTRACEBACK=single"},
		b.executable(name), strconv.Itoa(stackBytes), strconv.Itoa(numbersOf(b.game)))
	launch.diagnose = diagnoseGo
	return launch, b.runGo(ctx, "build", "-ldflags=-w", "-o", b.executable(name), ".")
}

func (b *build) runGo(ctx context.Context, args ...string) error {
	// The user's settings for other projects must not reach this one, and nothing is downloaded.
	settings := []string{"GOFLAGS=-buildvcs=false", "GOWORK=off", "GO111MODULE=on", "GOTOOLCHAIN=local", "GOPROXY=off", "CGO_ENABLED=0"}
	if _, err := os.UserCacheDir(); err != nil && os.Getenv("GOCACHE") == "" {
		settings = append(settings, "GOCACHE="+filepath.Join(b.dir, "cache"))
	}
	output, ok, err := runTool(ctx, b.command(settings, b.tool, args...))
	switch {
	case err != nil || ok:
		return err
	case strings.Contains(output, "glue.go") && !strings.Contains(output, goFile):
		return b.missingFunction()
	}
	return b.compileError(goNoise.ReplaceAllString(output, ""), goFile)
}

var (
	goNoise   = regexp.MustCompile(`(?m)^# .*\n|^.*glue\.go.*\n|(\.[/\\])?solution[/\\]`)
	goFailure = regexp.MustCompile(`(?m)(?:panic|fatal error): .*`)
	goFrame   = regexp.MustCompile(regexp.QuoteMeta(goFile) + `:(\d+)`)
)

func diagnoseGo(stderr string) *Fault {
	failures := goFailure.FindAllStringIndex(stderr, -1)
	if failures == nil {
		return nil
	}
	last := failures[len(failures)-1]
	fault := &Fault{Message: stderr[last[0]:last[1]], Line: firstLine(goFrame, stderr[last[1]:])}
	if strings.Contains(fault.Message, "out of memory") {
		fault.Kind = OutOfMemory
	}
	return fault
}
