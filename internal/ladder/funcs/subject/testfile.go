package subject

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/format"
	"go/types"
	"go/version"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"example.com/solvebench/internal/ladder/funcs/harness"
)

// testFileHeading starts the first comment of a written test.
const testFileHeading = "Written by solvebench ladder --write-test."

// testFunctions is the part of a written test that people read. Names that start with "pre" get
// the file's own prefix, and those with "Pre" the same in upper case.
const testFunctions = `
// preVersions are versions of one function, the most trusted first.
var preVersions = SUITE

// preLargest is the largest size at which each version is quick enough for a test.
var preLargest = LARGEST

// preBits is how many bits an integer may take.
const preBits = BITS

// preAgree fails the test if the versions that are quick enough differ on an input.
func preAgree(t *testing.T, in preInput) {
	t.Helper()
	var versions []int
	for version, largest := range preLargest {
		if in.Size <= largest {
			versions = append(versions, version)
		}
	}
	if len(versions) < 2 {
		return
	}
	if difference := preVersions.Check(in, versions); difference != "" {
		t.Fatal(difference)
	}
}

// TestPre checks that the versions agree on the smallest inputs, and on random ones of rising size.
func TestPre(t *testing.T) {
	KNOWNfor number := uint64(0); number < 2000; number++ {
		preAgree(t, preInput{Mode: preSmallest, Seed: number, Size: 3, Bits: preBits})
	}
	for _, size := range []int{SIZES} {
		for draw := 0; draw < 2+4000/(size+8); draw++ {
			preAgree(t, preInput{Seed: uint64(size)<<32 | uint64(draw), Size: size, Bits: preBits})
		}
	}
}

// FuzzPre checks that the versions agree on the inputs that the fuzzer finds.
func FuzzPre(f *testing.F) {
	for _, text := range []string{SEEDS} {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, tape []byte) {
		preAgree(t, preInput{Mode: preFuzzed, Tape: tape, Size: FUZZSIZE, Bits: preBits})
	})
}

// BenchmarkPre times the versions at rising sizes. To compare them, save its output with
// -count 10, and give the file to solvebench ladder --from.
func BenchmarkPre(b *testing.B) {
	for _, in := range []preInput{
		TIMED} {
		for i, version := range preVersions.Versions {
			if in.Size > preLargest[i] {
				continue
			}
			b.Run(fmt.Sprintf("impl=%s/n=%d", version.Name, in.Size), func(b *testing.B) {
				b.StopTimer()
				b.ReportAllocs()
				repeat, _ := preVersions.Repeater(i, []preInput{in})
				repeat(b.N, func(calls func()) {
					b.StartTimer()
					calls()
					b.StopTimer()
				})
			})
		}
	}
}
`

// A TestPlan says what a written test runs.
type TestPlan struct {
	Names     []string // of the versions, as benchmarks name them
	Constants harness.Constants
	Sizes     []int // to draw
	Largest   []int // size for each version
	Bits      int
	FuzzSize  int
	Known     []harness.Input // on which the versions were seen to differ
	Timed     []harness.Input
}

// isWritten reports whether a test file is one that [Package.TestFile] wrote.
func isWritten(source []byte) bool {
	return bytes.Contains(source[:min(len(source), 200)], []byte(testFileHeading))
}

