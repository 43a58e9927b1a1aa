package judge

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/fit"
)

var sizeVariable = regexp.MustCompile(`\bn\b`)

// inGamesTerms writes a bound or a curve with the game's own name for its size, as in M·2^M.
func inGamesTerms(game impl.Game, curve string) string {
	return sizeVariable.ReplaceAllLiteralString(strings.ReplaceAll(curve, "*", "·"), game.SizeName)
}

// words says how fast it grows, and how sure that is.
func (g *Growth) words(game impl.Game) string {
	switch curve := inGamesTerms(game, g.Curve); {
	case g.Steps == nil || g.Curve == string(fit.Constant):
		return curve
	case g.Rough:
		return "roughly " + curve
	default:
		return "about " + curve
	}
}

func printGrowth(out io.Writer, result Result) {
	game, growth := result.Game, result.Growth
	say := func(format string, args ...any) { io.WriteString(out, display.Wrap("", fmt.Sprintf(format, args...))) }
	fmt.Fprintln(out)
	if growth == nil {
		say("Apparent growth: these measurements do not tell.")
	} else {
		source := "estimated from timing"
		if growth.Steps != nil {
			source = "from counted steps"
		}
		say("Apparent growth: %s (%s, %s = %s to %s).", growth.words(game), source, game.SizeName, display.Count(growth.From), display.Count(growth.To))
	}
	if growth != nil && growth.Steps != nil {
		for _, sentence := range standingSentences(game, growth) {
			say("%s", sentence)
		}
		if game.Row && slices.Contains(game.Params, game.SizeName) && growth.Curve != string(fit.Constant) {
			say("The size, %s, is the value of a number and not its length, so even a linear bound is pseudo-polynomial.", game.SizeName)
		}
		say("Only the steps of your own code are counted. Work inside library calls is not.")
		if growth.Outpaced {
			say("Warning: its time grows much faster than its steps, so its true growth is higher. " +
				"Look for a library call that does a lot of work, such as a copy, a slice, a sum or a sort.")
		}
	}
	if result.Claim != nil {
		say("%s", claimSentence(game, *result.Claim))
	}
}

func standingSentences(game impl.Game, growth *Growth) []string {
	bound := func(rung *Rung) string { return inGamesTerms(game, rung.Bound.String()) }
	var sentences []string
	switch like := growth.Like; {
	case like != nil && growth.Rough:
		sentences = append(sentences, fmt.Sprintf("It grows like %s: %s, within that solver's bound of %s.", like.Name, growth.words(game), bound(like)))
	case like != nil:
		sentences = append(sentences, fmt.Sprintf("It grows like %s: %s.", like.Name, growth.words(game)))
	case growth.Next != nil:
		sentences = append(sentences, "No solver on our ladder grows in the same way.")
	}
	if growth.Peers != nil {
		sentences[0] += fmt.Sprintf(" Steps cannot tell that rung from %s, with the same bound.", english.WordSeries(growth.Peers, "or"))
	}
	switch next := growth.Next; {
	case next == nil && len(game.Solvers) > 0:
		return append(sentences, "No solver on our ladder grows more slowly.")
	case next == nil:
		return sentences
	case growth.Like != nil && next.Bound == growth.Like.Bound:
		return append(sentences, fmt.Sprintf("The next rung is %s, which does less work within the same bound. %s", next.Name, next.Idea))
	default:
		return append(sentences, fmt.Sprintf("The next rung is %s, with the bound %s. %s", next.Name, bound(next), next.Idea))
	}
}

func claimSentence(game impl.Game, claim Claim) string {
	bound := inGamesTerms(game, claim.Bound.String())
	switch claim.Verdict {
	case fit.Broken:
		return "The claim " + bound + " is refuted: the work grows faster than that."
	case fit.Undecided:
		return "The claim " + bound + " is undecided: the measurements neither refute it nor bear it out."
	}
	return "The claim " + bound + " holds. " + fit.NoProof
}
