package lang_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/judge/lang"
)

func TestAChildThatEscapesItsGroupIsKilled(t *testing.T) {
	// The shell ends at once, and leaves an orphan in a session of its own.
	program := python(t, lang.DefaultLimits(),
		"return int(subprocess.check_output('sleep 100 >/dev/null & echo $!', shell=True, start_new_session=True))")
	reply, err := program.Call(t.Context(), impl.Input{1}, 1)
	alive := func() bool {
		stat, err := os.ReadFile("/proc/" + string(reply.Answer) + "/stat")
		return err == nil && !strings.Contains(string(stat), ") Z ")
	}
	if err != nil || !alive() {
		t.Fatalf("no child started: %+v, %v", reply, err)
	}
	program.Close()
	for start := time.Now(); alive(); time.Sleep(time.Millisecond) {
		if time.Since(start) > 30*time.Second {
			t.Fatalf("process %s is still running", reply.Answer)
		}
	}
}
