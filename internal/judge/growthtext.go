package judge

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/bigo"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/growth"
)

// words names the class, and says how sure that is.
func (g *Growth) words(game impl.Game) string {
	switch {
	case g.Class.Bound == bigo.Bound{}:
		return "constant"
	case g.Class.Rough:
		return g.Class.Name(game.SizeName)
	}
	return "about " + g.Class.Name(game.SizeName)
}

// growth describes the growth, the place on the ladder and the verdict on a claim.
func (p *page) growth(result Result) {
	game, g := result.Game, result.Growth
	fmt.Fprintln(p)
	if g == nil {
		p.paragraph("Apparent growth: these measurements do not tell.")
	} else {
		source := map[growth.Measure]string{growth.BySteps: "from counted steps", growth.ByTime: "estimated from timing", growth.ByBytes: "from the memory that it allocates"}
		p.paragraph("Apparent growth: %s (%s, %s = %s to %s). %s", g.words(game), source[g.Measure], game.SizeName,
			display.Count(g.Points[0].Size), display.Count(g.Points[len(g.Points)-1].Size), g.Growth)
	}
	if g != nil && g.Points[0].Steps > 0 {
		for _, sentence := range standingSentences(game, g) {
			p.paragraph("%s", sentence)
		}
		if game.Row && slices.Contains(game.Params, game.SizeName) && g.Class.Bound != (bigo.Bound{}) {
			p.paragraph("The size, %s, is the value of a number and not its length, so even a linear bound is pseudo-polynomial.", game.SizeName)
		}
		if g.Outpaced {
			p.paragraph("Its time or its memory grows faster than its steps, which do not see inside library calls. " +
				"Look for one that does a lot of work, such as a copy, a slice, a sum or a sort.")
		}
	}
	if result.Claim != nil {
		if len(result.Claim.Reasons) > 1 {
			state := "is " + string(result.Claim.Verdict)
			if result.Claim.Verdict.Holds() {
				state = "holds"
			}
			p.paragraph("The claim O(%s) %s. It was tested along each of its sizes:", result.Claim.Bound, state)
		}
		p.paragraph("%s", strings.Join(result.Claim.Reasons, " "))
		if result.Claim.Verdict.Holds() {
			p.paragraph("%s", growth.NoProof)
		}
	}
}

// standingSentences names the rung that a solution grows like, and the next one.
func standingSentences(game impl.Game, g *Growth) []string {
	bound := func(rung *Rung) string { return rung.Bound.Pretty(game.SizeName) }
	var sentences []string
	switch like := g.Like; {
	case like != nil && bigo.Compare(like.Bound, g.Class.Bound) != 0:
		sentences = append(sentences, fmt.Sprintf("It grows like %s: %s, within that solver's bound of %s.", like.Name, g.words(game), bound(like)))
	case like != nil:
		sentences = append(sentences, fmt.Sprintf("It grows like %s: %s.", like.Name, g.words(game)))
	case g.Next != nil:
		sentences = append(sentences, "No solver on our ladder grows in the same way.")
	}
	if g.Peers != nil {
		sentences[0] += fmt.Sprintf(" Steps cannot tell that rung from %s, with the same bound.", english.WordSeries(g.Peers, "or"))
	}
	switch next := g.Next; {
	case next == nil && len(game.Solvers) > 0:
		return append(sentences, "No solver on our ladder grows more slowly.")
	case next == nil:
		return sentences
	case g.Like != nil && next.Bound == g.Like.Bound:
		return append(sentences, fmt.Sprintf("The next rung is %s, which does less work within the same bound. %s", next.Name, next.Idea))
	default:
		return append(sentences, fmt.Sprintf("The next rung is %s, with the bound %s. %s", next.Name, bound(next), next.Idea))
	}
}
