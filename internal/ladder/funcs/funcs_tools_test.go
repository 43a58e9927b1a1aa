//go:build tools || long

package funcs

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"example.com/solvebench/internal/base/testenv"
	"example.com/solvebench/internal/ladder"
	"example.com/solvebench/internal/ladder/funcs/subject"
)

// A testCase names functions of testdata/cases, and a pattern that the output must match.
type testCase struct {
	funcs, gen, equal string
	want              ladder.Verdict
	says              string
}

func runCases(t *testing.T, budget time.Duration, cases []testCase) {
	dir := t.TempDir()
	if err := cmp.Or(os.CopyFS(dir, os.DirFS("testdata/cases")),
		os.WriteFile(dir+"/go.mod", []byte("module example.com/cases\n\ngo 1.24\n"), 0o666)); err != nil {
		t.Fatal(err)
	}
	// Some editors start a file with a byte-order mark, and end its lines with CR LF.
	source, _ := os.ReadFile(dir + "/text.go")
	if err := os.WriteFile(dir+"/text.go", []byte("\ufeff"+strings.ReplaceAll(string(source), "\n", "\r\n")), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		t.Run(c.funcs, func(t *testing.T) {
			names := subject.Names{Funcs: subject.SplitNames(c.funcs), Gen: c.gen, Equal: c.equal}
			result, err := Run(t.Context(), Options{Names: names, Dir: dir, Budget: budget, NoTiming: true})
			if err != nil {
				t.Fatal(err)
			}
			text := strings.Join(strings.Fields(result.Text()), " ")
			if result.Verdict != c.want || !regexp.MustCompile(c.says).MatchString(text) {
				t.Errorf("want %s and %s, got:\n%s", c.want, c.says, result.Text())
			}
		})
	}
	if text, _ := os.ReadFile(dir + "/go.mod"); len(text) == 0 {
		t.Error("a function wrote to the user's go.mod")
	}
}

func TestToolsVerdicts(t *testing.T) {
	runCases(t, time.Millisecond, []testCase{
		{funcs: "fibRecursive,fibLoop", want: ladder.Agree, says: `fibRecursive: compared up to \d-bit integers, where it grew too slow`},
		{funcs: "digitsWriting,digitsExiting", want: ladder.Differ, says: `\(-101\) .* digitsExiting ends the program`},
		{funcs: "bitCount,bitCountHanging", want: ladder.Differ, says: `\(-1\) .* bitCountHanging does not return`},
		{funcs: "half,halfSlowThenHanging", want: ladder.Differ, says: `\(201\) .* halfSlowThenHanging does not return`},
		{funcs: "half,halfHangingAtTimes", want: ladder.NoVerdict, says: `does not return .* not each time, on \(255\)`},
		{funcs: "digits,digitsOverflowing", want: ladder.Differ, says: `\(4096\) .* overflows its stack`},
		{funcs: "parseInteger,parseIntegerOverflowing", want: ladder.Differ, says: `\("9\d{18}"\)`},
		{funcs: "upper,upperReusing", want: ladder.Differ, says: `changes what it returned before`},
		{funcs: "words,wordsInAnyOrder", equal: "sameWords", want: ladder.Agree},
		{funcs: "lines,linesInFirstBlock", gen: "someLines", want: ladder.Differ, says: `strings.NewReader\("a{16}\\n"\)`},
		{funcs: "Tree.Height,Tree.LeftHeight", want: ladder.Differ, says: `&Tree\{left: &Tree\{\}, right: &Tree\{\w+: &Tree\{\}\}\}`},
		{funcs: "Tree.Height,heightByLevels", want: ladder.Agree, says: `but not cases_test.go:23\.`},
		{funcs: "upper,upperCached", want: ladder.Differ, says: `after a call with \("."\) arguments \("."\)`},
		{funcs: "first,anyOfThem", gen: "sortedRow", want: ladder.Differ, says: `arguments \(\[\]int\{0, 0\}, 0\)`},
		{funcs: "words,wordsInAnyOrder", want: ladder.NoVerdict, says: `wordsInAnyOrder does not repeat .* --equal`},
		{funcs: "payload,payloadWrong", want: ladder.NoVerdict, says: `text.go:\d+ never ran.* --gen`},
	})
}

func TestToolsNothingIsLeftBehind(t *testing.T) {
	repo := testenv.NewRepository(t, `
-- m.go --
package m
import "os"
func Double(x int) int { return 2 * x }
func wrong(x int) int { return min(x+x, 100) }
func exiting(x int) int { if x == 7 { os.Exit(3) }; return x + x }
-- m_test.go --
package m
import ("os"; "strings"; "testing")
func TestMain(m *testing.M) {
	scratch, _ := os.MkdirTemp("", "scratch")
	defer os.Remove(scratch)
	if !strings.Contains(strings.Join(os.Args, " "), "-test.fuzz") { // the fuzzer ends its own processes
		server, _ := os.MkdirTemp(os.Getenv("SERVERS"), "server")
		defer os.Remove(server)
	}
	m.Run()
}
`)
	temp, servers := t.TempDir(), t.TempDir()
	t.Setenv("TMPDIR", temp)
	t.Setenv("SERVERS", servers)
	leftBy := func(version, dir string) []os.DirEntry {
		result, err := Run(t.Context(), Options{Names: subject.Names{Funcs: []string{"Double", version}}, Dir: repo.Root, Budget: time.Millisecond, NoTiming: true})
		if err != nil || result.Verdict != ladder.Differ {
			t.Fatalf("got %v, %v", result, err)
		}
		left, _ := os.ReadDir(dir)
		return left
	}
	if left := leftBy("wrong", servers); len(left) > 0 {
		t.Errorf("TestMain did not get to remove %v", left)
	}
	if left := leftBy("exiting", temp); len(left) > 0 {
		t.Errorf("the temporary folder still holds %v", left)
	}
}

func TestToolsAWrittenTestHoldsTheBaseOrIsRefused(t *testing.T) {
	repo := testenv.NewRepository(t, `
-- m.go --
package m
import _ "embed"
var bits, parity [256]int
func init() { for b := 1; b < 256; b++ { bits[b] = bits[b/2] + b%2 } }
func init() { for b, n := range bits { parity[b] = n % 2 } }
func Parity(text string) (sum int) { for _, b := range []byte(text) { sum += parity[b] }; return sum }
func nothing()
func WithAssembly(x int) int { nothing(); return x + 1 }
//go:embed m.s
var source string
func Embedding(x int) int { return x + len(source) }
-- m.s --
TEXT ·nothing(SB), 4, $0
	RET
`)
	for _, c := range []struct{ function, says string }{
		{"Parity", "wrote "},
		{"WithAssembly", "today's assembly"},
		{"Embedding", "was not written"},
	} {
		path := filepath.Join(repo.Root, "kept_test.go")
		os.Remove(path)
		result, err := Run(t.Context(), Options{
			Names: subject.Names{Funcs: []string{c.function}}, Dir: repo.Root, Base: "HEAD", Budget: time.Millisecond, NoTiming: true, TestFile: path,
		})
		said := fmt.Sprint(err)
		if err == nil {
			said = result.Saved + strings.Join(result.Notes, " ")
		}
		if _, missing := os.Stat(path); !strings.Contains(said, c.says) || (missing == nil) != (err == nil) {
			t.Errorf("%s: got %q, and for the file %v", c.function, said, missing)
		}
		test := exec.Command("go", "test", "-vet=off")
		test.Dir = repo.Root
		if output, err := test.CombinedOutput(); err != nil {
			t.Errorf("%s: %v\n%s", c.function, err, output)
		}
	}
}
