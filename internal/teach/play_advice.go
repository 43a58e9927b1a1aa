package teach

import (
	"fmt"
	"slices"

	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/problem/perfect"
)

func (m *match) outcome(lead int64) perfect.Outcome {
	return perfect.OutcomeFor(m.settings.Side, m.Game, m.Input, lead)
}

// fate returns what the first player's final lead means for the person: "win by 222", "lose".
func (m *match) fate(lead int64) string {
	outcome := m.outcome(lead)
	verb := map[perfect.Outcome]string{perfect.Win: "win", perfect.Draw: "draw", perfect.Loss: "lose"}[outcome]
	switch {
	case !m.Game.Scored || outcome == perfect.Draw:
		return verb
	case lead == 0:
		return verb + " on a tie"
	}
	return verb + " by " + display.Count(max(lead, -lead))
}

func (m *match) hint(options []perfect.Option) {
	best := m.Best(m.state, options)
	equals := slices.DeleteFunc(slices.Clone(options), func(option perfect.Option) bool { return option.Lead != best.Lead })
	if len(equals) == len(options) {
		m.say("Hint: it makes no difference; with best play you %s.", m.fate(best.Lead))
	} else {
		m.say("Hint: play %s; with best play you then %s.", choices(equals), m.fate(best.Lead))
	}
}

func (m *match) announce(lead int64) {
	fmt.Fprintln(m.out)
	m.say("You %s%s.", m.fate(lead), m.scores(": "))
}

// review names each move that changed the outcome, or else the first that cost points. The solver
// never gives anything back, so there are at most two.
func (m *match) review() {
	if len(m.turns) == 0 {
		return
	}
	decided := false
	for _, t := range m.turns {
		switch after := m.outcome(t.chosen.Lead); {
		case after == m.outcome(t.best.Lead):
			continue
		case after == perfect.Loss:
			m.criticise(t, "lost the game")
		default:
			m.criticise(t, "gave up the win")
		}
		decided = true
	}
	if decided {
		return
	}
	if m.outcome(m.turns[0].best.Lead) == perfect.Loss {
		m.say("No move of yours lost the game: against perfect play, it was lost from the start.")
	}
	if i := slices.IndexFunc(m.turns, func(t turn) bool { return t.chosen.Lead != t.best.Lead }); i >= 0 {
		m.criticise(m.turns[i], "was the first to cost points")
	} else {
		m.say("Every move of yours was a best one.")
	}
}

func (m *match) criticise(t turn, harm string) {
	m.say("Move %d %s: at %s you played %s. Play %s there and you %s.", t.before.Moves+1, harm,
		m.Game.Rules.Show(m.Input, t.before.At), t.chosen.Label, t.best.Label, m.fate(t.best.Lead))
}
