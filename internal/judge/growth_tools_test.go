//go:build tools

package judge

import (
	"path"
	"strings"
	"sync/atomic"
	"testing"

	"example.com/solvebench/internal/base/fit"
	"example.com/solvebench/internal/judge/lang/langtest"
)

// countedSession compiles a solution and counts its steps, without checking its answers.
func countedSession(t *testing.T, gameName, name, source string, claim *fit.Bound) *session {
	t.Helper()
	options := DefaultOptions()
	options.Claim = claim
	s := &session{submission: Submission{Path: langtest.Save(t, name, source)}, options: options,
		Result: Result{Game: findGame(t, gameName), Verdict: Accepted}}
	if err := s.compile(t.Context()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.close)
	if s.count(t.Context()); s.Growth == nil {
		t.Fatalf("no growth from %v; notes: %q", pointsOf(s.steps), s.Notes)
	}
	return s
}

func isTrueClass(growth *Growth, want string) bool {
	if want == "exponential" {
		return growth.Like != nil && growth.Like.Bound.Explosive() && growth.Like.Time != "n*2^n"
	}
	if bound, loose := strings.CutPrefix(want, "under "); loose {
		return growth.Like != nil && growth.Like.Time == bound
	}
	return !growth.Rough && growth.Curve == want
}

func TestToolsSolutionsGetTheirTrueClass(t *testing.T) {
	const mostMissed = 3
	var missed atomic.Int32
	t.Cleanup(func() {
		if missed.Load() > mostMissed {
			t.Errorf("%d solutions did not get their class", missed.Load())
		}
	})
	for _, file := range langtest.Samples(t, "testdata/growth.txtar") {
		t.Run(file.Name, func(t *testing.T) {
			t.Parallel()
			game, want := path.Dir(path.Dir(file.Name)), strings.ReplaceAll(path.Base(path.Dir(file.Name)), "nx", "n*")
			var claim *fit.Bound
			if bound, err := fit.ParseBound(strings.TrimPrefix(want, "under ")); err == nil {
				claim = &bound
			}
			s := countedSession(t, game, path.Base(file.Name), string(file.Data), claim)
			t.Logf("%s, up to size %d", s.Growth.words(s.Game), s.Growth.To)
			switch {
			case claim != nil && s.Claim.Verdict == fit.Broken:
				t.Errorf("its true bound was refuted by %v", s.Growth.Steps)
			case isTrueClass(s.Growth, want):
			case s.Growth.Rough:
				missed.Add(1)
				t.Logf("missed: %v", s.Growth.Steps)
			default:
				t.Errorf("a wrong class was stated with confidence: %v", s.Growth.Steps)
			}
			if file.Name == "can-i-win/nx2^n/map.go" {
				var text strings.Builder
				if printGrowth(&text, s.Result); !strings.Contains(text.String(), "grows like array-memo: about M·2^M") {
					t.Error(text.String())
				}
			}
		})
	}
}
