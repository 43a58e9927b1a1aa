package lang

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/solvebench/impl"
)

const rustFile = "users_solution.rs"

func rustSpelling() spelling {
	return spelling{form: "pub fn NAME(PARAMS) -> RESULT in impl Solution", number: "NAME: i32", row: "NAME: Vec<i32>", snakeCase: true,
		results: map[answerType]string{boolean: "bool", integer: "i32", word: "String"}, zeros: map[answerType]string{word: "String::new()"},
		wide: "i64", comment: "//", starter: "impl Solution {\n    pub fn NAME(PARAMS) -> RESULT {\n        ZERO\n    }\n}"}
}

// rustGlue follows the user's code, so that it may call a private function. The user's own names
// hide those of the import, so a file may declare struct Solution or leave that to us.
const rustGlue = `use crate::offered::*;
pub type SolvebenchAnswer = %s;
pub fn solvebench_call(solvebench_row: Vec<i32>, solvebench_numbers: &[i32]) -> SolvebenchAnswer { %s(%s).into() }
`

// rust checks with a build in which an overflow is a panic with a line, and not an answer that
// happens to be right. The build that is timed lets arithmetic wrap, as LeetCode's does.
func (b *build) rust(ctx context.Context) (launcher, error) {
	code := codeOnly(b.source)
	methods := findMethods(b.game, calledNames(code))
	if methods == nil {
		return launcher{}, b.missingFunction()
	}
	call := strings.Join(append(b.chooseOwner(ownersIn(b.game, code)).path, methods[0]), "::")
	if err := b.write(map[string]string{"main.rs": harness("harness.rs"),
		rustFile: b.source + fmt.Sprintf(rustGlue, b.result(), call, b.arguments("solvebench_row", "solvebench_numbers")),
	}); err != nil {
		return launcher{}, err
	}
	launch, err := b.compileRust(ctx, "checked", "-O", "-Coverflow-checks")
	launch.unchecked = func(ctx context.Context) (launcher, error) { return b.compileRust(ctx, "plain", "-O") }
	return launch, err
}

func (b *build) countingRust(ctx context.Context) (launcher, error) {
	flags := []string{"-Copt-level=1", "-Cinstrument-coverage", "--cfg", "counts"}
	if !ownAllocator.MatchString(b.source) {
		flags = append(flags, "--cfg", "counts_bytes")
	}
	return b.compileRust(ctx, "counted", flags...)
}

var rustTraitImpl = regexp.MustCompile(`\bimpl\s+((?:\w+::)*(\w+)\s+for)\s`)

// withoutCrateTraits detaches the method from a trait that another file of its crate declares.
// The trait's impl is blanked if the file defines the method elsewhere, and is otherwise made inherent.
func withoutCrateTraits(game impl.Game, source string) string {
	code := rustSyntax.mask(source)
	for _, p := range rustSyntax.outline(code, 0, len(code)) {
		at := rustTraitImpl.FindStringSubmatchIndex(p.code)
		if at == nil || ownersIn(game, p.code) == nil || strings.Contains(code, "trait "+p.code[at[4]:at[5]]) {
			continue
		}
		if rest := blankBetween(source, p.from, p.to); ownersIn(game, codeOnly(rest)) != nil {
			source = rest
		} else {
			source = blankBetween(source, p.from+at[2], p.from+at[3])
		}
	}
	return source
}

var (
	rustErrorPlace = regexp.MustCompile(regexp.QuoteMeta(rustFile) + `:(\d+):\d+: error`)
	rustFailure    = regexp.MustCompile(`has overflowed its stack|memory allocation of \d+ bytes failed`)
)

// compileRust moves on to the newer edition only where the compiler asks for it, since that edition
// refuses some older code.
func (b *build) compileRust(ctx context.Context, name string, flags ...string) (launcher, error) {
	compile := func(edition string) (string, bool, error) {
		return runTool(ctx, b.command(nil, b.tool, slices.Concat(flags, []string{"--edition", edition,
			"--cap-lints=allow", "--error-format=short", "-o", b.executable(name), "main.rs"})...))
	}
	output, ok, err := compile("2021")
	if err == nil && !ok && strings.Contains(output, "2024") {
		output, ok, err = compile("2024")
	}
	switch {
	case err != nil:
		return launcher{}, err
	case !ok && firstLine(rustErrorPlace, output) > strings.Count(b.source, "\n") && !strings.Contains(output, "unclosed delimiter"):
		return launcher{}, b.missingFunction()
	case !ok:
		return launcher{}, b.compileError(output, rustFile)
	}
	launch := b.launcher([]string{"LLVM_PROFILE_FILE=counts.profraw"}, b.executable(name), strconv.Itoa(stackBytes), strconv.Itoa(numbersOf(b.game)))
	launch.diagnose, launch.counting = diagnoseRust, b.countingRust
	return launch, nil
}

// diagnoseRust reads the two ends that are no panic. The harness reports a panic itself.
func diagnoseRust(stderr string) *Fault {
	switch found := rustFailure.FindString(stderr); {
	case found == "":
		return nil
	case strings.HasPrefix(found, "memory"):
		return &Fault{Kind: OutOfMemory, Message: found}
	}
	return &Fault{Message: "stack overflow"}
}
