package lang

import (
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/solvebench/impl"
)

const (
	pythonFile  = "users_solution.py"
	python2Name = "Python 2"
	// pythonOverhead is what the interpreter takes with LeetCode's modules loaded.
	pythonOverhead = 16 << 20
)

func pythonSpelling() spelling {
	return spelling{form: "def NAME(self, PARAMS) -> RESULT in class Solution", number: "NAME: int", row: "NAME: List[int]",
		results: map[answerType]string{boolean: "bool", integer: "int", word: "str"}, zeros: map[answerType]string{boolean: "False"},
		comment: "#", starter: "class Solution:\n    def NAME(self, PARAMS) -> RESULT:\n        return ZERO"}
}

func python2Spelling() spelling {
	untyped := pythonSpelling()
	untyped.form, untyped.number, untyped.row = "def NAME(self, PARAMS) in class Solution", "NAME", "NAME"
	untyped.starter = "class Solution(object):\n    def NAME(self, PARAMS):\n        return ZERO"
	return untyped
}

func pythonSettings() []string {
	return []string{"PYTHONHASHSEED=0", "PYTHONIOENCODING=utf-8:backslashreplace", "PYTHONWARNINGS=ignore"}
}

var pythonDefinition = regexp.MustCompile(`(?m)^([ \t]*)(class|def)[ \t]+(\w+)`)

// pythonLauncher runs the solution by the interpreter that has checked it.
func (b *build) pythonLauncher(checked pythonCheck) (launcher, error) {
	if checked.syntaxError != "" {
		return launcher{}, b.compileError(checked.syntaxError, pythonFile)
	}
	err := b.write(map[string]string{"harness.py": harness("harness.py"), "imports.txt": strings.Join(b.pythonImportsLeftOut(), "\f")})
	arguments := []string{"-B", "harness.py", pythonFile, strconv.Itoa(stackBytes), strconv.FormatInt(b.game.LeetCode.Limits.MaxSize, 10),
		b.chooseOwner(b.pythonOwners()).name(), strings.Join(b.game.LeetCode.Methods, ","), b.shape(), string(answerTypeOf(b.game))}
	inMode := func(mode string) launcher {
		launch := b.launcher(append(pythonSettings(), "SOLVEBENCH_MODE="+mode), checked.interpreter, arguments...)
		launch.diagnose, launch.overhead, launch.traced = diagnosePython, pythonOverhead, mode == "count"
		return launch
	}
	launch := inMode("time")
	launch.counting = func(context.Context) (launcher, error) { return inMode("count"), nil }
	return launch, err
}

// pythonImportsLeftOut returns the file's imports that the solution lacks and may use: those outside
// the markers, and those of "*". The harness tries them, and does without any that are not installed.
func (b *build) pythonImportsLeftOut() []string {
	var imports []string
	code, used := pythonSyntax.mask(b.source), identifier.FindAllString(b.source, -1)
	for _, p := range pythonSyntax.outline(pythonSyntax.mask(b.whole), 0, len(b.whole)) {
		if p.role == imported && !strings.Contains(code, p.code) && (p.defines == nil || sharesName(p.defines, used)) {
			imports = append(imports, p.code)
		}
	}
	return imports
}

var (
	pythonBase    = regexp.MustCompile(`^class\s+\w+\s*(\((\w+)[\w.]*\))`)
	pythonSelfUse = regexp.MustCompile(`\bself\s*(?:\.(\w+)|\[)|\bsuper\b`)
)

// withoutImportedBase blanks the base of the solution's class, if that comes from another module and
// the class defines every attribute that it uses.
func withoutImportedBase(game impl.Game, source string) string {
	var imports []string
	for _, p := range pythonSyntax.outline(pythonSyntax.mask(source), 0, len(source)) {
		if p.role == imported {
			imports = append(imports, p.defines...)
		}
		at := pythonBase.FindStringSubmatchIndex(p.code)
		if at == nil || !slices.Contains(imports, p.code[at[4]:at[5]]) {
			continue
		}
		own := capturedNames(boundName, p.code)
		inherits := slices.ContainsFunc(capturedNames(pythonSelfUse, p.code), func(name string) bool { return !slices.Contains(own, name) })
		if findMethods(game, own) != nil && !inherits {
			source = blankBetween(source, p.from+at[2], p.from+at[3])
		}
	}
	return source
}

// pythonOwners finds the classes that define the method, by indentation. The harness falls back on
// a function outside any class.
func (b *build) pythonOwners() []owner {
	var owners []owner
	class, indent := "", 0
	for _, match := range pythonDefinition.FindAllStringSubmatch(b.source, -1) {
		switch depth := len(match[1]); {
		case class != "" && depth > indent:
			if match[2] == "def" && isMethod(b.game, match[3]) {
				owners = append(owners, owner{[]string{class}, true})
			}
		case match[2] == "class":
			class, indent = match[3], depth
		default:
			class = ""
		}
	}
	return owners
}

var (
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
