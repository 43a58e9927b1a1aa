package subject

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"example.com/solvebench/internal/ladder/funcs/harness"
)

// The functions of the generated test file.
const (
	WorkerTest = "TestSolvebenchWorker"
	FuzzTarget = "FuzzSolvebench"
)

// glue is the generated test file. Its names are long so that they meet none of the user's.
const glue = `//go:build go1.21

package PACKAGE

import (
	solvebenchReflect "reflect"
	solvebenchTesting "testing"
IMPORTS)

func solvebenchWorker() *solvebenchHarness.Worker {
	return &solvebenchHarness.Worker{Suite: solvebenchHarness.Suite{
FIELDS}, Package: "PACKAGE", Loops: []solvebenchHarness.Loop{LOOPS}}
}

func ` + WorkerTest + `(*solvebenchTesting.T) { solvebenchWorker().Serve() }

func ` + FuzzTarget + `(f *solvebenchTesting.F) {
	seeds, check, err := solvebenchWorker().FuzzTarget()
	if err != nil {
		f.Fatal(err)
	}
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *solvebenchTesting.T, tape []byte) {
		if check(tape) != "" {
			t.Fail()
		}
	})
}
`

// Generate writes the test file through which the harness reaches the functions.
func (p *Package) Generate(constants harness.Constants) error {
	var funcs, loops []string
	var loopFuncs string
	for i, f := range p.Versions {
		name := fmt.Sprint("solvebenchLoop", i)
		funcs, loops = append(funcs, f.expression), append(loops, name+"("+f.expression+")")
		loopFuncs += loopFunc(name, f, "solvebenchReflect")
	}
	fields := p.suiteFields(funcs, constants, "solvebenchHarness.", p.alias)
	imports := fmt.Sprintf("\tsolvebenchHarness %q\n", p.harnessPath())
	for _, path := range p.imports {
		imports += fmt.Sprintf("\t%s %q\n", p.alias(path), path)
	}
	fill := strings.NewReplacer("PACKAGE", p.clause(), "IMPORTS", imports, "FIELDS", fields, "LOOPS", strings.Join(loops, ", "))
	if err := p.write(glueFile, fill.Replace(glue)+loopFuncs); err != nil {
		return err
	}
	return p.exposeTests()
}

// suiteFields returns the fields of a harness.Suite. The harness's names start with prefix.
func (p *Package) suiteFields(funcs []string, c harness.Constants, prefix string, qualify func(path string) string) string {
	text := fmt.Sprintf("Funcs: []any{%s},\n", strings.Join(funcs, ", "))
	if p.Gen != nil {
		args := numbered("arg#", p.Gen.Signature.Results().Len())
		text += fmt.Sprintf("Generate: func(source *%sStream, size int) []any {\n%s := %s(%s.New(source), size)\nreturn []any{%[2]s}\n},\n",
			prefix, args, p.unalias(p.Gen.expression, qualify), qualify(p.randomPackage()))
	}
	if p.Equal != nil {
		text += fmt.Sprintf("Equal: %s,\n", p.unalias(p.Equal.expression, qualify))
	}
	if p.Gen == nil {
		text += fmt.Sprintf("Constants: %sConstants{\nInts: []int64{%s},\nFloats: []float64{%s},\nStrings: []string{%s},\n},\n",
			prefix, literals(c.Ints), literals(c.Floats), literals(c.Strings))
	}
	return text
}

// literals returns the items of a list as Go writes them, in lines of a readable length.
func literals[T any](list []T) string {
	var lines []string
	for _, item := range list {
		text := fmt.Sprintf("%#v, ", item)
		if last := len(lines) - 1; last >= 0 && len(lines[last]+text) < 90 {
			lines[last] += text
		} else {
			lines = append(lines, text)
		}
	}
	if len(lines) > 1 {
		return "\n" + strings.Join(lines, "\n") + "\n"
	}
	return strings.Join(lines, "")
}

// numbered returns n copies of pattern as a list, each with its number in place of #.
func numbered(pattern string, n int) string {
	var items []string
	for i := range n {
		items = append(items, strings.ReplaceAll(pattern, "#", fmt.Sprint(i+1)))
	}
	return strings.Join(items, ", ")
}

