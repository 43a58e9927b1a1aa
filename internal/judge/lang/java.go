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
	"example.com/solvebench/internal/base/lazy"
)

const (
	javaFile = "UsersSolution.java"
	// javaImports goes before the user's first line, with no line break, so that lines keep their numbers.
	javaImports = "import java.io.*; import java.math.*; import java.util.*; import java.util.concurrent.*; " +
		"import java.util.concurrent.atomic.*; import java.util.function.*; import java.util.regex.*; " +
		"import java.util.stream.*; import javafx.util.*; "
)

func java() *Language {
	// modifiers passes over the keywords that start a declaration. Annotations have been blanked.
	const modifiers = `(?:(?:public|protected|private|static|final|abstract)\s+)*`
	return &Language{
		Name: "Java", ids: []string{"java"}, extensions: []string{".java"},
		tools: []string{"javac"}, install: "a JDK", variables: "JAVA_HOME JENV_ROOT JENV_VERSION CLASSPATH",
		signature: signature{
			usage: "RESULT NAME(PARAMS) in class Solution", number: "int NAME", row: "int[] NAME",
			results: byAnswer{boolean: "boolean", integer: "int", word: "String"}, wide: "long", comment: "//",
			starter: "class Solution {\n    public RESULT NAME(PARAMS) {\n        return ZERO;\n    }\n}",
		},
		syntax: syntax{
			commentOrLiteral: cCommentOrLiteral,
			ends:             endsAtSemicolon,
			forms: []form{
				newForm(declaration, modifiers+`(?P<heading>(?:class|interface|enum|record)\s+(?P<names>\w+))`),
				newForm(declaration, modifiers+`(?:private|static)\s[^=({]*?(?P<names>\w+)\s*\(`), // these override nothing
				newForm(callback, modifiers+`[^=({]*?(?P<names>\w+)\s*\(`),
				newForm(statement, `[^=({]*?(?P<names>\w+)[\s\[\]]*=`),
			},
			scope:  lazy.Regexp(`^` + modifiers + `class\s[^{]*\{`),
			driver: lazy.Regexp(`\bassert[A-Z]\w*\(`),
		},
		detach: withoutJavaProject,
		file:   javaFile, compile: (*build).compileJava, modes: []mode{counted}, overhead: 2 * stackBytes,
		// An error on the first line would show the imports, and push its caret as far to the right.
		noise: lazy.Regexp(fmt.Sprintf(`(?m)^(%s| {%d})`, regexp.QuoteMeta(javaImports), len(javaImports))),
		otherFiles: otherFiles{
			unknown:   lazy.Regexp(`symbol: +\w+ (\w+)|package (\w+)\S* does not exist`),
			imports:   lazy.Regexp(`\bimport\s[\w.\s]+(\*)?;`),
			isLibrary: javaJDKImport,
			find:      (*build).findInPackage,
		},
	}
}

// compileJava counts steps with a copy of the source that Instrumenter.java has added counters to.
func (b *build) compileJava(ctx context.Context) (*exec.Cmd, error) {
	const harnessFile, pairFile, instrumenter = "solvebench/Harness.java", "javafx/util/Pair.java", "Instrumenter.java"
	var err error
	machine, classPath := javaBeside(b.tool), "."
	if b.mode == counted {
		classPath = "counted" + string(filepath.ListSeparator) + "."
		b.write(instrumenter, harness(instrumenter))
		err = b.run(ctx, nil, machine, "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", instrumenter, javaFile, "counted")
	} else {
		b.write(javaFile, javaImports+b.standaloneJava())
		b.write(harnessFile, harness("Harness.java"))
		b.write(pairFile, harness("Pair.java"))
		err = b.run(ctx, nil, b.tool, "-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData",
			"-encoding", "UTF-8", "-g", "-nowarn", "-proc:none", "-cp", ".", "-d", ".", javaFile, harnessFile, pairFile)
	}
	class := cmp.Or(strings.Join(b.chooseOwner(ownersIn(b.game, b.code())).path, "$"), usualClass)
	methods := strings.Join(findMethods(b.game, calledNames(b.code())), ",")
	// One collector thread keeps CPU time close to that of the solution itself. The heap has the
	// whole limit, so that Java can name the line that exhausts it. Reserved pages would make
	// a stack overflow take gigabytes.
	return b.command(nil, machine, "-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:-OmitStackTraceInFastThrow",
		"-XX:+IgnoreUnrecognizedVMOptions", "-XX:StackReservedPages=0", fmt.Sprintf("-Xmx%dm", b.limits.Memory>>20),
		"-Djava.io.tmpdir="+b.scratch(), fmt.Sprint("-Dsolvebench.count=", b.mode == counted), "-cp", classPath,
		"solvebench.Harness", javaFile, strconv.Itoa(stackBytes), class, methods, b.shape()), err
}

// javaBeside returns the compiler's own virtual machine, as an older one on the PATH could not load
// its classes.
func javaBeside(javac string) string {
	if resolved, err := filepath.EvalSymlinks(javac); err == nil {
		if java, err := exec.LookPath(filepath.Join(filepath.Dir(resolved), "java")); err == nil {
			return java
		}
	}
	return "java"
}

var (
	javaTopLevel   = lazy.Regexp(`[{}]|\bpublic\b|\bpackage\s[^;{}]*;|\bimport\s[\w.*\s]+;`)
	javaJDKImport  = lazy.Regexp(`^import\s+(?:static\s+)?(?:java\w*|jdk|sun)\.`)
	javaAnnotation = lazy.Regexp(`@[A-Z][\w.]*(?:\s*\((?:[^()]|\([^()]*\))*\))?`)
	javaSupertype  = lazy.Regexp(`\bclass\s+\w+\s+((?:extends|implements)\s+([\w.]+))\s*\{`)
	javaType       = lazy.Regexp(`\b(?:class|interface)\s+(\w+)`)
)

// standaloneJava returns the source without the package and a top-level "public", which tie a class
// to a file's folder and name, and without imports from outside the JDK, which are often unused.
func (b *build) standaloneJava() string {
	source, code, depth := b.source, b.code(), 0
	for _, at := range javaTopLevel().FindAllStringIndex(code, -1) {
		found := code[at[0]:at[1]]
		depth += strings.Count(found, "{") - strings.Count(found, "}")
		if depth == 0 && found != "}" && !javaJDKImport().MatchString(found) {
			source = blankBetween(source, at[0], at[1])
		}
	}
	return source
}

// withoutJavaProject blanks the annotations, and any supertype from another file. Those of the JDK's
// supertypes that are not listed here take type arguments, and so do not match.
func withoutJavaProject(grammar syntax, _ impl.Game, source string) string {
	code := grammar.mask(source)
	for _, at := range javaAnnotation().FindAllStringIndex(code, -1) {
		source = blankBetween(source, at[0], at[1])
	}
	known := strings.Fields("Thread Runnable Comparable Comparator Cloneable Serializable Exception RuntimeException")
	known = append(known, capturedNames(javaType(), code)...)
	for _, at := range javaSupertype().FindAllStringSubmatchIndex(code, -1) {
		if !slices.Contains(known, code[at[4]:at[5]]) {
			source = blankBetween(source, at[2], at[3])
		}
	}
	return source
}
