package lang

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"strings"
)

const (
	javaScriptFile = "users_solution.js"
	typeScriptFile = "users_solution.ts"
	// nodeOverhead is what Node.js takes beside the heap, which has the whole limit.
	nodeOverhead = 128 << 20
)

func nodeTools() []string { return []string{"node", "nodejs"} }

func javaScriptSpelling() spelling {
	return spelling{form: "var NAME = function(PARAMS)", number: "NAME", row: "NAME", comment: "//",
		starter: "var NAME = function(PARAMS) {\n    return ZERO;\n};"}
}

func typeScriptSpelling() spelling {
	return spelling{form: "function NAME(PARAMS): RESULT", number: "NAME: number", row: "NAME: number[]",
		results: map[answerType]string{boolean: "boolean", integer: "number", word: "string"}, comment: "//",
		starter: "function NAME(PARAMS): RESULT {\n    return ZERO;\n}"}
}

var (
	scriptCommentOrLiteral = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|` + "`(?:\\\\.|[^`\\\\])*`")
	scriptExport           = regexp.MustCompile(`(?m)^[ \t]*export(?:\s*\{[^}]*\}|\s+default\b|\b)`)
	scriptImport           = regexp.MustCompile(`(?m)^[ \t]*import\s+(?:type\s+)?(?:\*\s+as\s+)?(\w+|\{[^}]*\})\s*from\s*('[^'\n]*'|"[^"\n]*");?`)
	typeScriptSyntaxError  = regexp.MustCompile(`(?m)^.*\((\d+),(\d+)\): (error TS1\d{3}:.*)`)
)

func scriptCode(source string) string {
	return scriptCommentOrLiteral.ReplaceAllStringFunc(source, blank)
}

// asScript turns a module into a script, which is what LeetCode runs.
func asScript(source string) string {
	for _, at := range scriptExport.FindAllStringIndex(scriptCode(source), -1) {
		source = blankBetween(source, at[0], at[1])
	}
	return scriptImport.ReplaceAllStringFunc(source, func(statement string) string {
		if strings.Contains(statement, "import type") {
			return blank(statement)
		}
		parts := scriptImport.FindStringSubmatch(statement)
		return fmt.Sprintf("const %s = require(%s);", strings.ReplaceAll(parts[1], " as ", ": "), parts[2])
	})
}

func (b *build) javaScript(context.Context) (launcher, error) {
	if err := b.write(map[string]string{javaScriptFile: asScript(b.source)}); err != nil {
		return launcher{}, err
	}
	return b.nodeLauncher(false)
}

// typeScript only removes the types. To check them would take LeetCode's own declarations, and no
// answer depends on them.
func (b *build) typeScript(ctx context.Context) (launcher, error) {
	script := asScript(b.source)
	compilers := installed([]string{"tsc"})
	if compilers == nil {
		_, strips, err := runTool(ctx, b.command(nil, b.tool, "-e", `require("module").stripTypeScriptTypes("")`))
		if err == nil && !strips {
			err = &Unusable{Reason: "tsc is not on the PATH; install TypeScript (npm install -g typescript), or Node.js 22.13 or later, to judge TypeScript"}
		}
		if err == nil {
			err = b.write(map[string]string{javaScriptFile: script})
		}
		if err != nil {
			return launcher{}, err
		}
		return b.nodeLauncher(true)
	}
	if err := b.write(map[string]string{typeScriptFile: script, "tsconfig.json": typeScriptConfig}); err != nil {
		return launcher{}, err
	}
	output, _, err := runTool(ctx, b.command(nil, compilers[0], "--project", ".", "--pretty", "false"))
	if err != nil {
		return launcher{}, err
	}
	var complaints []string
	for _, match := range typeScriptSyntaxError.FindAllStringSubmatch(output, -1) {
		complaints = append(complaints, fmt.Sprintf("%s:%s:%s: %s", typeScriptFile, match[1], match[2], match[3]))
	}
	if complaints != nil {
		return launcher{}, b.compileError(strings.Join(complaints, "\n"), typeScriptFile)
	}
	if _, err := os.Stat(b.dir + "/" + javaScriptFile); err != nil {
		return launcher{}, &Unusable{Reason: "tsc does not work here, for a reason outside this file", Detail: strings.TrimSpace(output)}
	}
	return b.nodeLauncher(false)
}

// Without a library the compiler stops before it checks any type, but still writes its output.
const typeScriptConfig = `{"files": ["` + typeScriptFile + `"], "compilerOptions": {"target": "es2020", "noLib": true,
"types": [], "sourceMap": true, "experimentalDecorators": true}}`

// nodeSettings is the argument of harness.js.
type nodeSettings struct {
	File       string     `json:"file"`
	Entry      string     `json:"entry"`  // an expression for the method, at the end of the file
	Folder     string     `json:"folder"` // where the user's packages are looked for
	Shape      string     `json:"shape"`
	AnswerType answerType `json:"answerType"`
	StackBytes int        `json:"stackBytes"`
	HeapBytes  uint64     `json:"heapBytes"`
	HasTypes   bool       `json:"hasTypes"`
	Counts     bool       `json:"counts"`
}

func (b *build) nodeLauncher(hasTypes bool) (launcher, error) {
	code := scriptCode(b.source)
	methods := findMethods(b.game, identifier.FindAllString(code, -1))
	if methods == nil {
		return launcher{}, b.missingFunction()
	}
	entry := fmt.Sprintf(`typeof %[1]s === "function" ? %[1]s : module.exports.%[1]s || module.exports`, methods[0])
	if in := b.chooseOwner(ownersIn(b.game, code)); in.isClass {
		entry = fmt.Sprintf(`(...input) => (%[1]s.%[2]s ? %[1]s : new %[1]s()).%[2]s(...input)`, strings.Join(in.path, "."), methods[0])
	}
	folder, _ := os.Getwd()
	settings := nodeSettings{javaScriptFile, entry, folder, b.shape(), answerTypeOf(b.game), stackBytes, b.limits.Memory, hasTypes, false}
	withSettings := func() launcher {
		argument, _ := json.Marshal(settings)
		launch := b.launcher(nil, b.tool, "--no-warnings", "harness.cjs", string(argument))
		launch.diagnose, launch.overhead = diagnoseNode, nodeOverhead
		return launch
	}
	launch := withSettings()
	launch.counting = func(context.Context) (launcher, error) {
		settings.Counts = true
		return withSettings(), nil
	}
	return launch, b.write(map[string]string{"harness.cjs": harness("harness.js")})
}

var nodeNoMemory = regexp.MustCompile(`JavaScript heap out of memory|Fatal JavaScript (out of memory|invalid size error)|ERR_WORKER_OUT_OF_MEMORY`)

func diagnoseNode(stderr string) *Fault {
	if nodeNoMemory.MatchString(stderr) {
		return &Fault{Kind: OutOfMemory, Message: "JavaScript heap out of memory"}
	}
	return nil
}
