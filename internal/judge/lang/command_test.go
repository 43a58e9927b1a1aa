//go:build unix

package lang_test

import (
	"errors"
	"strings"
	"testing"

	"example.com/solvebench/impl"
	"example.com/solvebench/impl/caniwin"
	"example.com/solvebench/internal/judge/lang"
)

func command(t *testing.T, line string) *lang.Program {
	t.Helper()
	program, err := lang.Command(caniwin.Game(), line, lang.DefaultLimits())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(program.Close)
	return program
}

func TestACommandsReplies(t *testing.T) {
	for printed, want := range map[string]lang.Reply{
		`true\n`:                {Answer: "true", RoundTrip: true},
		`\n# note\n False \r\n`: {Answer: "false", RoundTrip: true},
		`"true"`:                {Answer: "true", RoundTrip: true},
		`true 1500.7\n`:         {Answer: "true", Elapsed: 1500},
		`true story\n`:          {Answer: "true story", RoundTrip: true},
		`yes\n`:                 {Answer: "yes", RoundTrip: true},
	} {
		got, err := command(t, "read line; printf '"+printed+"'").Call(t.Context(), impl.Input{10, 11}, 5)
		if want.Calls = 1; want.RoundTrip {
			want.Elapsed = got.Elapsed
		}
		if err != nil || got != want {
			t.Errorf("%s gave %+v, %v; want %+v", printed, got, err, want)
		}
	}
}

func TestACommandMayServeOneCaseAtATime(t *testing.T) {
	program := command(t, `read m total; [ "$m" -ge "$total" ] && echo true || echo false`)
	wantAnswer(t, program, "true", 10, 1)
	wantAnswer(t, program, "false", 10, 11)
}

func TestACommandThatDies(t *testing.T) {
	if fault := wantFault(t, command(t, "echo last words >&2; exit 4"), lang.Crash, 1, 1); !strings.HasSuffix(fault.Message, "(exit status 4)\nlast words") {
		t.Error(fault)
	}
	_, err := command(t, "./no-such-program").Call(t.Context(), impl.Input{1, 1}, 1)
	if _, ok := errors.AsType[*lang.Unusable](err); !ok {
		t.Errorf("a missing program gave %v", err)
	}
}
