package lang

import (
	"cmp"
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/solvebench/impl"
)

const (
	javaFile         = "UsersSolution.java"
	javaHarness      = "solvebench/Harness.java"
	javaInstrumenter = "Instrumenter.java"
	javaPair         = "javafx/util/Pair.java"
	// javaImports takes up the first line, so the user's line numbers are one less than Java's.
	javaImports = "import java.io.*; import java.math.*; import java.util.*; import java.util.concurrent.*; " +
		"import java.util.concurrent.atomic.*; import java.util.function.*; import java.util.regex.*; " +
		"import java.util.stream.*; import javafx.util.*;\n"
)

func javaSpelling() spelling {
	return spelling{form: "RESULT NAME(PARAMS) in class Solution", number: "int NAME", row: "int[] NAME",
		results: map[answerType]string{boolean: "boolean", integer: "int", word: "String"}, wide: "long", comment: "//",
		starter: "class Solution {\n    public RESULT NAME(PARAMS) {\n        return ZERO;\n    }\n}"}
}

func (b *build) java(ctx context.Context) (launcher, error) {
	if err := b.write(map[string]string{
		javaFile:    javaImports + withoutJavaPlacement(withoutJavaLibraries(b.source)),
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
	code := codeOnly(b.source)
	class := cmp.Or(strings.Join(b.chooseOwner(ownersIn(b.game, code)).path, "$"), usualClass)
	arguments := []string{"solvebench.Harness", javaFile, strconv.Itoa(stackBytes), class,
		strings.Join(findMethods(b.game, calledNames(code)), ","), b.shape()}
	launch := b.javaLauncher(append([]string{"-cp", "."}, arguments...))
	launch.counting = func(ctx context.Context) (launcher, error) {
		err := b.write(map[string]string{javaInstrumenter: harness(javaInstrumenter)})
		if err == nil {
			err = b.runCompiler(ctx, b.command(nil, javaBeside(b.tool), "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1",
				"-XX:-UsePerfData", javaInstrumenter, javaFile, "counted"), javaFile)
		}
		return b.javaLauncher(append([]string{"-Dsolvebench.count=true", "-cp", "counted" + string(filepath.ListSeparator) + "."}, arguments...)), err
	}
	return launch, nil
}

func (b *build) javaLauncher(arguments []string) launcher {
	// One collector thread keeps CPU time close to that of the solution itself. The heap has the
	// whole limit, so that Java can name the line that exhausts it. Reserved pages would make
	// a stack overflow take gigabytes.
	launch := b.launcher(nil, javaBeside(b.tool), append([]string{"-XX:+UseSerialGC", "-XX:-UsePerfData",
		"-XX:-OmitStackTraceInFastThrow", "-XX:+IgnoreUnrecognizedVMOptions", "-XX:StackReservedPages=0",
		fmt.Sprintf("-Xmx%dm", b.limits.Memory>>20), "-Djava.io.tmpdir=" + b.scratch()}, arguments...)...)
	launch.overhead = 2 * stackBytes
	return launch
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
	javaImport    = regexp.MustCompile(`\bimport\s+(?:static\s+)?(\w+)\.[\w.*\s]+;`)

	javaAnnotation = regexp.MustCompile(`@[A-Z][\w.]*(?:\s*\((?:[^()]|\([^()]*\))*\))?`)
	javaSupertype  = regexp.MustCompile(`\bclass\s+\w+\s+((?:extends|implements)\s+([\w.]+))\s*\{`)
	javaType       = regexp.MustCompile(`\b(?:class|interface)\s+(\w+)`)
)

// withoutJavaLibraries blanks the imports from outside the JDK, which an editor often leaves unused.
func withoutJavaLibraries(source string) string {
	for _, at := range javaImport.FindAllStringSubmatchIndex(codeOnly(source), -1) {
		if root := source[at[2]:at[3]]; !strings.HasPrefix(root, "java") && root != "jdk" && root != "sun" {
			source = blankBetween(source, at[0], at[1])
		}
	}
	return source
}

// withoutJavaProject blanks what ties a solution to the rest of its project: the annotations, and a
// supertype from another file. The JDK's own supertypes take type arguments, but for a few.
func withoutJavaProject(_ impl.Game, source string) string {
	code := codeOnly(source)
	for _, at := range javaAnnotation.FindAllStringIndex(code, -1) {
		source = blankBetween(source, at[0], at[1])
	}
	known := strings.Fields("Thread Runnable Comparable Comparator Cloneable Serializable Exception RuntimeException")
	known = append(known, capturedNames(javaType, code)...)
	for _, at := range javaSupertype.FindAllStringSubmatchIndex(code, -1) {
		if !slices.Contains(known, code[at[4]:at[5]]) {
			source = blankBetween(source, at[2], at[3])
		}
	}
	return source
}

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
