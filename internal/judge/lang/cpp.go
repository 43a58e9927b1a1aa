package lang

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

const (
	cppFile = "users_solution.cpp"
	// cppCall is the name under which the compiler knows the call of the solution.
	cppCall = "judges_call.cpp"
)

// cppMain gives all but the call itself the user's last line, where a missing brace or semicolon
// then shows.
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

func cppSpelling() spelling {
	return spelling{form: "RESULT NAME(PARAMS), public in class Solution", number: "int NAME", row: "vector<int>& NAME",
		results: map[answerType]string{boolean: "bool", integer: "int", word: "string"}, wide: "long long", comment: "//",
		starter: "class Solution {\npublic:\n    RESULT NAME(PARAMS) {\n        return ZERO;\n    }\n};"}
}

var cppClass = regexp.MustCompile(`\b(class|struct)\s+Solution\b`)

// cpp builds with sanitizers, as LeetCode does, so that a stray index is an error with a line and
// not an answer that happens to be right. Where they are missing or cannot run, it does without.
func (b *build) cpp(ctx context.Context) (launcher, error) {
	code := codeOnly(b.source)
	methods := findMethods(b.game, calledNames(code))
	if methods == nil {
		return launcher{}, b.missingFunction()
	}
	notes := b.notes
	in := b.chooseOwner(ownersIn(b.game, code))
	if in.name() != usualClass && cppClass.MatchString(code) { // it inherits the method, or defines it further down
		in, b.notes = owner{[]string{usualClass}, true}, notes
	}
	call := strings.Join(append(in.path, methods[0]), "::")
	if in.isClass {
		call = "std::make_unique<" + strings.Join(in.path, "::") + ">()->" + methods[0]
	}
	if err := b.write(map[string]string{
		cppFile:                 withoutCppLibraries(b.source),
		"harness.hpp":           harness("harness.hpp"),
		"include/bits/stdc++.h": harness("stdc++.h"),
		cppCall: fmt.Sprintf(cppMain, stackBytes, cppFile, strings.Count(strings.TrimRight(b.source, " \t\n"), "\n")+1,
			cppCall, call, b.arguments("solvebench_row", "solvebench_numbers")),
	}); err != nil {
		return launcher{}, err
	}
	launch, err := b.checkedCpp(ctx)
	if refused, ok := errors.AsType[*Unusable](err); ok && refused.Reason == doesNotCompile {
		return b.newerCpp(ctx, refused)
	}
	return launch, err
}

func (b *build) checkedCpp(ctx context.Context) (launcher, error) {
	checks := []string{"-O1", "-g1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-fno-omit-frame-pointer"}
	if runtime.GOOS == "linux" {
		checks = append(checks, "-no-pie") // older sanitizers crash at random where a kernel places a program freely
	}
	launch, output, err := b.compileCpp(ctx, "checked", checks...)
	if err != nil {
		return launcher{}, err
	}
	if launch.command == nil && cppErrorPlace.MatchString(output) {
		return launcher{}, b.cppError(output)
	}
	if launch.command != nil {
		probe := launch.command()
		probe.Env = append(probe.Env, "SOLVEBENCH_PROBE=1")
		if _, ok, _ := runTool(ctx, probe); ok {
			launch.unchecked = b.plainCpp
			return launch, nil
		}
	}
	return b.plainCpp(ctx)
}

func (b *build) plainCpp(ctx context.Context) (launcher, error) {
	launch, output, err := b.compileCpp(ctx, "plain", "-O2")
	if err == nil && launch.command == nil {
		err = b.cppError(output)
	}
	return launch, err
}

// ownAllocator matches a solution that replaces the allocator, which the harness then cannot.
var ownAllocator = regexp.MustCompile(`\boperator\s+new\b|#\[global_allocator\]`)

