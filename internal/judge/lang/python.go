package lang

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

const pythonFile = "users_solution.py"

func pythonSpelling() spelling {
	return spelling{form: "def NAME(self, PARAMS) -> RESULT in class Solution", number: "NAME: int", row: "NAME: List[int]",
		results: map[answerType]string{boolean: "bool", integer: "int", word: "str"}}
}

func (b *build) python(ctx context.Context) (launcher, error) {
	if err := b.write(map[string]string{pythonFile: b.source, "harness.py": harness("harness.py")}); err != nil {
		return launcher{}, err
	}
	// Started in the user's folder, a version manager picks the interpreter that the user expects.
	// Its shim is slow, so later starts use the interpreter's own path.
	check := exec.Command(b.tool, "-B", filepath.Join(b.dir, "harness.py"), filepath.Join(b.dir, pythonFile))
	environment := []string{"PYTHONHASHSEED=0", "PYTHONIOENCODING=utf-8:backslashreplace", "PYTHONWARNINGS=ignore",
		"PYTHONUNBUFFERED=", "PYTHONOPTIMIZE=", "PYTHON_COLORS=0"}
	check.Env = append(check.Environ(), environment...)
	output, ok, err := runTool(ctx, check)
	if err != nil {
		return launcher{}, err
	}
	if !ok && strings.Contains(output, pythonFile) {
		return launcher{}, b.compileError(output, pythonFile)
	}
	interpreter := pythonPath.FindStringSubmatch(output)
	if interpreter == nil {
		return launcher{}, &Unusable{Reason: fmt.Sprintf("%s does not work; install Python 3.8 or later", b.tool),
			Detail: strings.TrimSpace(output)}
	}
	launch := b.launcher(environment, interpreter[1], "-B", "harness.py", pythonFile, strconv.Itoa(stackBytes),
		strconv.FormatInt(b.game.LeetCode.Limits.MaxSize, 10), strings.Join(b.game.LeetCode.Methods, ","), b.shape(),
		string(answerTypeOf(b.game)), pythonSpelling().signature(b.game))
	launch.diagnose = diagnosePython
	return launch, nil
}

var (
	pythonPath    = regexp.MustCompile(`(?m)^interpreter (.+)$`)
	pythonFailure = regexp.MustCompile(`(?s)((?:Fatal Python error|Windows fatal exception): [^\n]*)(.*)`)
	pythonFrame   = regexp.MustCompile(regexp.QuoteMeta(pythonFile) + `", line (\d+)`)
)

// diagnosePython reads faulthandler's report of a crash of the interpreter itself.
func diagnosePython(stderr string) *Fault {
	failure := pythonFailure.FindStringSubmatch(stderr)
	if failure == nil {
		return nil
	}
	return &Fault{Message: failure[1], Line: firstLine(pythonFrame, failure[2])}
}
