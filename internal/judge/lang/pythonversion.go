package lang

import (
	"context"
	"errors"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// The range of Python 3's minor versions that are looked for, with room for new ones.
const newestPython, oldestPython = 20, 8

func python3Tools() []string {
	return append([]string{"python3", "python", "py"}, versioned("python3.", newestPython, oldestPython)...)
}

func python2Tools() []string { return []string{"python2", "python2.7", "python", "pypy"} }

// pythonCheck is what check.py has said of a file.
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
	declaresPython2 = regexp.MustCompile(`(?m)@lc app=.* lang=python\s*$|\A#!.*python2`)
	python2Syntax   = regexp.MustCompile(`(?m)^\s*(print|exec) +[^(=\s]|^\s*except +[\w.]+ *, *\w+ *:|<>|\b\d+L\b|\blambda +\(`)
)

// anyPython runs a file by Python 3, unless it shows that it was written for Python 2.
func (b *build) anyPython(ctx context.Context) (launcher, error) {
	three, err := b.checkPython3(ctx)
	if err != nil {
		return launcher{}, err
	}
	var sign string // of Python 2
	switch {
	case three.syntaxError != "" && python2Syntax.MatchString(b.source):
		sign = "its syntax is that of Python 2"
	case three.modern || three.syntaxError != "":
		return b.pythonLauncher(three)
	case three.oldName != "":
		sign = "it uses " + three.oldName + ", which only Python 2 has"
	case python2Syntax.MatchString(pythonSyntax.mask(b.whole)): // in a part that is left out
		sign = "its syntax is that of Python 2"
	case declaresPython2.MatchString(b.whole):
		sign = "its header says Python 2"
	}
	if sign != "" {
		two, err := b.checkPython(ctx, 2, python2Tools())
		_, missing := errors.AsType[*Unusable](err)
		switch {
		case err == nil && two.syntaxError == "":
			b.language, _ = Named("python2")
			b.notes = append(b.notes, "run by Python 2, since "+sign)
			return b.pythonLauncher(two)
		case missing && (three.syntaxError != "" || three.oldName != ""):
			return launcher{}, &Unusable{Reason: sign + "; install Python 2 to judge it, or write it for Python 3", Detail: strings.ReplaceAll(three.syntaxError, pythonFile, b.name)}
		case err != nil && !missing:
			return launcher{}, err
		}
	}
	const advice = "; if this file is Python 2, judge it with --language python2"
	if three.division != "" {
		b.hint = "the / on line " + three.division + " gives a fraction in Python 3, where Python 2 rounds down as // does" + advice
	} else if sign != "" || strings.Contains(b.source, "(object):") {
		b.hint = "it was run by Python 3" + advice
	}
	return b.pythonLauncher(three)
}

func (b *build) python3(ctx context.Context) (launcher, error) {
	checked, err := b.checkPython3(ctx)
	if err != nil {
		return launcher{}, err
	}
	return b.pythonLauncher(checked)
}

func (b *build) python2(ctx context.Context) (launcher, error) {
	checked, err := b.checkPython(ctx, 2, python2Tools())
	if err != nil {
		return launcher{}, err
	}
	return b.pythonLauncher(checked)
}

// checkPython3 gives a file that the usual interpreter cannot run to the newest one.
func (b *build) checkPython3(ctx context.Context) (pythonCheck, error) {
	usual, err := b.checkPython(ctx, 3, python3Tools())
	if err != nil || usual.syntaxError+usual.newName == "" {
		return usual, err
	}
	newest, err := b.checkPython(ctx, 3, versioned("python3.", newestPython, usual.minor+1))
	if err != nil || newest.syntaxError+newest.newName != "" {
		if usual.newName != "" && ctx.Err() == nil {
			return usual, &Unusable{Reason: "uses " + usual.newName + "; install that version or a later one to judge it"}
		}
		return usual, ctx.Err()
	}
	b.notes = append(b.notes, "run by Python 3."+strconv.Itoa(newest.minor)+", since the usual Python is too old for it")
	return newest, nil
}

// checkPython has the first of the interpreters that works and has the major version check the file.
func (b *build) checkPython(ctx context.Context, major int, names []string) (pythonCheck, error) {
	if err := b.write(map[string]string{pythonFile: b.source, "check.py": harness("check.py")}); err != nil {
		return pythonCheck{}, err
	}
	refusal := &Unusable{Reason: "no working Python 3.8 or later is on the PATH; install one to judge Python"}
	if major == 2 {
		refusal.Reason = "no working Python 2 is on the PATH; install Python 2 to judge it"
	}
	for _, tool := range installed(names) {
		// Started in the user's folder, a version manager picks the interpreter that the user expects.
		// Its shim is slow, so later starts use the interpreter's own path.
		cmd := exec.Command(tool, "-B", filepath.Join(b.dir, "check.py"), filepath.Join(b.dir, pythonFile))
		cmd.Env = environment(pythonSettings()...)
		if version := strings.TrimPrefix(toolName(tool), "python"); version == "2" || strings.Contains(version, ".") {
			cmd.Env = append(cmd.Env, "PYENV_VERSION="+version) // pyenv hides the versions that are not selected
		}
		output, _, err := runTool(ctx, cmd)
		if err != nil {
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
