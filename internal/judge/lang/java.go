package lang

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

const (
	javaFile    = "UsersSolution.java"
	javaHarness = "solvebench/Harness.java"
	javaPair    = "javafx/util/Pair.java"
	// javaImports takes up the first line, so the user's line numbers are one less than Java's.
	javaImports = "import java.io.*; import java.math.*; import java.util.*; import java.util.concurrent.*; " +
		"import java.util.concurrent.atomic.*; import java.util.function.*; import java.util.regex.*; " +
		"import java.util.stream.*; import javafx.util.*;\n"
)

func javaSpelling() spelling {
	return spelling{form: "RESULT NAME(PARAMS) in class Solution", number: "int NAME", row: "int[] NAME",
		results: map[answerType]string{boolean: "boolean", integer: "int", word: "String"}}
}

func (b *build) java(ctx context.Context) (launcher, error) {
	if err := b.write(map[string]string{
		javaFile:    javaImports + withoutJavaPlacement(b.source),
		javaHarness: harness("Harness.java"),
		javaPair:    harness("Pair.java"),
	}); err != nil {
		return launcher{}, err
	}
	output, ok, err := runTool(ctx, b.command(nil, b.tool, "-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1",
		"-J-XX:-UsePerfData", "-encoding", "UTF-8", "-g", "-nowarn", "-proc:none", "-cp", ".", "-d", ".",
		javaFile, javaHarness, javaPair))
	if err != nil {
		return launcher{}, err
	}
	if !ok {
		return launcher{}, b.compileError(javaPlace.ReplaceAllStringFunc(output, func(place string) string {
			return fmt.Sprintf("%s:%d", javaFile, firstLine(javaPlace, place)-1)
		}), javaFile)
	}
	methods := findMethods(b.game, calledNames(codeOnly(b.source)))
	// One collector thread keeps CPU time close to that of the solution itself. The heap has the
	// whole limit, so that Java can name the line that exhausts it. Reserved pages would make
	// a stack overflow take gigabytes.
	launch := b.launcher(nil, javaBeside(b.tool), "-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:-OmitStackTraceInFastThrow",
		"-XX:+IgnoreUnrecognizedVMOptions", "-XX:StackReservedPages=0",
		fmt.Sprintf("-Xmx%dm", max(b.limits.Memory>>20, 16)), "-Djava.io.tmpdir="+b.scratch(), "-cp", ".", "solvebench.Harness",
		javaFile, strconv.Itoa(stackBytes), strings.Join(methods, ","), b.shape(), javaSpelling().signature(b.game))
	launch.overhead = 2 * stackBytes
	return launch, nil
}

// javaBeside prefers the compiler's own virtual machine, as an older one on the PATH could not
// load its classes.
func javaBeside(javac string) string {
	if resolved, err := filepath.EvalSymlinks(javac); err == nil {
		if java, err := exec.LookPath(filepath.Join(filepath.Dir(resolved), "java")); err == nil {
			return java
		}
	}
	return "java"
}

var (
	javaPlace     = regexp.MustCompile(regexp.QuoteMeta(javaFile) + `:(\d+)`)
	javaPlacement = regexp.MustCompile(`[{}]|\bpublic\b|\bpackage\s[^;{}]*;`)
)

// withoutJavaPlacement blanks what ties a class to a file's name and folder: the package, and
// "public" at the top level.
func withoutJavaPlacement(source string) string {
	code, depth := codeOnly(source), 0
	for _, at := range javaPlacement.FindAllStringIndex(code, -1) {
		found := code[at[0]:at[1]]
		if depth += strings.Count(found, "{") - strings.Count(found, "}"); depth == 0 && found != "}" {
			source = blankBetween(source, at[0], at[1])
		}
	}
	return source
}
