//go:build tools

package judge

import (
	"fmt"
	"path"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"example.com/solvebench/internal/base/testenv"
	"example.com/solvebench/internal/growth"
	"example.com/solvebench/internal/growth/solvers"
)

// countedSession compiles a solution and counts its steps, without checking its answers.
func countedSession(t *testing.T, gameName, name, source string, claim string) *session {
	t.Helper()
	options := DefaultOptions()
	options.Claim, _ = solvers.ParseClaim(findGame(t, gameName), claim) // a class such as "exponential" is no claim
	s := &session{submission: save(t, name, source), options: options, progress: func(string) {},
		Result: Result{Game: findGame(t, gameName), Verdict: Accepted}}
	if err := s.compile(t.Context()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.close)
	if s.count(t.Context()); s.Growth == nil {
		t.Fatalf("no growth from %v; notes: %q", s.sizes, s.Notes)
	}
	return s
}

func isTrueClass(g *Growth, want string) bool {
	if want == "exponential" {
		return g.Like != nil && g.Like.Bound.Explosive() && g.Like.Time != "n*2^n"
	}
	if bound, loose := strings.CutPrefix(want, "under "); loose {
		return g.Like != nil && g.Like.Time == bound
	}
	return newGrowthDocument(g).Estimate == want || g.Like != nil && g.Like.Time == want
}

func TestToolsSolutionsGetTheirTrueClass(t *testing.T) {
	const mostMissed = 3
	var missed atomic.Int32
	t.Cleanup(func() {
		if missed.Load() > mostMissed {
			t.Errorf("%d solutions did not get their class", missed.Load())
		}
	})
	for _, file := range testenv.Archive(t, "testdata/growth.txtar") {
		t.Run(file.Name, func(t *testing.T) {
			t.Parallel()
			game, want := path.Dir(path.Dir(file.Name)), strings.ReplaceAll(path.Base(path.Dir(file.Name)), "nx", "n*")
			s := countedSession(t, game, path.Base(file.Name), string(file.Data), strings.TrimPrefix(want, "under "))
			t.Logf("%s, up to size %d", s.Growth.words(s.Game), s.sizes[len(s.sizes)-1].Size)
			switch {
			case s.Growth.Verdict == growth.Broken:
				t.Errorf("its true bound was refuted by %v", s.Growth.Points)
			case isTrueClass(s.Growth, want):
			case !s.Growth.Class.Decided:
				missed.Add(1)
				t.Logf("missed: %v", s.Growth.Points)
			default:
				t.Errorf("a wrong class was stated with confidence: %v", s.Growth.Points)
			}
			if file.Name == "can-i-win/nx2^n/map.go" {
				var text page
				if text.growth(s.Result); !strings.Contains(text.String(), "grows like array-memo: about M·2^M") {
					t.Error(text.String())
				}
			}
		})
	}
}

func TestToolsWorkInsideALibraryBreaksAClaim(t *testing.T) {
	for _, file := range testenv.Archive(t, "testdata/hidden.txtar") {
		t.Run(file.Name, func(t *testing.T) {
			game, options := findGame(t, path.Dir(path.Dir(file.Name))), DefaultOptions()
			options.Budget = 100 * time.Millisecond
			game.LeetCode.Limits.MaxSize = min(game.LeetCode.Limits.MaxSize, 16_000)
			options.Claim, _ = solvers.ParseClaim(game, path.Base(path.Dir(file.Name)))
			report, err := Run(t.Context(), game, save(t, path.Base(file.Name), string(file.Data)), options)
			if err != nil {
				t.Fatal(err)
			}
			if result := report.Results[0]; result.Claim == nil || result.Claim.Verdict.Holds() {
				t.Errorf("got %s, %+v", result.Verdict, result.Claim)
			}
		})
	}
}

func TestToolsAClaimOnShortRowsIsTimedOnLongerOnes(t *testing.T) {
	const source = `func predictTheWinner(nums []int) bool {
	var lead [%d]int
	for i := len(nums) - 1; i >= 0; i-- {
		lead[i] = nums[i]
		for j := i + 1; j < len(nums); j++ {
			lead[j] = max(nums[i]-lead[j], nums[j]-lead[j-1])
		}
	}
	return lead[len(nums)-1] >= 0
}`
	for room, want := range map[int]int64{20: 20, 640: 640} {
		result := judged(t, "predict-the-winner", "lead.go", fmt.Sprintf(source, room), func(options *Options) {
			options.Claim, _ = solvers.ParseClaim(findGame(t, "predict-the-winner"), "n^3")
		})
		if points := result.Growth.Points; result.Verdict != Accepted || points[len(points)-1].Size != want {
			t.Errorf("with room for %d numbers: %s, and measured up to %d", room, result.Verdict, points[len(points)-1].Size)
		}
	}
}
