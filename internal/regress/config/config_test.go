package config

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const sample = `threshold = "7.5%"
skip = ['^BenchmarkHuge$', "Sum/n=1(a)"]
listings = ["^examples/"]

[[benchmark]]
match = "Parse"
threshold = 10

[[benchmark]]
match = "Parse"
package = "/lexer$"
unit = "ns/op"
threshold = 0.5

[[benchmark]]
package = "/slow$"
skip = true

[[unit]]
match = "^errors"
better = "lower"

[[unit]]
match = "errors/op"
exact = true
`

func TestRules(t *testing.T) {
	s, err := Parse(sample)
	if err != nil {
		t.Fatal(err)
	}
	for row, want := range map[[3]string]float64{
		{"m", "BenchmarkOther", "sec/op"}:         7.5,
		{"m", "BenchmarkParse/a", "sec/op"}:       10,
		{"m/lexer", "BenchmarkParse/a", "sec/op"}: 0.5,
		{"m/lexer", "BenchmarkParse/a", "B/op"}:   10,
	} {
		if got := s.ThresholdFor(row[0], row[1], row[2]); got != want {
			t.Errorf("%s: threshold %v, want %v", row, got, want)
		}
		if got := s.WithThreshold(99).ThresholdFor(row[0], row[1], row[2]); got != 99 {
			t.Errorf("%s: threshold %v without the rules", row, got)
		}
	}
	for name, want := range map[string]bool{
		"BenchmarkHuge": true, "BenchmarkHuge/large": true, "BenchmarkHugeMap": false, "BenchmarkSum/n=1(a)": true,
	} {
		if s.Skips("m", name) != want {
			t.Errorf("%s: want skipped to be %v", name, want)
		}
	}
	if !s.IsListing("examples/a.go") || s.IsListing("data/examples/a.go") {
		t.Error("the wrong files are listings")
	}
	if !s.Skips("m/slow", "BenchmarkAny") {
		t.Error("the package is not skipped")
	}
	if better, exact := s.Unit("errors/op"); better != Lower || exact == nil || !*exact {
		t.Errorf("errors/op: %v, %v", better, exact)
	}
	if better, exact := s.Unit("ops/s"); better != 0 || exact != nil {
		t.Errorf("ops/s: %v, %v", better, exact)
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"\ntreshold = 5": `line 2: unknown key "treshold"; the file takes threshold,`,
		"[[benchmark]]\nmatch = 'A'\n  skp = true":          `line 3: unknown key "benchmark.skp"; [[benchmark]] takes match,`,
		"[[benchmarks]]\nmatch = 'A'":                       `line 1: unknown key "benchmarks"`,
		"[[unit]]\nmatch = 'a'\nthreshold = 3":              `unknown key "unit.threshold"`,
		"[benchmark]\nmatch = 'A'":                          "[[benchmark]] and [[unit]] with two",
		"skip = 'A'":                                        "with brackets",
		"skip = ['(']":                                      "missing closing )",
		"skip = ['']":                                       "the pattern is empty",
		`skip = ["\d"]`:                                     "in single quotes",
		"threshold = -1":                                    "line 1",
		"threshold = nan":                                   "want a percentage",
		"threshold = 2,5":                                   "line 1",
		"[[unit]]\nmatch = 'a'\nbetter = 'less'":            `want "lower" or "higher"`,
		"[[unit]]\nmatch = 'a'":                             "[[unit]] number 1 needs",
		"[[benchmark]]\nskip = true":                        "number 1 needs match",
		"[[benchmark]]\nmatch = 'A'":                        "needs threshold or skip",
		"[[benchmark]]\nunit = 'B/op'\nskip = true":         "only whole benchmarks",
		"[[benchmark]]\nmatch = 'A'\nskip = ['B']":          "line 3",
		"threshold = 5\nthreshold = 6":                      "line 2",
		"[[benchmark]]\nmatch = ['A', 'B']\nthreshold = 10": "line 2",
	} {
		if _, err := Parse(text); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestTheFileIsThatOfTheModule(t *testing.T) {
	root := t.TempDir()
	for name, text := range map[string]string{
		FileName: "threshold = 1", "m/go.mod": "", "m/" + FileName: "\uFEFFthreshold = 2\r\n", "m/pkg/a.go": "", "bare/go.mod": "",
	} {
		path := filepath.Join(root, name)
		os.MkdirAll(filepath.Dir(path), 0o777)
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct {
		dir, packages string
		want          float64
	}{{".", "./...", 1}, {".", "./m/...", 2}, {"m/pkg", "", 2}, {"bare", "", DefaultThreshold}} {
		if s, err := Find(filepath.Join(root, c.dir), strings.Fields(c.packages)); err != nil || s.Threshold != c.want {
			t.Errorf("%+v: got %+v, %v", c, s, err)
		}
	}
}

func TestTrailers(t *testing.T) {
	for message, want := range map[string]string{
		"Fix\n\nAccept-Slowdown: ^Parse$ it checks UTF-8\n":              "[^Parse$ (it checks UTF-8)] 0",
		"* One\r\n\r\n  accept-slowdown: `A`, B - why\r\n\r\n* Two\r\n":  "[A (why) B (why)] 0",
		"Fix\n\nAccept-Slowdown: A\nAccept-Slowdown: B{1,2}":             "[A () B{1,2} ()] 0",
		"Fix\n\nAccept-Slowdown:\nSigned-off-by: A\nAccept-Slowdown: (x": "[] 2",
		"Document the Accept-Slowdown: trailer":                          "[] 0",
	} {
		waivers, warnings := ParseWaivers("abc", message)
		var got []string
		for _, waiver := range waivers {
			got = append(got, fmt.Sprintf("%s (%s)", waiver.Pattern, waiver.Reason))
		}
		if got := fmt.Sprint(got, " ", len(warnings)); got != want {
			t.Errorf("%q: got %s, want %s", message, got, want)
		}
	}
}

func TestCopyingAndTheFloor(t *testing.T) {
	s, err := Parse("prepare = ' make tools '\ncopy_limit = '2 GiB'\n")
	if got := s.Copying(); err != nil || got.Prepare != "make tools" || got.CopyLimit != 2<<30 {
		t.Errorf("got %+v, %v", got, err)
	}
	for value, want := range map[string]string{`2`: "2.0", `0.5`: "0.5", `"2ns"`: "2.0", `"1.5 µs"`: "1500.0"} {
		if s, err := Parse("floor = " + value); err != nil || fmt.Sprintf("%.1f", s.Floor*1e9) != want {
			t.Errorf("floor = %s: got %+v, %v; want %s ns", value, s, err, want)
		}
	}
	for text, want := range map[string]string{`floor = "2%"`: "such as 2ns", `copy_limit = 512`: "with its unit"} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", text, err)
		}
	}
}
