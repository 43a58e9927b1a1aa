package lang

import (
	"cmp"
	"context"
	"errors"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/lazy"
)

const (
	pythonFile = "users_solution.py"
	// The range of Python 3's minor versions that are looked for, with room for new ones.
	newestPython, oldestPython = 20, 8
)

// python returns the language whose version is told from the file.
func python() *Language {
	return &Language{
		Name: "Python", ids: []string{"python", "py"}, extensions: []string{".py", ".python"},
		tools: append([]string{"python3", "python", "py"}, versioned("python3.", newestPython, oldestPython)...), install: "Python 3",
		variables: "PYTHONHOME PYTHONPATH PYTHONUSERBASE VIRTUAL_ENV PYENV_ROOT PYENV_VERSION",
		signature: signature{
			usage: "def NAME(self, PARAMS) -> RESULT in class Solution", number: "NAME: int", row: "NAME: List[int]",
			results: byAnswer{boolean: "bool", integer: "int", word: "str"}, zeros: byAnswer{boolean: "False"}, comment: "#",
			starter: "class Solution:\n    def NAME(self, PARAMS) -> RESULT:\n        return ZERO",
		},
		syntax: syntax{
			commentOrLiteral: lazy.Regexp(`(?s)#[^\n]*|"""(?:\\.|[^\\])*?"""|'''(?:\\.|[^\\])*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`),
			ends: func(line, next string, indented bool) bool {
				return !indented && line[0] != '@' && !endsInAny(line, `\`) && !continuation().MatchString(next)
			},
			forms: []form{
				newForm(statement, `from\s+__future__|(?:from|import)\b[^\n]*;`),
				newForm(imported, `(?:from\s+\S+\s+)?import\b(?P<names>(?s:.*))`),
				newForm(declaration, `(?P<heading>(?:def|class)\s+(?P<names>\w+))`),
				newForm(callback, `@(?s:.*?)\n\s*(?P<heading>(?:def|class)\s+(?P<names>\w+))`),
				newForm(statement, `(?:if|for|while|try|with)\b`),
				newForm(statement, assignment),
			},
			driver: lazy.Regexp(`^(?:assert\b|(?:sys\.)?exit\()|\b(?:unittest|pytest|doctest)\.|\b(?:raw_)?input\(|\bsys\.(?:stdin|argv)\b`),
		},
		detach: withoutImportedBase,
		file:   pythonFile, compile: (*build).compilePython, modes: []mode{counted}, slowSteps: true,
		overhead: 16 << 20, // the interpreter, with LeetCode's modules loaded
		// The harness reports an exception itself. This is a crash of the interpreter.
		crashes: []pattern{lazy.Regexp(`(?:Fatal Python error|Windows fatal exception): .*`)},
		otherFiles: otherFiles{
			unknown: lazy.Regexp("No module named '?(\\w+)|ttempted relative import|, and `(?:from|import) (\\w*)"),
			imports: lazy.Regexp(`\bfrom\s+\.[\w.]*\s+import\b.*`),
			find:    (*build).findModule,
		},
	}
}

func python3() *Language {
	l := python()
	l.versionOf, l.ids, l.extensions = l.ID(), []string{"python3", "py3"}, []string{".py3", ".python3"}
	return l
}

func python2() *Language {
	l := python()
	l.versionOf, l.ids, l.extensions = l.ID(), []string{"python2", "py2"}, []string{".py2", ".python2"}
	l.Name, l.install, l.tools = "Python 2", "Python 2", []string{"python2", "python2.7", "python", "pypy"}
	l.signature.usage, l.signature.number, l.signature.row = "def NAME(self, PARAMS) in class Solution", "NAME", "NAME"
	l.signature.starter = "class Solution(object):\n    def NAME(self, PARAMS):\n        return ZERO"
	return l
}

func pythonSettings() []string {
	return []string{"PYTHONHASHSEED=0", "PYTHONIOENCODING=utf-8:backslashreplace", "PYTHONWARNINGS=ignore"}
}

// compilePython chooses an interpreter that accepts the file. The harness counts steps with sys.settrace.
func (b *build) compilePython(ctx context.Context) (*exec.Cmd, error) {
	if b.mode != counted {
		b.write(pythonFile, b.source)
		b.write("check.py", harness("check.py"))
		b.write("harness.py", harness("harness.py"))
		b.write("imports.txt", strings.Join(b.pythonImportsLeftOut(), "\f"))
		check := map[string]func(context.Context) (pythonCheck, error){
			"python": b.checkAnyPython, "python2": b.checkPython2, "python3": b.checkPython3,
		}[b.language.ID()]
		found, err := check(ctx)
		if err != nil {
			return nil, err
		}
		if found.syntaxError != "" {
			return nil, toolError(found.syntaxError)
		}
		b.tool = found.interpreter
	}
	return b.command(append(pythonSettings(), "SOLVEBENCH_MODE="+string(b.mode)), b.tool, "-B", "harness.py",
		pythonFile, b.folder(), strconv.Itoa(stackBytes), strconv.FormatInt(b.game.LeetCode.Limits.MaxSize, 10),
		b.chooseOwner(b.pythonOwners()).name(), strings.Join(b.game.LeetCode.Methods, ","), b.shape(), string(answerTypeOf(b.game))), nil
}

// pythonImportsLeftOut returns the file's imports that the solution lacks and may use: those outside
// the markers, and those of "*". The harness tries them, and does without any that are not installed.
func (b *build) pythonImportsLeftOut() []string {
	var imports []string
	code, used := b.code(), identifiers(b.source)
	for _, p := range b.language.syntax.parts(b.whole) {
		if p.role == imported && !strings.Contains(code, p.code) && (p.defines == nil || sharesName(p.defines, used)) {
			imports = append(imports, p.code)
		}
	}
	return imports
}

var (
	pythonDefinition = lazy.Regexp(`(?m)^([ \t]*)(class|def)[ \t]+(\w+)`)
	pythonBase       = lazy.Regexp(`^class\s+\w+\s*(\((\w+)[\w.]*\))`)
	pythonSelfUse    = lazy.Regexp(`\bself\s*(?:\.(\w+)|\[)|\bsuper\b`)
)

// withoutImportedBase blanks the base of the solution's class, if that comes from another module and
// the class defines every attribute that it uses.
func withoutImportedBase(grammar syntax, game impl.Game, source string) string {
	var imports []string
	for _, p := range grammar.parts(source) {
		if p.role == imported {
			imports = append(imports, p.defines...)
		}
		at := pythonBase().FindStringSubmatchIndex(p.code)
		if at == nil || !slices.Contains(imports, p.code[at[4]:at[5]]) {
			continue
		}
		own := capturedNames(boundName(), p.code)
		inherits := slices.ContainsFunc(capturedNames(pythonSelfUse(), p.code), func(name string) bool { return !slices.Contains(own, name) })
		if findMethods(game, own) != nil && !inherits {
			source = blankBetween(source, p.from+at[2], p.from+at[3])
		}
	}
	return source
}

// pythonOwners returns the classes that define the method, by indentation. The harness falls back on
// a function outside any class.
func (b *build) pythonOwners() []owner {
	var owners []owner
	class, indent := "", 0
	for _, match := range pythonDefinition().FindAllStringSubmatch(b.source, -1) {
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

// pythonCheck is what check.py reports about a file and an interpreter.
type pythonCheck struct {
	interpreter string
	minor       int
	syntaxError string
	oldName     string // the first use of a name that only Python 2 has, as in "xrange on line 4"
	newName     string // one that this interpreter is too old for, and the version that has it
	division    string // the line of the first "/"
	modern      bool   // it has syntax that only Python 3 has
}

var (
	// declaresPython2 is the header that LeetCode's plugins write for Python 2, or a "#!" line.
	declaresPython2 = lazy.Regexp(`(?m)@lc app=.* lang=python\s*$|\A#!.*python2`)
	python2Syntax   = lazy.Regexp(`(?m)^\s*(print|exec) +[^(=\s]|^\s*except +[\w.]+ *, *\w+ *:|<>|\b\d+L\b|\blambda +\(`)
)

// checkAnyPython chooses Python 3, unless the file shows that it was written for Python 2.
func (b *build) checkAnyPython(ctx context.Context) (pythonCheck, error) {
	three, err := b.checkPython3(ctx)
	var sign string // of Python 2
	switch {
	case err == nil && three.syntaxError != "" && python2Syntax().MatchString(b.source):
		sign = "its syntax is that of Python 2"
	case err != nil || three.modern || three.syntaxError != "":
		return three, err
	case three.oldName != "":
		sign = "it uses " + three.oldName + ", which only Python 2 has"
	case python2Syntax().MatchString(b.language.syntax.mask(b.whole)): // in a part that is left out
		sign = "its syntax is that of Python 2"
	case declaresPython2().MatchString(b.whole):
		sign = "its header says Python 2"
	}
	if sign != "" {
		two, err := b.checkPython2(ctx)
		missing := errors.As(err, new(*Unusable))
		switch {
		case err == nil && two.syntaxError == "":
			b.language = python2()
			b.note("run by Python 2, since %s", sign)
			return two, nil
		case missing && (three.syntaxError != "" || three.oldName != ""):
			return two, &Unusable{Reason: sign + "; install Python 2 to judge it, or write it for Python 3", Detail: b.withUsersName(three.syntaxError)}
		case err != nil && !missing:
			return two, err
		}
	}
	const advice = "; if this file is Python 2, judge it with --language python2"
	looksOld := sign != "" || strings.Contains(b.source, "(object):") // as LeetCode's template for Python 2 has
	if three.division != "" {
		b.mayBePython2 = looksOld
		b.hint = "the / on line " + three.division + " gives a fraction in Python 3, where Python 2 rounds down as // does" + advice
	} else if looksOld {
		b.hint = "it was run by Python 3" + advice
	}
	return three, nil
}

// OtherVersion returns the version of the language that the file may have been written for, and in which
// it means something else. It is nil for most files. The error says that this version is not installed.
func (p *Program) OtherVersion(ctx context.Context) (*Language, error) {
	if p.isCommand() || !p.build.mayBePython2 {
		return nil, nil
	}
	if _, err := p.build.checkPython2(ctx); err != nil {
		return nil, cmp.Or[error](ctx.Err(), unusable("it fails in Python 3, but looks like Python 2, in which / rounds down; "+
			"install Python 2 to judge it, or give --language python3"))
	}
	return python2(), nil
}

func (b *build) checkPython2(ctx context.Context) (pythonCheck, error) {
	return b.checkPython(ctx, 2, python2().tools)
}

// checkPython3 chooses the usual Python 3, or the newest one for a file that the usual one cannot run.
func (b *build) checkPython3(ctx context.Context) (pythonCheck, error) {
	usual, err := b.checkPython(ctx, 3, b.language.tools)
	if err != nil || usual.syntaxError+usual.newName == "" {
		return usual, err
	}
	newest, err := b.checkPython(ctx, 3, versioned("python3.", newestPython, usual.minor+1))
	switch {
	case err == nil && newest.syntaxError+newest.newName == "":
		b.note("run by Python 3.%d, since the usual Python is too old for it", newest.minor)
		return newest, nil
	case usual.newName != "" && ctx.Err() == nil:
		return usual, unusable("uses %s; install that version or a later one to judge it", usual.newName)
	}
	return usual, ctx.Err()
}

// checkPython runs check.py with the first of the named interpreters that works and has the major version.
func (b *build) checkPython(ctx context.Context, major int, names []string) (pythonCheck, error) {
	refusal := unusable("no working Python 3.%d or later is on the PATH; install one to judge Python", oldestPython)
	if major == 2 {
		refusal = unusable("no working Python 2 is on the PATH; install Python 2 to judge it")
	}
	for _, tool := range installed(names) {
		// Started in the user's folder, a version manager picks the interpreter that the user expects.
		// Its shim is slow, so later starts use the interpreter's own path.
		cmd := exec.Command(tool, "-B", filepath.Join(b.dir, "check.py"), filepath.Join(b.dir, pythonFile))
		cmd.Env = environment(pythonSettings()...)
		if version := strings.TrimPrefix(toolName(tool), "python"); version == "2" || strings.Contains(version, ".") {
			cmd.Env = append(cmd.Env, "PYENV_VERSION="+version) // pyenv hides the versions that are not selected
		}
		output, err := runTool(ctx, cmd)
		if err != nil && !isToolError(err) {
			return pythonCheck{}, err
		}
		facts := map[string]string{}
		for line := range strings.Lines(output) {
			key, value, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
			facts[key] = strings.TrimPrefix(facts[key]+"\n"+value, "\n")
		}
		minor, _ := strconv.Atoi(facts["minor"])
		if facts["major"] == strconv.Itoa(major) && (major == 2 || minor >= oldestPython) {
			return pythonCheck{facts["interpreter"], minor, facts["error"], facts["old"], facts["new"], facts["division"], facts["modern"] != ""}, nil
		}
		if facts["major"] == "" && refusal.Detail == "" {
			refusal.Detail = strings.TrimSpace(output)
		}
	}
	return pythonCheck{}, refusal
}
