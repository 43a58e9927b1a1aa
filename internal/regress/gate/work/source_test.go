package work

import (
	"os"
	"path/filepath"
	"testing"
)

func functionAt(t *testing.T, code string, line int) function {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "a.go"), []byte("package p\n"+code), 0o666); err != nil {
		t.Fatal(err)
	}
	f, _ := NewSource(map[string]string{"m/p": dir}).at("m/p/a.go", line)
	return f
}

func TestFunctionNames(t *testing.T) {
	for code, want := range map[string]string{
		"func F() {\ngo func() {}()\n}":  "m/p.F",
		"func (l *List[T]) Len() {\n\n}": "m/p.List.Len",
		"var less = func() {\n\n}":       "m/p.less",
		"type T struct {\n\n}":           "",
	} {
		if got := functionAt(t, code, 3).name; got != want {
			t.Errorf("%q: got %q, want %q", code, got, want)
		}
	}
}

func TestOnlyCodeMakesAFunctionEdited(t *testing.T) {
	original := functionAt(t, "func F() { g(1, 2) }", 2).digest
	if functionAt(t, "func F() {\r\n// why\r\ng(\r\n1,\r\n2,\r\n)\r\n}", 2).digest != original {
		t.Error("comments and layout count as an edit")
	}
	if functionAt(t, "func F() { g(1, 3) }", 2).digest == original {
		t.Error("a changed constant does not count as an edit")
	}
}