// CheckTestFile returns an error if path cannot be a written test, or holds another file.
func CheckTestFile(path string) error {
	if !strings.HasSuffix(path, "_test.go") {
		return fmt.Errorf("--write-test: the name %s must end in _test.go", path)
	}
	text, err := os.ReadFile(path)
	if err == nil && len(text) > 0 && !isWritten(text) {
		return fmt.Errorf("--write-test: %s exists, and solvebench did not write it; choose another name", path)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// TestFile returns a test file of the given name that needs only the standard library. If base is
// not nil, the file holds a copy of base's version as the trusted one.
func (p *Package) TestFile(name string, base *Package, plan TestPlan) ([]byte, error) {
	prefix := p.freePrefix(name)
	c := newCopier(func(name string) bool { return p.root.Types.Scope().Lookup(name) != nil })
	g, names := generator{own: prefix, harness: prefix, qualify: c.qualify}, plan.Names
	if base != nil {
		g.addVersion(names[0], c.copyVersion(base, prefix), base.Versions[0].Signature)
		names = names[1:]
	}
	for i, f := range p.Versions {
		g.addVersion(names[i], p.unalias(f.expression, c.qualify), f.Signature)
	}
	var known, timed string
	for _, in := range plan.Known {
		known += fmt.Sprintf("%sAgree(t, %[1]sInput%s) // they have differed on this one\n", prefix, inputLiteral(in, prefix))
	}
	for _, in := range plan.Timed {
		timed += inputLiteral(in, prefix) + ",\n"
	}
	seeds := []string{"", "\x01\x02\x03\x04"}
	if p.Gen == nil {
		seeds = append(seeds, plan.Constants.Strings...)
	}
	text := regexp.MustCompile(`\bpre([A-Z])`).ReplaceAllString(testFunctions, prefix+"$1")
	text = strings.NewReplacer(
		"Pre", capitalised(prefix), "SUITE", g.suite(p, plan.Constants), "LARGEST", fmt.Sprintf("%#v", plan.Largest),
		"BITS", fmt.Sprint(plan.Bits), "KNOWN", known, "SIZES", literals(plan.Sizes),
		"SEEDS", literals(seeds), "FUZZSIZE", fmt.Sprint(plan.FuzzSize), "TIMED", timed,
		"testing.", c.qualify("testing")+".", "fmt.", c.qualify("fmt")+".",
	).Replace(text)
	c.text.WriteString("\n// The rest of this file builds the arguments, and compares what the calls did. It needs no reading.\n" + g.helpers)
	c.copyHarness(p, prefix)
	var needs []string
	if m := p.root.Module; m == nil || version.Compare("go"+m.GoVersion, "go1.21") < 0 {
		needs = append(needs, "go1.21")
	}
	if base != nil && slices.ContainsFunc(base.frozen(), (*declaration).isAssembly) {
		needs = append(needs, runtime.GOARCH)
	}
	constraint := ""
	if needs != nil {
		constraint = "//go:build " + strings.Join(needs, " && ") + "\n\n"
	}
	return format.Source(fmt.Appendf(nil, "// %s It is an ordinary test, which you may edit.\n\n%spackage %s\n\n%s%s%s",
		testFileHeading, constraint, p.clause(), c.importBlock(), text, c.text.String()))
}

// TryTestFile builds the text of a written test in the private copy, and runs its test if run is set.
func (p *Package) TryTestFile(ctx context.Context, name string, text []byte, run bool) error {
	const trial = "solvebench_written_test.go"
	for _, earlier := range []string{name, exposed(name)} {
		if source, _ := os.ReadFile(filepath.Join(p.Dir, earlier)); isWritten(source) {
			os.Remove(filepath.Join(p.Dir, earlier))
		}
	}
	if err := p.write(trial, string(text)); err != nil {
		return err
	}
	defer os.Remove(filepath.Join(p.Dir, trial))
	test := ""
	if run {
		test = "Test" + capitalised(p.freePrefix(name))
	}
	output, err := p.Tree.Go(ctx, "test", "-vet=off", "-count=1", "-run=^"+test+"$", p.ImportPath)
	if err != nil && ctx.Err() == nil {
		return fmt.Errorf("--write-test: %s was not written, since it would fail:\n%s",
			name, strings.ReplaceAll(string(output)+err.Error(), trial, name))
	}
	return err
}

func capitalised(name string) string { return strings.ToUpper(name[:1]) + name[1:] }

// freePrefix returns a start for the names in a file that no other file of the package uses.
func (p *Package) freePrefix(file string) string {
	prefix := ""
	for _, part := range regexp.MustCompile(`[A-Za-z][A-Za-z0-9]*`).FindAllString(strings.TrimSuffix(file, "_test.go"), -1) {
		prefix += capitalised(part)
	}
	endings := append(p.harness.Types.Scope().Names(), "Versions", "Largest", "Bits", "Agree", "VersionOf", "VersionOfVariadic", "Min", "Max")
	clashes := func() bool {
		names := []string{"Test" + prefix, "Fuzz" + prefix, "Benchmark" + prefix}
		for _, ending := range endings {
			names = append(names, strings.ToLower(prefix[:1])+prefix[1:]+capitalised(ending))
		}
		return slices.ContainsFunc(names, func(name string) bool {
			obj := p.root.Types.Scope().Lookup(name)
			return obj != nil && filepath.Base(p.fset.Position(obj.Pos()).Filename) != file
		})
	}
	for prefix == "" || clashes() {
		prefix += "Ladder"
	}
	return strings.ToLower(prefix[:1]) + prefix[1:]
}

// inputLiteral writes an input as Go, without its type.
func inputLiteral(in harness.Input, prefix string) string {
	mode := map[harness.Mode]string{
		harness.Random: "Random", harness.Smallest: "Smallest", harness.Typical: "Typical", harness.Fuzzed: "Fuzzed",
	}[in.Mode]
	text := fmt.Sprintf("{Mode: %s%s, Seed: %d, Size: %d, Bits: %d", prefix, mode, in.Seed, in.Size, in.Bits)
	if in.Alphabet != 0 {
		text += fmt.Sprint(", Alphabet: ", in.Alphabet)
	}
	if in.Only != 0 {
		text += fmt.Sprint(", Only: ", in.Only)
	}
	if in.Scalar {
		text += ", Scalar: true"
	}
	if len(in.Tape) > 0 {
		text += fmt.Sprintf(", Tape: []byte(%+q)", in.Tape)
	}
	return text + "}"
}

// harnessUsed returns the declarations of the harness that a written test needs, in the order of the source.
func (p *Package) harnessUsed() []*declaration {
	used := []string{"Check", "Repeater", "ByTypes"}
	if p.Gen != nil {
		used = []string{"Check", "Repeater", "ByGenerator", "Uint64", "Int63", "Seed"} // the last make a source for math/rand
	}
	if p.Equal != nil {
		used = append(used, "ByEqual")
	}
	var decls []*declaration
	for obj, d := range p.decls {
		if d.pkg == p.harness && slices.Contains(used, obj.Name()) {
			decls = append(decls, d)
		}
	}
	return slices.SortedFunc(slices.Values(p.closure(nil, decls...)), inSourceOrder)
}

// copyHarness copies what a written test needs of the harness, with prefix before each top-level name.
func (c *copier) copyHarness(p *Package, prefix string) {
	decls := slices.DeleteFunc(p.harnessUsed(), func(d *declaration) bool { return d.pkg != p.harness })
	for _, d := range decls {
		if f, ok := d.node.(*ast.FuncDecl); !ok || f.Recv == nil {
			c.rename(d, func(name string) string { return prefix + capitalised(name) })
		}
	}
	// Packages from before Go 1.21 often have a min and a max of their own, for one type only.
	for _, builtin := range [][2]string{{"min", "<"}, {"max", ">"}} {
		if name := prefix + capitalised(builtin[0]); c.taken(builtin[0]) {
			c.renamed[types.Universe.Lookup(builtin[0])] = name
			fmt.Fprintf(&c.text, "\nfunc %s[T int | float64](x T, others ...T) T {\nfor _, y := range others {\n"+
				"if y %s x {\nx = y\n}\n}\nreturn x\n}\n", name, builtin[1])
		}
	}
	for _, d := range decls {
		c.copy(p, d)
	}
}