// countingCpp has the compiler count the branches taken in the user's file, as it does for gcov.
// Without optimisation, no code from a header is inlined there.
func (b *build) countingCpp(ctx context.Context) (launcher, error) {
	flags := []string{"-O0", "--coverage", "-fprofile-filter-files=" + cppFile, "-DSOLVEBENCH_COUNTS"}
	if !ownAllocator.MatchString(b.source) {
		flags = append(flags, "-DSOLVEBENCH_COUNTS_BYTES")
	}
	launch, output, err := b.compileCpp(ctx, "counted", flags...)
	if err == nil && launch.command == nil {
		err = b.cppError(output)
	}
	return launch, err
}

// compileCpp returns a launcher without a command if the compiler refuses. It first tries our short
// list of headers, which halves the time, and then the library's own if it has one.
func (b *build) compileCpp(ctx context.Context, name string, flags ...string) (launch launcher, output string, err error) {
	const newest, oldest = "-std=gnu++2b", "-std=gnu++17"
	for _, attempt := range [][]string{{newest, "-I"}, {newest, "-idirafter"}, {oldest, "-idirafter"}} {
		if attempt[0] == oldest && !strings.Contains(output, newest) {
			break // the compiler knows the standard, so the fault is in the file
		}
		var ok bool
		output, ok, err = runTool(ctx, b.command([]string{"LC_ALL=C"}, b.tool, slices.Concat(flags, attempt, []string{
			"include", "-w", "-pthread", "-o", b.executable(name), cppCall,
			"-DSOLVEBENCH_ANSWER=" + b.result(), "-DSOLVEBENCH_INTEGERS=" + strconv.Itoa(numbersOf(b.game))})...))
		if ok {
			launch = b.launcher([]string{"UBSAN_OPTIONS=print_stacktrace=1:color=never",
				"ASAN_OPTIONS=handle_abort=1:handle_sigill=1:detect_leaks=0:detect_stack_use_after_return=0:color=never:" +
					"alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:quarantine_size_mb=16:malloc_context_size=0",
			}, b.executable(name))
			launch.diagnose, launch.counting = diagnoseCpp, b.countingCpp
		}
		if ok || err != nil {
			break
		}
	}
	return launch, output, err
}

var (
	cppErrorPlace = regexp.MustCompile(`(users_solution|judges_call)\.cpp:\d+`)
	cppNoise      = regexp.MustCompile(`(?m)^.*judges_call\.cpp.*\n( +\d* \|.*\n)*`)
	cppOwnError   = regexp.MustCompile(`users_solution\.cpp:[\d:]+ +((fatal )?error|required from)`)
	cppCallError  = regexp.MustCompile(`judges_call\.cpp:[\d:]+ error`)
	cppFrame      = regexp.MustCompile(regexp.QuoteMeta(cppFile) + `:(\d+)`)
	cppException  = regexp.MustCompile(`terminat(?:e called|ing due to) .*(?:\n +what\(\):.*)?|Assertion .*failed.*`)
	cppFailure    = regexp.MustCompile(`runtime error: .*|AddressSanitizer: (?:requested allocation size.*|allocator is out of memory.*|[\w-]+)`)
	cppNoMemory   = regexp.MustCompile(`bad_alloc|out of memory|requested allocation size`)
)

func (b *build) cppError(output string) error {
	output = strings.ReplaceAll(output, "./"+cppFile, cppFile)
	if cppCallError.MatchString(output) && !cppOwnError.MatchString(output) {
		return b.missingFunction()
	}
	return b.compileError(cppNoise.ReplaceAllString(output, ""), cppFile)
}

func diagnoseCpp(stderr string) *Fault {
	at := cppException.FindStringIndex(stderr)
	if at == nil {
		if at = cppFailure.FindStringIndex(stderr); at == nil {
			return nil
		}
	}
	report := stderr[strings.LastIndexByte(stderr[:at[0]], '\n')+1:]
	fault := &Fault{Message: strings.Join(strings.Fields(stderr[at[0]:at[1]]), " "), Line: firstLine(cppFrame, report)}
	if cppNoMemory.MatchString(fault.Message) {
		fault.Kind = OutOfMemory
	}
	return fault
}
