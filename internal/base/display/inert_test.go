package display

import (
	"encoding/json"
	"strings"
	"testing"
)

func inert(pieces ...string) string {
	var out strings.Builder
	w := NewInertWriter(&out)
	for _, piece := range pieces {
		w.Write([]byte(piece))
	}
	return out.String()
}

func TestInertWriterLeavesOrdinaryTextAlone(t *testing.T) {
	const text = "BenchmarkX-2\t10\t3 ns/op\n  std::vector<int> a[2]; // 2.5× µs\n## Title [link]\n: a: b\n"
	if got := inert(text); got != text {
		t.Errorf("got %q", got)
	}
}

func TestInertWriterEscapesCodesAndCommands(t *testing.T) {
	for text, want := range map[string]string{
		"a\x1b[2Jb":             `a\u001b[2Jb`,
		"a\rb\r\n":              `a\u000db` + "\n",
		"a\u202eb\u009b":        `a\u202eb\u009b`,
		"::error::x":            `:\u003aerror::x`,
		"name\n \t::add-mask::": "name\n \t" + `:\u003aadd-mask::`,
		"file ##[error]x":       `file ##\u005berror]x`,
		"a ##vso[task.x]":       `a ##vso\u005btask.x]`,
	} {
		if got := inert(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
	if got := inert("a\n:", ":error#", "#", "["); got != "a\n"+`:\u003aerror##\u005b` {
		t.Errorf("in pieces: got %q", got)
	}
}

func TestInertWriterKeepsTheMeaningOfJSON(t *testing.T) {
	const text = "::a\n##[b\x7f\u202e\x1b"
	document, _ := json.Marshal(text)
	var got string
	if err := json.Unmarshal([]byte(inert(string(document))), &got); err != nil || got != text {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestShellWord(t *testing.T) {
	for text, want := range map[string]string{"a.py": "a.py", "my file": "'my file'", "$(x)": `\$\(x\)`, "#1.py": `\#1.py`} {
		if got := ShellWord(text); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}
