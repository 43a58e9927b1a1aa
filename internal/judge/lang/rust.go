package lang

import (
	"context"
	"fmt"
	"os/exec"
	"strconv"
	"strings"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/lazy"
)

const rustFile = "users_solution.rs"

func rust() *Language {
	// modifiers passes over the attributes and the visibility of an item.
	const modifiers = `(?:#!?\[[^\]]*\]\s*)*(?:pub(?:\([^)]*\))?\s+)?`
	return &Language{
		Name: "Rust", ids: []string{"rust", "rs"}, extensions: []string{".rs"},
		tools: []string{"rustc"}, install: "Rust", variables: "RUSTUP_HOME RUSTUP_TOOLCHAIN CARGO_HOME",
		signature: signature{
			usage: "pub fn NAME(PARAMS) -> RESULT in impl Solution", number: "NAME: i32", row: "NAME: Vec<i32>",
			results: byAnswer{boolean: "bool", integer: "i32", word: "String"}, wide: "i64",
			zeros: byAnswer{word: "String::new()"}, snakeCase: true, comment: "//",
			starter: "impl Solution {\n    pub fn NAME(PARAMS) -> RESULT {\n        ZERO\n    }\n}",
		},
		syntax: syntax{
			commentOrLiteral: cCommentOrLiteral,
			ends:             endsAtSemicolon,
			forms: []form{
				newForm(statement, modifiers+`use\s+(?:::)?(?:std|core)\b`), // a trait is used without its name
				newForm(imported, modifiers+`use\s+(?:crate|super)\b`),      // of these, the harness has only Solution
				newForm(imported, modifiers+`(?:use\s[^{]*::(?P<names>[^;]*)|(?:mod|extern\s+crate)\s+(?P<names>\w+));`),
				newForm(declaration, modifiers+`(?P<heading>(?:fn|struct|enum|impl)\s+(?P<names>\w+))\s*[<({;]`),
			},
		},
		detach: withoutCrateTraits,
		file:   rustFile, compile: (*build).compileRust, modes: []mode{checked, counted},
		ownError: lazy.Regexp(rustFile + `:[\d:]+ error`),
		// The harness reports a panic itself.
		crashes: []pattern{
			lazy.Regexp(`fatal runtime error: (stack overflow)`),
			lazy.Regexp(`has overflowed its stack|memory allocation of \d+ bytes failed`),
		},
		otherFiles: otherFiles{
			unknown: lazy.Regexp("(?:cannot find|could not find|use of un|unresolved import|file not found for module)[^`\n]*`([\\w:]+)`"),
			imports: lazy.Regexp(`\buse\s+(?:crate|super)\b[^;*]*(\*)?[^;]*;|\bmod\s+\w+;|\b(?:crate|super)(?:::\w+)+`),
		},
	}
}

const (
	// rustEpilogue follows the user's code, so that the call may reach a private function. The user's
	// own names hide those of the import, so a file may declare struct Solution or leave it out.
	rustEpilogue = `use crate::offered::*; include!("` + callFile + `.rs");`
	rustCall     = `pub type SolvebenchAnswer = %s;
pub fn solvebench_call(solvebench_row: Vec<i32>, solvebench_numbers: &[i32]) -> SolvebenchAnswer { %s(%s).into() }
`
)

// compileRust makes an overflow a panic in the checked build. The timed build lets arithmetic wrap,
// as LeetCode's does. It counts steps with the compiler's coverage counters.
func (b *build) compileRust(ctx context.Context) (*exec.Cmd, error) {
	methods := findMethods(b.game, calledNames(b.code()))
	if methods == nil {
		return nil, b.missingMethod()
	}
	call := strings.Join(append(b.chooseOwner(ownersIn(b.game, b.code())).path, methods[0]), "::")
	b.write("main.rs", harness("harness.rs"))
	b.write(rustFile, b.source+rustEpilogue)
	b.write(callFile+".rs", fmt.Sprintf(rustCall, b.resultType(), call, b.arguments("solvebench_row", "solvebench_numbers")))
	flags := map[mode][]string{
		checked: {"-O", "-Coverflow-checks"},
		timed:   {"-O"},
		counted: {"-Copt-level=1", "-Cinstrument-coverage", "--cfg=counts"},
	}[b.mode]
	if b.mode == counted && !strings.Contains(b.source, "#[global_allocator]") {
		flags = append(flags, "--cfg=counts_bytes")
	}
	flags = append(flags, "--cap-lints=allow", "--error-format=short", "-o", b.executable(), "main.rs")
	// The newer edition refuses some older code, so it is used only where the compiler asks for it.
	err := b.run(ctx, nil, b.tool, append(flags, "--edition=2021")...)
	if isToolError(err) && strings.Contains(err.Error(), "2024") {
		err = b.run(ctx, nil, b.tool, append(flags, "--edition=2024")...)
	}
	settings := []string{"LLVM_PROFILE_FILE=counts.profraw"}
	return b.command(settings, b.executable(), strconv.Itoa(stackBytes), strconv.Itoa(numbersOf(b.game))), err
}

var rustTraitImpl = lazy.Regexp(`\bimpl\s+((?:\w+::)*(\w+)\s+for)\s`)

// withoutCrateTraits detaches the method from a trait that another file of its crate declares.
// The trait's impl is blanked if the file defines the method elsewhere, and is otherwise made inherent.
func withoutCrateTraits(grammar syntax, game impl.Game, source string) string {
	code := grammar.mask(source)
	for _, p := range grammar.parts(source) {
		at := rustTraitImpl().FindStringSubmatchIndex(p.code)
		if at == nil || ownersIn(game, p.code) == nil || strings.Contains(code, "trait "+p.code[at[4]:at[5]]) {
			continue
		}
		if rest := blankBetween(source, p.from, p.to); ownersIn(game, grammar.mask(rest)) != nil {
			source = rest
		} else {
			source = blankBetween(source, p.from+at[2], p.from+at[3])
		}
	}
	return source
}
