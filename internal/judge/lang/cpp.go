package lang

import (
	"context"
	"fmt"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"example.com/solvebench/internal/base/files"
	"example.com/solvebench/internal/base/lazy"
)

const (
	cppFile = "users_solution.cpp"
	// cStandardHeader matches the standard headers whose names have an ending.
	cStandardHeader = `(bits/.*|(std\w+|math|string|limits|assert|ctype|float|time)\.h)`
)

// versionedGCC and versionedClang return the names to look for, with room for new versions.
func versionedGCC() []string   { return versioned("g++-", 20, 9) }
func versionedClang() []string { return versioned("clang++-", 30, 12) }

func cpp() *Language {
	return &Language{
		Name: "C++", ids: []string{"cpp", "c++"}, extensions: []string{".cpp", ".cc", ".cxx", ".c++"},
		tools: slices.Concat([]string{"g++", "clang++", "c++"}, versionedGCC(), versionedClang()), install: "g++ or clang++",
		variables: "CPATH CPLUS_INCLUDE_PATH LIBRARY_PATH COMPILER_PATH GCC_EXEC_PREFIX SDKROOT DEVELOPER_DIR INCLUDE LIB",
		signature: signature{
			usage: "RESULT NAME(PARAMS), public in class Solution", number: "int NAME", row: "vector<int>& NAME",
			results: byAnswer{boolean: "bool", integer: "int", word: "string"}, wide: "long long", comment: "//",
			starter: "class Solution {\npublic:\n    RESULT NAME(PARAMS) {\n        return ZERO;\n    }\n};",
		},
		syntax: syntax{
			commentOrLiteral: cCommentOrLiteral,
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
			scope: lazy.Regexp(`^namespace\b[^{]*\{`),
		},
		file: cppFile, compile: (*build).compileCpp, modes: []mode{checked, counted},
		noise:    lazy.Regexp(`(?m)^\./`),
		ownError: lazy.Regexp(cppFile + `:[\d:]+ +((fatal )?error|required from)`),
		crashes: []pattern{
			lazy.Regexp(`terminat(?:e called|ing due to) .*(?:\n +what\(\):.*)?|Assertion .*failed.*`),
			lazy.Regexp(`runtime error: .*`),
			lazy.Regexp(`ERROR: (AddressSanitizer: (?:requested allocation size.*|allocator is out of memory.*|[\w-]+))`),
		},
		otherFiles: otherFiles{
			unknown:   lazy.Regexp(`'(\w+)' (?:was not declared|has not been declared|does not name)|(?:undeclared identifier|unknown type name) '(\w+)'`),
			imports:   lazy.Regexp(`#[ \t]*(include)[ \t]*"[^"\n]*\.\w+"`),
			isLibrary: lazy.Regexp(`"` + cStandardHeader + `"`),
		},
	}
}

// cppMain gives all but the call itself the number of the user's last line, where a missing brace or
// semicolon is then reported.
const cppMain = `#include "harness.hpp"
using namespace std;
auto solvebench_call(solvebench::Row&, solvebench::Row&) -> solvebench::Answer;
int main() { return solvebench::run(solvebench_call, %[1]d); }
#define main solvebench_unused_main
#include %[2]q
#line %[3]d %[2]q
auto solvebench_call(solvebench::Row& solvebench_row, solvebench::Row& solvebench_numbers) -> solvebench::Answer {
#line 1 %[4]q
return %[5]s(%[6]s);
#line %[3]d %[2]q
}
`

var (
	cppClass     = lazy.Regexp(`\b(class|struct)\s+Solution\b`)
	cppAllocator = lazy.Regexp(`\boperator\s+new\b`)
	cppPlace     = lazy.Regexp(`(users_solution|` + callFile + `)\.cpp:\d+`)
)

// compileCpp checks with sanitizers, as LeetCode does. It counts the branches taken in the user's
// file as gcov does; without optimisation, no code from a header is inlined there.
func (b *build) compileCpp(ctx context.Context) (*exec.Cmd, error) {
	methods := findMethods(b.game, calledNames(b.code()))
	if methods == nil {
		return nil, b.missingMethod()
	}
	notes := b.notes
	in := b.chooseOwner(ownersIn(b.game, b.code()))
	if in.name() != usualClass && cppClass().MatchString(b.code()) { // it inherits the method, or defines it further down
		in, b.notes = owner{[]string{usualClass}, true}, notes
	}
	call := strings.Join(append(in.path, methods[0]), "::")
	if in.isClass {
		call = "std::make_unique<" + strings.Join(in.path, "::") + ">()->" + methods[0]
	}
	lastLine := strings.Count(strings.TrimRight(b.source, " \t\n"), "\n") + 1
	b.write(cppFile, withoutCppLibraries(b.source))
	b.write("harness.hpp", harness("harness.hpp"))
	b.write("include/bits/stdc++.h", harness("stdc++.h"))
	b.write(callFile+".cpp", fmt.Sprintf(cppMain, stackBytes, cppFile, lastLine, callFile+".cpp", call, b.arguments("solvebench_row", "solvebench_numbers")))
	var err error
	if b.mode == checked {
		err = b.runFittingCpp(ctx)
	} else {
		err = b.runCpp(ctx)
	}
	return b.command(sanitizerSettings(), b.executable()), err
}

func sanitizerSettings() []string {
	return []string{"UBSAN_OPTIONS=print_stacktrace=1:color=never",
		"ASAN_OPTIONS=handle_abort=1:handle_sigill=1:detect_leaks=0:detect_stack_use_after_return=0:color=never:" +
			"alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:quarantine_size_mb=16:malloc_context_size=0"}
}

