package source

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// indexOf makes the package m/p from pairs of a file's name and its text.
func indexOf(t *testing.T, files ...string) (*Index, string) {
	t.Helper()
	dir := t.TempDir()
	for i := 0; i < len(files); i += 2 {
		if err := os.WriteFile(filepath.Join(dir, files[i]), []byte(files[i+1]), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return NewIndex(map[string]string{"m/p": dir}), filepath.ToSlash(dir)
}

func TestFunctionNames(t *testing.T) {
	for code, want := range map[string]string{
		"func F() {\ngo func() {}()\n}":   "m/p.F",
		"func (l *List[T]) Len() {\n\n}":  "m/p.List.Len",
		"var less = func() {\n\n}":        "m/p.less",
		"type T struct {\n\n}":            "",
		"\nfunc A() {}; func B() { x() }": "m/p.B",
	} {
		x, _ := indexOf(t, "a.go", "package p\n"+code)
		got := ""
		if f, found := x.AtBlock("m/p/a.go", 3, 23); found {
			got = f.Name
		} else if want != "" {
			t.Errorf("%q: no function", code)
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", code, got, want)
		}
	}
}

func TestOnlyCodeMakesAFunctionEdited(t *testing.T) {
	base, _ := indexOf(t, "a.go", "package p\nfunc F() { g(1, 2) }")
	for code, want := range map[string]bool{
		"func F() {\r\n// why\r\ng(\r\n1,\r\n2,\r\n)\r\n}": false,
		"func F() { g(1, 3) }":                             true,
		"func New() { g(1, 2) }":                           true,
	} {
		head, _ := indexOf(t, "moved.go", "package p\n"+code)
		if got := base.Edited(head.Functions("m/p")[0]); got != want {
			t.Errorf("%q: edited is %v", code, got)
		}
	}
}

func TestEditedDeclarations(t *testing.T) {
	base, _ := indexOf(t, "a.go", "package p\nconst least = 16\nconst kept = 3\ntype T struct{ a int }\nvar hook = func() {}\nfunc F() {}",
		"a_test.go", "package p\nvar size = 1")
	head, _ := indexOf(t, "a.go", "package p\nconst least = 2\nconst kept = 3 // why\ntype T struct{ a, b int }\nvar hook = func() { F() }\nvar added = 1\nfunc F() { _ = added }",
		"a_test.go", "package p\nvar size = 2")
	if got, want := head.EditedDeclarations("m/p", base), []string{"T", "least"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFramesAreFoundHoweverTheFileIsNamed(t *testing.T) {
	x, dir := indexOf(t,
		"a.go", "package p\nfunc A() {}; func B() {}\n//line ../grammar/lexer.rl:40\nfunc Lex() {\n//line other.rl:7\n\tstep()\n}\n",
		"a.s", "#include \"textflag.h\"\nTEXT ·sum(SB), 0, $0\n\tRET\n")
	for _, c := range []struct {
		symbol, file string
		line         int
		want         string
	}{
		{"m/p.B.func1", dir + "/a.go", 2, "m/p.B:2"},
		{"m/p.A", "m/p/a.go", 2, "m/p.A:2"},
		{"other.inlinedInto.func1", "m@v0.0.0/p/a.go", 2, "m/p.A:2"},
		{"m/p.Lex", "/grammar/lexer.rl", 40, "m/p.Lex:4"},
		{"m/p.Lex", dir + "/other.rl", 7, "m/p.Lex:6"},
		{"m/p.sum", dir + "/a.s", 3, "m/p.sum:3"},
	} {
		if place, found := x.AtFrame(c.symbol, c.file, c.line); !found || fmt.Sprint(place.Name, ":", place.Line) != c.want {
			t.Errorf("%v: got %+v", c, place)
		}
	}
	if _, found := x.AtFrame("sort.A", "/go/sort/a.go", 2); found {
		t.Error("a file of the same name in another package was taken")
	}
	// The cover tool names a block by the file in which its function starts.
	if f, found := x.AtBlock("m/p/lexer.rl", 7, 0); !found || f.Name != "m/p.Lex" {
		t.Errorf("got %+v", f)
	}
}

func TestNameOf(t *testing.T) {
	for symbol, want := range map[string]string{
		"gopkg.in/yaml%2ev3.(*parser).peek":       "gopkg.in/yaml.v3.parser.peek",
		"m/p.(*List[go.shape.[]a/b.T]).Len.func1": "m/p.List.Len.func1",
		"memeqbody": "memeqbody",
	} {
		if got := NameOf(symbol); got != want {
			t.Errorf("%s: got %s", symbol, got)
		}
	}
}

func TestABenchmarksOwnSource(t *testing.T) {
	const text = `package p
//go:embed testdata/in*
var data FS
const size = %d
type fixture struct{}
func (fixture) load() { _ = %d + data }
var cases = %d
func BenchmarkA() { cases := size; fixture{}.load(); x.other(cases) }
func other() { _ = %[3]d }`
	base, _ := indexOf(t, "a_test.go", fmt.Sprintf(text, 0, 0, 0))
	for edit, want := range map[[3]int]string{
		{1, 0, 0}: "[size (a_test.go:4)]",
		{0, 1, 0}: "[fixture (a_test.go:6)]",
		{0, 0, 1}: "[]",
	} {
		head, _ := indexOf(t, "a_test.go", fmt.Sprintf(text, edit[0], edit[1], edit[2]))
		if got := fmt.Sprint(head.Benchmark("m/p", "BenchmarkA").EditsSince(base)); got != want {
			t.Errorf("edit %v: got %s, want %s", edit, got, want)
		}
	}
}

func TestSameCodeIgnoresOnlyCommentsWithoutEffect(t *testing.T) {
	const plain = "package m\nfunc f() { g(a, -b) }\n"
	const cgo = "package m\n// #define N 1\nimport \"C\"\n"
	for _, c := range []struct {
		a, b string
		want bool
	}{
		{plain, "// Package m.\npackage m\r\n\r\nfunc f() { /* why */ g(a,\n-b) } // more\n", true},
		{plain, "package m\nfunc f() { g(a -b) }\n", false},
		{plain, "package m\n//go:noinline\nfunc f() { g(a, -b) }\n", false},
		{plain, "// +build linux\n\n" + plain, false},
		{cgo, cgo + "// A comment.\n", true},
		{cgo, "package m\n// #define N 2\nimport \"C\"\n", false},
		{"'", "' ", false},
	} {
		if got := SameCode([]byte(c.a), []byte(c.b)); got != c.want {
			t.Errorf("%q and %q: got %v", c.a, c.b, got)
		}
	}
}
