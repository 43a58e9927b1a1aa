package history

import (
	"fmt"
	"strings"
	"testing"

	"example.com/solvebench/internal/base/testenv"
	"example.com/solvebench/internal/gotest/checkout"
)

func TestSpansAndTrailersFollowFirstParents(t *testing.T) {
	repo := testenv.NewRepository(t, "")
	git := func(args ...string) {
		repo.Git(append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
	}
	git("checkout", "-b", "side")
	git("commit", "--allow-empty", "-m", "Side", "-m", "Accept-Slowdown: Parse")
	git("checkout", "-b", "trunk", "HEAD~")
	git("commit", "--allow-empty", "-m", "One")
	git("merge", "--no-ff", "side", "-m", "Merge")
	git("commit", "--allow-empty", "-m", "Last")
	repository, err := checkout.Open(t.Context(), repo.Root)
	if err != nil {
		t.Fatal(err)
	}

	for text, want := range map[string]string{
		"": "0..3 of 4, last 7", "HEAD~1": "0..2 of 4, last 7", "HEAD~2..": "2..3 of 4, last 0", "HEAD~3..HEAD~2": "1..1 of 4, last 0",
		"side..trunk": "1..3 of 4, last 0", "trunk~3..side": "1..1 of 2, last 0",
		"HEAD..HEAD~": "has no commits", "side...trunk": "three dots", "mian": `no revision "mian"`,
	} {
		span, err := ResolveSpan(t.Context(), repository, text, 7)
		if got := fmt.Sprintf("%d..%d of %d, last %d; %v", span.From, span.To, len(span.Line), span.Last, err); !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
	for arg, want := range map[string]bool{
		"a..b": true, "trunk": true, "mian": true, "..HEAD": true, "./...": false, "../m": false, ".": false,
		"example.com/m/...": false, "example.com/m": false, "m/parser": false,
	} {
		if IsRange(t.Context(), repository, arg) != want {
			t.Errorf("%q: want a range to be %v", arg, want)
		}
	}

	line, _ := repository.Line(t.Context(), "HEAD")
	waivers, _, err := readWaivers(t.Context(), repository, line)
	if err != nil || line[2].Subject != "Merge" || len(waivers) != 1 || len(waivers[line[2].Hash]) != 1 {
		t.Errorf("the line %v has the waivers %v; %v", line, waivers, err)
	}
}
