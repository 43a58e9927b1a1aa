package lang

import (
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
		results: map[answerType]string{boolean: "bool", integer: "int", word: "string"}}
}

// golang puts the solution in a package of its own, so that none of its names meets the harness's.
func (b *build) golang(ctx context.Context) (launcher, error) {
	source, functions, err := completeGo(b.source)
	if err != nil {
		return launcher{}, b.compileError(err.Error(), goFile)
	}
	signature := goSpelling().signature(b.game)
	methods := findMethods(b.game, functions)
	if methods == nil {
		return launcher{}, missingFunction(signature)
	}
	if err := b.write(map[string]string{
		"main.go":            harness("main.go.txt"),
		"solution/" + goFile: source,
		"solution/glue.go": fmt.Sprintf("package solution\n\ntype SolvebenchAnswer = %s\n\n"+
			"func SolvebenchCall(solvebenchInput []int) SolvebenchAnswer { return %s(%s) }\n",
			goSpelling().results[answerTypeOf(b.game)], methods[0], b.arguments("solvebenchInput")),
	}); err != nil {
		return launcher{}, err
	}
	// The user's settings for other projects must not reach this one, and nothing is downloaded.
	environment := []string{"GOFLAGS=-buildvcs=false", "GOWORK=off", "GO111MODULE=on", "GOTOOLCHAIN=local",
		"GOPROXY=off", "GOOS=", "GOARCH=", "CGO_ENABLED=0", "GOTMPDIR="}
	if _, err := os.UserCacheDir(); err != nil && os.Getenv("GOCACHE") == "" {
		environment = append(environment, "GOCACHE="+filepath.Join(b.dir, "cache"))
	}
	for _, args := range [][]string{{"mod", "init", "judged"}, {"build", "-ldflags=-w", "-o", b.executable("solution"), "."}} {
		output, ok, err := runTool(ctx, b.command(environment, b.tool, args...))
		switch {
		case err != nil:
			return launcher{}, err
		case !ok && strings.Contains(output, "glue.go") && !strings.Contains(output, goFile):
			return launcher{}, missingFunction(signature)
		case !ok:
			return launcher{}, b.compileError(goNoise.ReplaceAllString(output, ""), goFile)
		}
	}
	// A soft limit makes the collector work before garbage can count against the solution.
	launch := b.launcher([]string{fmt.Sprint("GOMEMLIMIT=", b.limits.Memory/4*3), "GOTRACEBACK=single"},
		b.executable("solution"), strconv.Itoa(stackBytes))
	launch.diagnose = diagnoseGo
	return launch, nil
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