// runCpp runs the compiler. It first tries our short list of headers, which halves the time, then the
// library's own, and then an older standard if the compiler does not know the newest.
func (b *build) runCpp(ctx context.Context) error {
	const newest, oldest = "-std=gnu++2b", "-std=gnu++17"
	flags := map[mode][]string{
		checked: {"-O1", "-g1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-fno-omit-frame-pointer"},
		timed:   {"-O2"},
		counted: {"-O0", "--coverage", "-fprofile-filter-files=" + cppFile, "-DSOLVEBENCH_COUNTS"},
	}[b.mode]
	if b.mode == checked && runtime.GOOS == "linux" {
		flags = append(flags, "-no-pie") // older sanitizers crash at random where a kernel places a program freely
	}
	if b.mode == counted && !cppAllocator().MatchString(b.source) {
		flags = append(flags, "-DSOLVEBENCH_COUNTS_BYTES")
	}
	flags = append(flags, "-w", "-pthread", "-o", b.executable(), callFile+".cpp",
		"-DSOLVEBENCH_ANSWER="+b.resultType(), "-DSOLVEBENCH_INTEGERS="+strconv.Itoa(numbersOf(b.game)))
	run := func(standard, headers string) error {
		return b.run(ctx, []string{"LC_ALL=C"}, b.tool, append(flags, standard, headers, "include")...)
	}
	err := run(newest, "-I")
	if isToolError(err) {
		err = run(newest, "-idirafter")
	}
	if isToolError(err) && strings.Contains(err.Error(), newest) {
		err = run(oldest, "-idirafter")
	}
	return err
}

// runCheckedCpp builds with sanitizers. Where they are missing or cannot run, it changes to mode timed.
func (b *build) runCheckedCpp(ctx context.Context) error {
	b.mode = checked
	err := b.runCpp(ctx)
	if err == nil && b.run(ctx, append(sanitizerSettings(), "SOLVEBENCH_PROBE=1"), b.executable()) != nil ||
		isToolError(err) && !cppPlace().MatchString(err.Error()) {
		b.mode = timed
		return b.runCpp(ctx)
	}
	return err
}

// runFittingCpp builds with the usual compiler. If that refuses the file, it tries the newest g++ and
// the newest clang++, and keeps the first that accepts it.
func (b *build) runFittingCpp(ctx context.Context) error {
	usual, refusal := b.tool, b.runCheckedCpp(ctx)
	if !isToolError(refusal) || !strings.Contains(refusal.Error(), cppFile) {
		return refusal
	}
	for _, names := range [][]string{versionedGCC(), append(versionedClang(), "clang++")} {
		tools := installed(names)
		if tools == nil || files.Same(tools[0], usual) {
			continue
		}
		b.tool = tools[0]
		err := b.runCheckedCpp(ctx)
		if !isToolError(err) {
			b.note("compiled by %s, since %s refuses it", toolName(b.tool), toolName(usual))
			return err
		}
		if feature, _ := b.lackedCppFeature(refusal); feature != "" && strings.Contains(err.Error(), cppFile) {
			refusal = err // these complaints are about the file, and not about what the compiler lacks
		}
	}
	if feature, needs := b.lackedCppFeature(refusal); feature != "" {
		return unusable("uses %s, which %s here is too old for; install %s, or later", feature, toolName(usual), needs)
	}
	return refusal
}

// newCppFeatures are parts of C++ that LeetCode's compiler has, and that many installed ones lack.
// The complaint is what an older compiler says of the feature.
var newCppFeatures = []struct {
	use, complaint pattern
	name, needs    string
}{
	{lazy.Regexp(`\(\s*this\s+[\w:]+[\s&]+\w`), lazy.Regexp(`'this'`), "an explicit this parameter", "g++ 14 or clang++ 18"},
	{lazy.Regexp(`\branges::to\b|<print>|<generator>`), lazy.Regexp(`'to'|print|generator`), "the library of C++23", "g++ 14"},
	{lazy.Regexp(`\b(views::(zip|enumerate|pairwise|adjacent|chunk|slide|stride|repeat|cartesian)|ranges::(fold|contains|iota))|<format>`),
		lazy.Regexp(`(member of|member named|No such file|not found)`), "the library of C++23", "g++ 13"},
}

// lackedCppFeature returns the feature that a compiler's refusal is about, and the version that has it.
func (b *build) lackedCppFeature(refusal error) (name, needs string) {
	for _, feature := range newCppFeatures {
		if feature.use().MatchString(b.code()) && feature.complaint().MatchString(refusal.Error()) {
			return feature.name, feature.needs
		}
	}
	return "", ""
}

var (
	cppInclude = lazy.Regexp(`(?m)^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]*)[">]`)
	// A standard header is sometimes written in quotes.
	cppStandardHeader = lazy.Regexp(`^(\w+|` + cStandardHeader + `)$`)
	cppTestHeader     = lazy.Regexp(`^(gtest|gmock|catch|doctest|benchmark|boost/test)`)
)

// withoutCppLibraries blanks the user's own headers, which are not here, and those of test libraries.
func withoutCppLibraries(source string) string {
	for _, at := range cppInclude().FindAllStringSubmatchIndex(source, -1) {
		header, isQuoted := source[at[2]:at[3]], source[at[3]] == '"'
		if isQuoted && !cppStandardHeader().MatchString(header) || cppTestHeader().MatchString(header) {
			source = blankBetween(source, at[0], at[1])
		}
	}
	return source
}
