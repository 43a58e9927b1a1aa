package lang

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"example.com/solvebench/internal/base/lazy"
)

const javaScriptFile, typeScriptFile = "users_solution.js", "users_solution.ts"

func javaScript() *Language {
	// ownPath is the path of a file of the project, as against the name of a package.
	const ownPath = `['"](?:\.|[@~]/)[^'"\n]*['"]`
	return &Language{
		Name: "JavaScript", ids: []string{"javascript", "js"}, extensions: []string{".js", ".mjs", ".cjs"},
		tools: []string{"node", "nodejs"}, install: "Node.js", variables: "NODE_PATH NODENV_ROOT NODENV_VERSION VOLTA_HOME",
		signature: signature{
			usage: "var NAME = function(PARAMS)", number: "NAME", row: "NAME", comment: "//",
			starter: "var NAME = function(PARAMS) {\n    return ZERO;\n};",
		},
		syntax: syntax{
			commentOrLiteral: backquoteCommentOrLiteral,
			ends:             endsAtLine,
			forms: []form{
				newForm(imported, `import\b(?:(?P<names>[^"]*)\bfrom\b|\s*")|(?:const|let|var)\b(?P<names>[^=]*)=\s*require\("+\)[\w.]*;?$`),
				newForm(declaration, `(?:export\s+)?(?:default\s+)?(?:async\s+)?(?P<heading>(?:function|class)\b[\s*]*(?P<names>[\w$]+))`),
				newForm(statement, `(?:export\s+)?(?P<heading>(?:const|let|var)\s+(?P<names>[\w$]+))|(?:const|let|var)\b(?P<names>[^=]*)`),
				newForm(statement, assignment),
			},
			driver: lazy.Regexp(`^(?:describe|it|test|suite|bench|expect|assert|(?:before|after)(?:Each|All)|Deno\.test)\s*[.(]|` +
				`\bimport\.meta\b|\bprocess\.(?:stdin|argv)\b`),
		},
		file: javaScriptFile, compile: (*build).compileJavaScript, modes: []mode{counted},
		overhead: 128 << 20, // beside the heap, which has the whole limit
		crashes: []pattern{
			lazy.Regexp(`JavaScript heap out of memory|Fatal JavaScript (?:out of memory|invalid size error)|ERR_WORKER_OUT_OF_MEMORY`),
		},
		otherFiles: otherFiles{
			unknown: lazy.Regexp(`needs the package (\S+),|ReferenceError: ([\w$]+) is not defined|Cannot use import statement`),
			imports: lazy.Regexp(`\bimport\b[^;'"()]*` + ownPath + `|(?:\b(?:const|let|var)\b[^=;]*=\s*)?\brequire\(` + ownPath + `\)`),
			find:    (*build).findModule,
		},
	}
}

func typeScript() *Language {
	l := javaScript()
	l.Name, l.ids, l.extensions = "TypeScript", []string{"typescript", "ts"}, []string{".ts", ".mts", ".cts"}
	l.signature = signature{
		usage: "function NAME(PARAMS): RESULT", number: "NAME: number", row: "NAME: number[]",
		results: byAnswer{boolean: "boolean", integer: "number", word: "string"}, comment: "//",
		starter: "function NAME(PARAMS): RESULT {\n    return ZERO;\n}",
	}
	l.compile = (*build).compileTypeScript
	return l
}

var (
	scriptExport          = lazy.Regexp(`(?m)^[ \t]*export(?:\s*\{[^}]*\}|\s+default\b|\b)`)
	scriptImport          = lazy.Regexp(`(?m)^[ \t]*import\s+(type\s+)?(\*\s+as\s+)?(\w+|\{[^}]*\})\s*from\s*('[^'\n]*'|"[^"\n]*");?`)
	typeScriptSyntaxError = lazy.Regexp(`(?m)^.*\((\d+),(\d+)\): (error TS1\d{3}:.*)`)
)

// script returns the source as a script, which is what LeetCode runs, if it is a module.
func (b *build) script() string {
	source := b.source
	for _, at := range scriptExport().FindAllStringIndex(b.code(), -1) {
		source = blankBetween(source, at[0], at[1])
	}
	return scriptImport().ReplaceAllStringFunc(source, func(statement string) string {
		match := scriptImport().FindStringSubmatch(statement)
		onlyTypes, wholeModule, names, path := match[1] != "", match[2] != "", match[3], match[4]
		switch {
		case onlyTypes:
			return blank(statement)
		case !wholeModule && names[0] != '{':
			return fmt.Sprintf("const %s = require(%s).default || require(%[2]s);", names, path)
		}
		return fmt.Sprintf("const %s = require(%s);", strings.ReplaceAll(names, " as ", ": "), path)
	})
}

