package lang_test

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/stonegame2"
	"example.com/solvebench/internal/judge/lang"
	"example.com/solvebench/internal/judge/lang/langtest"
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

func compile(t *testing.T, game impl.Game, name, source string, limits lang.Limits) *lang.Program {
	t.Helper()
	program, err := lang.Compile(t.Context(), game, langtest.Save(t, name, source), limits)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(program.Close)
	return program
}

func wantAnswer(t *testing.T, program *lang.Program, want impl.Answer, in ...int64) {
	t.Helper()
	if reply, err := program.Call(t.Context(), in, 1); err != nil || reply.Answer != want {
		t.Errorf("%v gave %q, %v; want %s", in, reply.Answer, err, want)
	}
}

func wantFault(t *testing.T, program *lang.Program, kind lang.Kind, in ...int64) *lang.Fault {
	t.Helper()
	reply, err := program.Call(t.Context(), in, 1)
	fault, ok := errors.AsType[*lang.Fault](err)
	if !ok || fault.Kind != kind {
		t.Fatalf("%v gave %q, %v; want a fault of kind %d", in, reply.Answer, err, kind)
	}
	return fault
}

func lineOf(source, comment string) int {
	return 1 + slices.IndexFunc(strings.Split(source, "\n"), func(line string) bool { return strings.HasSuffix(line, " "+comment) })
}

func eachLanguage(t *testing.T, limits lang.Limits, test func(t *testing.T, program *lang.Program, source string)) {
	for _, file := range langtest.Samples(t, "testdata/behaviours.txtar") {
		t.Run(lang.Language(file.Name), func(t *testing.T) {
			t.Parallel()
			test(t, compile(t, stonegame2.Game(), file.Name, string(file.Data), limits), string(file.Data))
		})
	}
}

func TestEveryLanguageServesCases(t *testing.T) {
	eachLanguage(t, lang.Limits{Time: time.Minute, Memory: 384 << 20}, func(t *testing.T, program *lang.Program, source string) {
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

func TestNothingIsLeftLyingAround(t *testing.T) {
	good := langtest.Save(t, "good.py", "import tempfile\ndef stoneGameII(piles):\n    open('notes', 'w'), tempfile.mkdtemp()\n    return 1")
	bad := langtest.Save(t, "bad.py", "def (")
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	t.Setenv("TMP", temporary)
	if _, err := lang.Compile(t.Context(), stonegame2.Game(), bad, lang.DefaultLimits()); err == nil {
		t.Error("bad.py compiled")
	}
	program, err := lang.Compile(t.Context(), stonegame2.Game(), good, lang.DefaultLimits())
	if err != nil {
		t.Fatal(err)
	}
	wantAnswer(t, program, "1", 1)
	program.Close()
	if left, _ := os.ReadDir(temporary); len(left) > 0 {
		t.Errorf("left %v", left)
	}
}

func TestAMissingCompilerSaysWhatToInstall(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	for name, want := range map[string]string{"a.go": "install Go", "a.py": "install Python 3", "a.JAVA": "install a JDK", "a.cc": "install g++", "a.rs": "--exec"} {
		if _, err := lang.FindTool(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v; want %q", name, err, want)
		}
	}
}
