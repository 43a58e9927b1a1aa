package main

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// fake takes the given seconds for everything, on two threads half of them, and notes its calls.
func fake(name string, seconds float64, answer string, calls *[]string) binary {
	return func(_ context.Context, command string) ([]byte, float64, error) {
		*calls = append(*calls, name)
		line := func(rest string, seconds float64) string {
			return fmt.Sprintf("BenchmarkSolve/game=g/input=%s 1 %f ns/op\n", rest, seconds*1e9)
		}
		switch {
		case strings.Contains(command, "--threads"):
			return []byte(line("i/impl=s/threads=1", seconds) + line("i/impl=s/threads=2", seconds/2)), 99, nil
		case strings.HasSuffix(command, sample):
			return []byte(line("i/impl=s", seconds)), 99, nil
		case strings.HasPrefix(command, "bench"):
			return []byte(line("i/impl=s", seconds) + line("j/impl=s", 2*seconds) + line(name+"/impl=s", 1)), 99, nil
		case name == "base" && strings.HasSuffix(command, " 240"):
			return nil, 0, errRefused
		}
		return []byte(answer + "\nsolver: " + name), seconds, nil
	}
}

func tableOf(t *testing.T, o options, headAnswer string) (table string, missed int, calls []string, err error) {
	rows, err := measureAll(t.Context(), [2]binary{fake("base", 7, "true", &calls), fake("head", 2, headAnswer, &calls)}, o)
	table, missed = format(rows, "base", !o.others)
	return strings.Join(strings.Fields(table), " "), missed, calls, err
}

func TestEachRowIsHeldToItsGoal(t *testing.T) {
	table, missed, _, err := tableOf(t, options{rounds: 4, only: regexp.MustCompile("")}, "true")
	if err != nil || missed != 2 {
		t.Errorf("%d goals are missed, error %v", missed, err)
	}
	for _, want := range []string{
		"m20-t158 7.00 s 2.00 s 3.50× 3.50× to 3.50× 4 1.5× 3× aim met",
		"against one 2.00 s 1.00 s 2.00× 2.00× to 2.00× 4 1.6× 1.9× aim met",
		"the solving 7.00 s 2.00 s 3.50× 3.50× to 3.50× 4 1.5× 4× met",
		"50 160 7.00 s 2.00 s 3.50× 3.50× to 3.50× 3 20× 100× MISSED",
		"48 240 refused 2.00 s 3 solved",
	} {
		if !strings.Contains(table, want) {
			t.Errorf("no %q in %q", want, table)
		}
	}
}

func TestTheBinariesTakeTurnsToGoFirst(t *testing.T) {
	_, _, calls, _ := tableOf(t, options{rounds: 3, only: regexp.MustCompile("^list$")}, "true")
	if want := strings.Fields("base head head base base head"); !slices.Equal(calls, want) {
		t.Errorf("the calls are %v, want %v", calls, want)
	}
}

func TestDifferentAnswersFailTheCheck(t *testing.T) {
	if _, _, _, err := tableOf(t, options{rounds: 1, only: regexp.MustCompile("50 160")}, "false"); !errors.Is(err, errCheckFailed) {
		t.Errorf("got error %v", err)
	}
}

func TestOthersAreTheBenchmarksThatBothBinariesTime(t *testing.T) {
	table, _, _, err := tableOf(t, options{rounds: 1, only: regexp.MustCompile("n11$"), others: true}, "true")
	if err != nil || !strings.Contains(table, "s, j 14.0 s 4.00 s 3.50×") || strings.Contains(table, "s, head") {
		t.Errorf("got %q, error %v", table, err)
	}
}
