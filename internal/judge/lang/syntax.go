package lang

import (
	"regexp"
	"strings"
)

// assignment makes "table[0] = 1" and "a, b = 1, 2" define the names that they start with.
const assignment = `(?P<names>[\w$]+(?:\s*,\s*[\w$]+)*)[^=(\n]*=[^=]`

var pythonSyntax = syntax{
	commentOrLiteral: regexp.MustCompile(`(?s)#[^\n]*|"""(?:\\.|[^\\])*?"""|'''(?:\\.|[^\\])*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`),
	ends: func(line, next string, indented bool) bool {
		return !indented && line[0] != '@' && !endsInAny(line, `\`) && !continuation.MatchString(next)
	},
	forms: []form{
		newForm(statement, `from\s+__future__|(?:from|import)\b[^\n]*;`),
		newForm(imported, `(?:from\s+\S+\s+)?import\b(?P<names>(?s:.*))`),
		newForm(declaration, `(?P<heading>(?:def|class)\s+(?P<names>\w+))`),
		newForm(callback, `@(?s:.*?)\n\s*(?P<heading>(?:def|class)\s+(?P<names>\w+))`),
		newForm(statement, `(?:if|for|while|try|with)\b`),
		newForm(statement, assignment),
	},
	driver: regexp.MustCompile(`^(?:assert\b|(?:sys\.)?exit\()|\b(?:unittest|pytest|doctest)\.|\b(?:raw_)?input\(|\bsys\.(?:stdin|argv)\b`),
}

var scriptSyntax = syntax{
	commentOrLiteral: scriptCommentOrLiteral,
	ends:             endsAtLine,
	forms: []form{
		newForm(imported, `import\b(?:(?P<names>[^"]*)\bfrom\b|\s*")|(?:const|let|var)\b(?P<names>[^=]*)=\s*require\("+\)[\w.]*;?$`),
		newForm(declaration, `(?:export\s+)?(?:default\s+)?(?:async\s+)?(?P<heading>(?:function|class)\b[\s*]*(?P<names>[\w$]+))`),
		newForm(statement, `(?:export\s+)?(?P<heading>(?:const|let|var)\s+(?P<names>[\w$]+))|(?:const|let|var)\b(?P<names>[^=]*)`),
		newForm(statement, assignment),
	},
	driver: regexp.MustCompile(`^(?:describe|it|test|suite|bench|expect|assert|(?:before|after)(?:Each|All)|Deno\.test)\s*[.(]|` +
		`\bimport\.meta\b|\bprocess\.(?:stdin|argv)\b`),
}

var goSyntax = syntax{
	commentOrLiteral: scriptCommentOrLiteral,
	ends:             endsAtLine,
	forms: []form{
		newForm(statement, `func\s+init\b`),
		newForm(declaration, `(?P<heading>(?:func|type)\s+(?P<names>\w+))|func\s*\((?:\w+\s+|\w+\s*\*|\*)?[\s*]*(?P<names>\w+)`),
		newForm(statement, `(?:var|const)\s+(?P<names>\w+)`),
	},
}

// javaModifiers passes over the keywords that start a declaration. Annotations have been blanked.
const javaModifiers = `(?:(?:public|protected|private|static|final|abstract)\s+)*`

var javaSyntax = syntax{
	commentOrLiteral: commentOrLiteral,
	ends:             endsAtSemicolon,
	forms: []form{
		newForm(declaration, javaModifiers+`(?P<heading>(?:class|interface|enum|record)\s+(?P<names>\w+))`),
		newForm(declaration, javaModifiers+`(?:private|static)\s[^=({]*?(?P<names>\w+)\s*\(`), // these override nothing
		newForm(callback, javaModifiers+`[^=({]*?(?P<names>\w+)\s*\(`),
		newForm(statement, `[^=({]*?(?P<names>\w+)[\s\[\]]*=`),
	},
	scope:  regexp.MustCompile(`^` + javaModifiers + `class\s[^{]*\{`),
	driver: regexp.MustCompile(`\bassert[A-Z]\w*\(`),
}

var cppSyntax = syntax{
	commentOrLiteral: commentOrLiteral,
	ends: func(line, next string, indented bool) bool {
		isDirective := line[0] == '#' || next[0] == '#'
		return !strings.HasSuffix(line, `\`) && (isDirective || endsAtSemicolon(line, next, indented))
	},
	forms: []form{
		newForm(statement, `#\s*define\s+(?P<names>\w+)|#|template\s*<\s*>|[^{]*\b(?:operator|constructor)\b`),
		newForm(statement, `using\s+(?:namespace\s+)?(?:std|__gnu_\w+)\b`),
		newForm(declaration, `using\s+(?:namespace\s+)?(?:\w*::)*(?P<names>\w+)[^;]*;$`),
		newForm(declaration, `(?:template\s*<[^{]*>\s*)?(?P<heading>(?:class|struct)\s+(?P<names>\w+))[^(=]*\{(?s:.*)\}\s*;$`),
		newForm(declaration, `[^=({]*?(?P<names>\w+)\s*\([^{;]*\{(?s:.*)\}[\s;]*$`),
		newForm(statement, `[^=({]*?(?P<names>\w+)\s*(?:\[[^=]*)?=`),
	},
	scope: regexp.MustCompile(`^namespace\b[^{]*\{`),
}

// rustModifiers passes over the attributes and the visibility of an item.
const rustModifiers = `(?:#!?\[[^\]]*\]\s*)*(?:pub(?:\([^)]*\))?\s+)?`

var rustSyntax = syntax{
	commentOrLiteral: commentOrLiteral,
	ends:             endsAtSemicolon,
	forms: []form{
		newForm(statement, rustModifiers+`use\s+(?:::)?(?:std|core)\b`), // a trait is used without its name
		newForm(imported, rustModifiers+`use\s+(?:crate|super)\b`),      // of these, the harness has only Solution
		newForm(imported, rustModifiers+`(?:use\s[^{]*::(?P<names>[^;]*)|(?:mod|extern\s+crate)\s+(?P<names>\w+));`),
		newForm(declaration, rustModifiers+`(?P<heading>(?:fn|struct|enum|impl)\s+(?P<names>\w+))\s*[<({;]`),
	},
}