// loopFunc returns a function that makes a harness.Loop of f. It is generic so that it need not
// name f's types, which may be unexported. The compiler cannot drop a call through a variable, and
// the results are stored besides.
func loopFunc(name string, f *Function, reflect string) string {
	ins, outs := f.Signature.Params().Len(), f.Signature.Results().Len()
	params, args := numbered("A#", ins), numbered("c.a#", ins)
	fields := strings.ReplaceAll(numbered("a# A#", ins), ", ", "\n")
	if f.Signature.Variadic() {
		last := fmt.Sprint("A", ins)
		params, args = strings.TrimSuffix(params, last)+"..."+last, args+"..."
		fields = strings.TrimSuffix(fields, last) + "[]" + last
	}
	assign := ""
	if outs > 0 {
		assign = numbered("c.r#", outs) + " = "
	}
	typeParams := strings.Trim(numbered("A#", ins)+", "+numbered("R#", outs), ", ")
	return fmt.Sprintf(`
// %[1]s returns a loop that calls f with each set of arguments in turn, and keeps the results.
func %[1]s[%[2]s any](f func(%[3]s) (%[4]s)) func([][]%[5]s.Value) func(int) {
	type call struct {
		%[6]s
		%[7]s
	}
	return func(arguments [][]%[5]s.Value) func(int) {
		calls := make([]call, len(arguments))
		for i := range calls {
			c := &calls[i]
			for k, field := range []any{%[8]s} {
				%[5]s.ValueOf(field).Elem().Set(arguments[i][k])
			}
		}
		return func(times int) {
			for i := 0; times > 0; times-- {
				c := &calls[i]
				%[9]sf(%[10]s)
				if i++; i == len(calls) {
					i = 0
				}
			}
		}
	}
}
`, name, typeParams, params, numbered("R#", outs), reflect, fields,
		strings.ReplaceAll(numbered("r# R#", outs), ", ", "\n"), numbered("&c.a#", ins), assign, args)
}

// exposed returns the name under which a test file is an ordinary file of its package.
func exposed(name string) string { return strings.TrimSuffix(name, "_test.go") + "_test_exposed.go" }

// exposesTests reports whether a version has code in the package's own test files.
func (p *Package) exposesTests() bool {
	return slices.ContainsFunc(p.Versions, func(f *Function) bool {
		return slices.ContainsFunc(f.reach, func(d *declaration) bool {
			return d.inTest() && d.pkg.PkgPath == p.ImportPath
		})
	})
}

// exposeTests makes ordinary files of the package's test files if a version lies in one, since Go
// measures no coverage in test files.
func (p *Package) exposeTests() error {
	if !p.exposesTests() {
		return nil
	}
	for _, name := range p.TestGoFiles {
		source, err := os.ReadFile(filepath.Join(p.Dir, name))
		if err != nil {
			return err
		}
		if err := cmp.Or(p.write(exposed(name), string(source)), os.Remove(filepath.Join(p.Dir, name))); err != nil {
			return err
		}
	}
	if !p.declared.internal["TestMain"] {
		return nil
	}
	return p.write("solvebench_main_test.go", fmt.Sprintf(
		"package %s_test\nimport (solvebenchTesting \"testing\"; solvebenchOwn %q)\n"+
			"func TestMain(m *solvebenchTesting.M) { solvebenchOwn.TestMain(m) }\n", p.Name, p.ImportPath))
}

// measured reports whether the checking binary counts the blocks of a declaration. The standard
// library is left out, since the harness runs it too.
func (p *Package) measured(d *declaration) bool {
	return d.isFunc() && !p.standard[d.pkg.PkgPath] && !(d.pkg == p.root && p.external)
}

// BuildPlain writes a test binary as `go test` builds it, for timing.
func (p *Package) BuildPlain(ctx context.Context, path string) error { return p.build(ctx, path) }

// BuildChecking writes a test binary that records which blocks of the versions run, both for a
// coverage profile and for the fuzzer. The harness is not instrumented, so it does not distract
// the fuzzer.
func (p *Package) BuildChecking(ctx context.Context, path string) error {
	paths := []string{p.ImportPath}
	dirs := []string{p.Dir}
	for _, f := range p.Versions {
		for _, d := range f.reach {
			if p.measured(d) && !slices.Contains(paths, d.pkg.PkgPath) {
				paths, dirs = append(paths, d.pkg.PkgPath), append(dirs, filepath.Dir(d.path))
			}
		}
	}
	for _, dir := range dirs {
		if err := p.dropByteOrderMarks(dir); err != nil {
			return err
		}
	}
	flags := []string{"-cover", "-coverpkg=" + strings.Join(paths, ",")}
	if runtime.GOARCH == "amd64" || runtime.GOARCH == "arm64" {
		for _, path := range paths {
			flags = append(flags, "-gcflags="+path+"=-d=libfuzzer") // what `go test -fuzz` gives every package
		}
	}
	return p.build(ctx, path, append(flags, "-ldflags=-s -w")...)
}

// dropByteOrderMarks mends the Go files in a folder of the copy, since Go's cover tool fails on one
// that starts with that mark.
func (p *Package) dropByteOrderMarks(dir string) error {
	if !p.Side.Holds(dir) {
		return nil
	}
	names, _ := fs.Glob(os.DirFS(dir), "*.go")
	for _, name := range names {
		source, _ := os.ReadFile(filepath.Join(dir, name))
		if text, marked := strings.CutPrefix(string(source), "\ufeff"); marked {
			if err := replaceFile(filepath.Join(dir, name), text); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *Package) build(ctx context.Context, path string, flags ...string) error {
	_, err := p.Tree.Go(ctx, slices.Concat([]string{"test", "-c", "-vet=off", "-o", path}, flags, []string{p.ImportPath})...)
	if err != nil && ctx.Err() == nil {
		return fmt.Errorf("cannot build package %s:\n%s", p.ImportPath,
			strings.ReplaceAll(err.Error(), "_test_exposed.go", "_test.go"))
	}
	return err
}