func (b *build) compileJavaScript(context.Context) (*exec.Cmd, error) {
	b.write(javaScriptFile, b.script())
	return b.nodeCommand(false)
}

// typeScriptConfig has no library, so that the compiler stops before it checks any type, but still
// writes its output.
const typeScriptConfig = `{"files": ["` + typeScriptFile + `"], "compilerOptions": {"target": "es2020", "noLib": true,
"types": [], "sourceMap": true, "experimentalDecorators": true}}`

// compileTypeScript only removes the types, with tsc or else with Node.js itself. To check them would
// take LeetCode's own declarations, and no answer depends on them.
func (b *build) compileTypeScript(ctx context.Context) (*exec.Cmd, error) {
	compilers := installed([]string{"tsc"})
	var err error
	switch {
	case b.mode == counted: // the script of the first build serves
	case compilers != nil:
		err = b.runTSC(ctx, compilers[0])
	default:
		b.write(javaScriptFile, b.script())
		if err = b.run(ctx, nil, b.tool, "-e", `require("module").stripTypeScriptTypes("")`); isToolError(err) {
			err = unusable("tsc is not on the PATH; install TypeScript (npm install -g typescript), or Node.js 22.13 or later, to judge TypeScript")
		}
	}
	if err != nil {
		return nil, err
	}
	return b.nodeCommand(compilers == nil)
}

// runTSC writes the script. The compiler always complains of the missing library, so only a syntax
// error or a missing script is a failure.
func (b *build) runTSC(ctx context.Context, tsc string) error {
	b.write(typeScriptFile, b.script())
	b.write("tsconfig.json", typeScriptConfig)
	err := b.run(ctx, nil, tsc, "--project", ".", "--pretty", "false")
	if !isToolError(err) {
		return err
	}
	var complaints string
	for _, match := range typeScriptSyntaxError().FindAllStringSubmatch(err.Error(), -1) {
		complaints += fmt.Sprintf("%s:%s:%s: %s\n", b.language.file, match[1], match[2], match[3])
	}
	if complaints != "" {
		return toolError(complaints)
	}
	if _, missing := os.Stat(filepath.Join(b.dir, javaScriptFile)); missing != nil {
		return brokenTool(tsc, strings.TrimSpace(err.Error()))
	}
	return nil
}

// nodeSettings is the argument of harness.js.
type nodeSettings struct {
	File       string     `json:"file"`
	Entry      string     `json:"entry"`    // an expression for the method, at the end of the file
	Packages   string     `json:"packages"` // the folder from which packages are looked for
	Folder     string     `json:"folder"`   // of the user's file, where a relative path starts
	Shape      string     `json:"shape"`
	AnswerType answerType `json:"answerType"`
	StackBytes int        `json:"stackBytes"`
	HeapBytes  uint64     `json:"heapBytes"`
	HasTypes   bool       `json:"hasTypes"`
	Counts     bool       `json:"counts"`
}

// nodeCommand returns the command that runs the script. It counts steps with V8's coverage.
func (b *build) nodeCommand(hasTypes bool) (*exec.Cmd, error) {
	methods := findMethods(b.game, identifiers(b.code()))
	if methods == nil {
		return nil, b.missingMethod()
	}
	entry := fmt.Sprintf(`typeof %[1]s === "function" ? %[1]s : module.exports.%[1]s || module.exports`, methods[0])
	if in := b.chooseOwner(ownersIn(b.game, b.code())); in.isClass {
		entry = fmt.Sprintf(`(...input) => (%[1]s.%[2]s ? %[1]s : new %[1]s()).%[2]s(...input)`, strings.Join(in.path, "."), methods[0])
	}
	current, _ := os.Getwd()
	settings, err := json.Marshal(nodeSettings{
		File: javaScriptFile, Entry: entry, Packages: current, Folder: b.folder(), Shape: b.shape(), AnswerType: answerTypeOf(b.game),
		StackBytes: stackBytes, HeapBytes: b.limits.Memory, HasTypes: hasTypes, Counts: b.mode == counted,
	})
	b.write("harness.cjs", harness("harness.js"))
	return b.command(nil, b.tool, "--no-warnings", "harness.cjs", string(settings)), err
}
