//go:build tools

package lang_test

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/tools/txtar"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/nim"
	"example.com/solvebench/impl/predictwinner"
	"example.com/solvebench/impl/stonegame2"
	"example.com/solvebench/internal/base/testenv"
	"example.com/solvebench/internal/judge/lang"
)

// The first pile chooses one of these in testdata/behaviours.txtar.
const (
	printAndSum = iota + 1
	countCalls
	recurse
	index
	spin
	hoard
	quit
	recurseForever
)

func lineOf(source, comment string) int {
	return 1 + slices.IndexFunc(strings.Split(source, "\n"), func(line string) bool { return strings.HasSuffix(line, " "+comment) })
}

func eachLanguage(t *testing.T, limits lang.Limits, test func(t *testing.T, program *lang.Program, source string)) {
	for _, file := range testenv.Archive(t, "testdata/behaviours.txtar") {
		t.Run(lang.Of(file.Name).Name, func(t *testing.T) {
			t.Parallel()
			test(t, compile(t, stonegame2.Game(), file.Name, string(file.Data), limits), string(file.Data))
		})
	}
}

func TestToolsEveryLanguageHasItsBehaviours(t *testing.T) {
	var missing []string
	files := testenv.Archive(t, "testdata/behaviours.txtar")
	for _, extension := range regexp.MustCompile(`\.\w+`).FindAllString(lang.Extensions(), -1) {
		if !slices.ContainsFunc(files, func(file txtar.File) bool { return file.Name == "behaviours"+extension }) {
			missing = append(missing, extension)
		}
	}
	if missing != nil {
		t.Errorf("testdata/behaviours.txtar has no solution that ends in %v", missing)
	}
}

func TestToolsEveryLanguageServesCases(t *testing.T) {
	limits := lang.Limits{Time: time.Minute, Memory: 384 << 20}
	eachLanguage(t, limits, func(t *testing.T, program *lang.Program, source string) {
		program.SetLimits(lang.DefaultLimits()) // room for the whole stack
		if fault := wantFault(t, program, lang.Crash, recurseForever); fault.Line != lineOf(source, "recursion") || fault.Line == 0 && fault.Message != "stack overflow" {
			t.Errorf("%v; want line %d", fault, lineOf(source, "recursion"))
		}
		program.SetLimits(limits)

		// The tens count calls in a global, and the ones count them in the instance.
		wantAnswer(t, program, "11", countCalls)
		wantAnswer(t, program, "21", countCalls)
		if reply, err := program.Call(t.Context(), impl.Input{printAndSum, 41}, 3); err != nil || reply.Answer != "42" || reply.Calls != 3 {
			t.Errorf("three calls that print and change their input gave %+v, %v", reply, err)
		}
		if printed := program.Printed(); !strings.Contains(printed, "loading") || strings.Count(printed, "answer 1 1 7") != 3 {
			t.Errorf("printed %q", printed)
		}
		wantAnswer(t, program, "11", countCalls)
		wantAnswer(t, program, "100000", recurse, 100_000)
		if fault := wantFault(t, program, lang.Crash, index, 2); fault.Line != lineOf(source, "index") {
			t.Errorf("%v; want line %d", fault, lineOf(source, "index"))
		}
		if fault := wantFault(t, program, lang.Crash, quit); !strings.Contains(fault.Message, "exit status 3") {
			t.Error(fault)
		}
		wantFault(t, program, lang.OutOfMemory, hoard)
		wantAnswer(t, program, "11", countCalls)

		ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
		defer cancel()
		if _, err := program.Call(ctx, impl.Input{spin}, 1); err != context.DeadlineExceeded {
			t.Errorf("a cancelled call gave %v", err)
		}
	})
}

func TestToolsLimitsCutOffARunaway(t *testing.T) {
	brief := lang.Limits{Time: 200 * time.Millisecond, Memory: 1 << 30}
	for name, test := range map[string]struct {
		limits lang.Limits
		body   string
		kind   lang.Kind
		says   string
	}{
		"loop":  {brief, "while True: pass", lang.TooSlow, "200ms of CPU time"},
		"sleep": {brief, "time.sleep(1000)", lang.TooSlow, "asleep"},
		"child": {brief, "subprocess.run([sys.executable, '-c', 'while True: pass'])", lang.TooSlow, "CPU time"},
		"flood": {lang.DefaultLimits(), "while True: os.write(1, bytes(2**20))", lang.TooMuchOutput, "1.0 GiB"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			fault := wantFault(t, python(t, test.limits, test.body), test.kind, 1)
			if !strings.Contains(fault.Message, test.says) || !errors.Is(fault, context.DeadlineExceeded) {
				t.Errorf("%v; want a deadline that says %q", fault, test.says)
			}
		})
	}
}

// firstCall compiles a file, and calls it on the input 5.
func firstCall(t *testing.T, game impl.Game, path string) (lang.Reply, error) {
	program, err := lang.Compile(t.Context(), game, path, lang.Of(path), lang.DefaultLimits())
	if err != nil {
		return lang.Reply{}, err
	}
	defer program.Close()
	return program.Call(t.Context(), impl.Input{5}, 1)
}

func TestToolsCodeInAnotherFileIsNamed(t *testing.T) {
	files, root := testenv.Archive(t, "testdata/projects.txtar"), t.TempDir()
	project, err := txtar.FS(&txtar.Archive{Files: files})
	if err = cmp.Or(err, os.CopyFS(root, project)); err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		if !strings.HasPrefix(strings.ToLower(path.Base(file.Name)), "nim.") {
			continue
		}
		t.Run(file.Name, func(t *testing.T) {
			t.Parallel()
			require(t, file.Name)
			first, _, _ := strings.Cut(string(file.Data), "\n")
			got, want := "judged", strings.TrimLeft(first, "/# ")
			reply, err := firstCall(t, nim.Game(), filepath.Join(root, file.Name))
			if refusal, ok := errors.AsType[*lang.Unusable](err); ok {
				got = filepath.ToSlash(strings.ReplaceAll(refusal.Error(), root+string(filepath.Separator), ""))
			} else if reply.Answer != "true" {
				t.Fatalf("got %q, %v", reply.Answer, err)
			}
			if !strings.HasPrefix(got, want) {
				t.Errorf("got:\n%s\nwant:\n%s", got, want)
			}
		})
	}
}

func TestToolsForms(t *testing.T) {
	for _, file := range testenv.Archive(t, "testdata/forms.txtar") {
		t.Run(file.Name, func(t *testing.T) {
			t.Parallel()
			reply, err := firstCall(t, predictwinner.Game(), save(t, file.Name, string(file.Data)))
			first, _, _ := strings.Cut(string(file.Data), "\n")
			_, want, refused := strings.Cut(first, "refused: ")
			if _, unusable := errors.AsType[*lang.Unusable](err); refused && !(unusable && strings.Contains(err.Error(), want)) {
				t.Errorf("got %v; want a refusal with %q", err, want)
			}
			if !refused && reply.Answer != "true" {
				t.Errorf("got %q, %v", reply.Answer, err)
			}
		})
	}
}
