package subject

import (
	"cmp"
	"fmt"
	"go/types"
	"strings"

	"example.com/solvebench/internal/ladder/funcs/harness"
)

// The functions of the generated test file.
const (
	WorkerTest = "TestSolvebenchWorker"
	FuzzTarget = "FuzzSolvebench"
)

// glue is the generated test file, through which the harness reaches the functions. Its names are
// long so that they meet none of the user's.
const glue = `//go:build go1.21

package PACKAGE

IMPORTS
func solvebenchSuite() *solvebenchHarness.Suite { return &SUITE }

func ` + WorkerTest + `(*solvebenchTesting.T) { solvebenchSuite().Serve("PACKAGE") }

func ` + FuzzTarget + `(f *solvebenchTesting.F) { solvebenchSuite().Fuzz(f) }
`

// Generate writes the test file through which the harness reaches the functions.
func (p *Package) Generate(constants harness.Constants) error {
	g := generator{own: "solvebench", harness: "solvebenchHarness.", qualify: p.alias}
	for _, f := range p.Versions {
		g.addVersion(f.Name, f.expression, f.Signature)
	}
	suite := g.suite(p, constants)
	imports := fmt.Sprintf("import solvebenchHarness %q\nimport solvebenchTesting \"testing\"\n", p.harnessPath()) + p.importLines()
	text := strings.NewReplacer("PACKAGE", p.clause(), "IMPORTS", imports, "SUITE", suite).Replace(glue)
	return cmp.Or(p.write(glueFile, text+g.helpers), p.exposeTests())
}

// A generator writes the Go code of a harness.Suite, for the glue or for a written test.
type generator struct {
	own, harness string                   // the prefixes of the generated names, and of the harness's
	qualify      func(path string) string // imports a package, and returns its name

	versions string // as the items of a list
	helpers  string // the functions that those call
}

// addVersion adds the function that expression names.
func (g *generator) addVersion(name, expression string, signature *types.Signature) {
	helper := g.own + "VersionOf"
	if signature.Variadic() {
		helper += "Variadic"
	}
	if !strings.Contains(g.helpers, "func "+helper+"[") {
		g.helpers += g.versionHelper(helper, signature)
	}
	g.versions += fmt.Sprintf("%s(%q, %s),\n", helper, name, expression)
}

// suite returns the literal of the suite, with the generator and the comparison of p.
func (g *generator) suite(p *Package, c harness.Constants) string {
	text := fmt.Sprintf("%sSuite{\nVersions: []%[1]sVersion{\n%s},\n", g.harness, g.versions)
	if p.Gen != nil {
		args, gen := numbered("arg#", p.Gen.Signature.Results().Len()), p.unalias(p.Gen.expression, g.qualify)
		text += fmt.Sprintf("Draw: %sByGenerator(func(source *%[1]sStream, size int) []any {\n", g.harness)
		text += fmt.Sprintf("%s := %s(%s.New(source), size)\nreturn []any{%[1]s}\n}),\n", args, gen, g.qualify(p.randomPackage()))
	} else {
		text += fmt.Sprintf("Draw: %sByTypes(%[1]sConstants{\nInts: []int64{%s},\nFloats: []float64{%s},\nStrings: []string{%s},\n}),\n",
			g.harness, literals(c.Ints), literals(c.Floats), literals(c.Strings))
	}
	if p.Equal != nil {
		text += fmt.Sprintf("Judge: %sByEqual(%s),\n", g.harness, p.unalias(p.Equal.expression, g.qualify))
	}
	return text + "}"
}

// versionTemplate makes a harness.Version of any function of one shape. It is generic so that it need
// not name the function's types, which may be unexported. The compiler cannot drop a call through a
// variable, and the results are stored besides.
const versionTemplate = `
// NAME returns f with a loop that calls it without reflection, and keeps the results.
func NAME[TYPES any](name string, f func(PARAMS) (RESULTS)) VERSION {
	type call struct {
		FIELDS
	}
	loop := func(arguments [][]REFLECT.Value) func(int) {
		calls := make([]call, len(arguments))
		for i := range calls {
			for k, field := range []any{ADDRESSES} {
				REFLECT.ValueOf(field).Elem().Set(arguments[i][k])
			}
		}
		return func(times int) {
			for i := 0; times > 0; times-- {
				c := &calls[i]
				CALL
				if i++; i == len(calls) {
					i = 0
				}
			}
		}
	}
	return VERSION{Name: name, Func: f, Loop: loop}
}
`

// versionHelper fills in versionTemplate for a signature.
func (g *generator) versionHelper(name string, signature *types.Signature) string {
	ins, outs := signature.Params().Len(), signature.Results().Len()
	params, fields, args := numbered("A#", ins), numbered("a# A#", ins), numbered("c.a#", ins)
	if last := fmt.Sprint("A", ins); signature.Variadic() {
		params, fields = strings.TrimSuffix(params, last)+"..."+last, strings.TrimSuffix(fields, last)+"[]"+last
		args += "..."
	}
	call := "f(" + args + ")"
	if outs > 0 {
		call = numbered("c.r#", outs) + " = " + call
	}
	return strings.NewReplacer(
		"NAME", name, "VERSION", g.harness+"Version", "REFLECT", g.qualify("reflect"),
		"TYPES", strings.Trim(numbered("A#", ins)+", "+numbered("R#", outs), ", "), "PARAMS", params, "RESULTS", numbered("R#", outs),
		"FIELDS", strings.ReplaceAll(fields+", "+numbered("r# R#", outs), ", ", "\n"),
		"ADDRESSES", numbered("&calls[i].a#", ins), "CALL", call,
	).Replace(versionTemplate)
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
