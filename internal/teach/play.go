package teach

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/problem/perfect"
)

// PlayOptions are the settings of [Play].
type PlayOptions struct {
	Side  perfect.Side // the person's
	Hints bool         // before every move, unasked
	// Echo repeats what is read, where no terminal has shown it.
	Echo bool
}

type match struct {
	*perfect.Player
	settings PlayOptions
	lines    <-chan line
	out      io.Writer

	state perfect.State
	turns []turn // the person's
}

// turn is a move that the person chose, beside the best one.
type turn struct {
	before       perfect.State
	chosen, best perfect.Option
}

var errLeft = errors.New("left the game")

// RequirePlayable fails for a game that cannot be played against an opponent.
func RequirePlayable(game impl.Game) error {
	switch {
	case game.Solo:
		return fmt.Errorf("%s is for one player and has no opponent; 'solvebench explain' shows a best choice", game.Name)
	case game.Rules.Moves == nil:
		return fmt.Errorf("%s states no Rules, so it has no moves to play; 'solvebench solve' gives the answer", game.Name)
	}
	return nil
}

// Play reads the person's moves from in until the game or the input ends, or ctx does.
func Play(ctx context.Context, player *perfect.Player, in io.Reader, out io.Writer, options PlayOptions) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	m := &match{Player: player, settings: options, lines: readLines(ctx, in), out: out, state: player.Start()}
	m.say("%s. %s", m.Game.Title, m.Game.Summary)
	m.say("You move %v. %s", options.Side, help)
	for !m.Over(m.state) {
		if err := m.takeTurn(ctx); errors.Is(err, errLeft) {
			m.say("You left the game unfinished.")
			m.review()
			return nil
		} else if err != nil {
			return err
		}
	}
	lead, err := m.Lead(ctx, m.state)
	if err == nil {
		m.announce(lead)
		m.review()
	}
	return err
}

const help = "Type a move, or hint, undo or quit."

func (m *match) say(format string, args ...any) {
	fmt.Fprint(m.out, display.Wrap("", fmt.Sprintf(format, args...)))
}

func (m *match) takeTurn(ctx context.Context) error {
	options, err := m.Options(ctx, m.state)
	if err != nil {
		return err
	}
	if m.state.Turn == m.settings.Side {
		return m.ask(ctx, options)
	}
	move := m.Best(m.state, options).Move
	m.say("The solver %s.", m.Game.Rules.Tell(move))
	m.state = m.state.After(move)
	return nil
}

// ask prompts until the person moves, takes a move back or leaves.
func (m *match) ask(ctx context.Context, options []perfect.Option) error {
	fmt.Fprintln(m.out)
	m.say("Move %d: %s%s", m.state.Moves+1, m.Game.Rules.Show(m.Input, m.state.At), m.scores("; "))
	if m.settings.Hints {
		m.hint(options)
	}
	for {
		typed, err := m.prompt(ctx, "Your move ("+choices(options)+"): ")
		if err != nil {
			return err
		}
		if chosen, ok := find(options, typed); ok {
			m.turns = append(m.turns, turn{before: m.state, chosen: chosen, best: m.Best(m.state, options)})
			m.state = m.state.After(chosen.Move)
			return nil
		}
		switch typed {
		case "":
		case "quit", "q", "exit":
			return errLeft
		case "hint", "h":
			m.hint(options)
		case "undo", "u":
			if last := len(m.turns) - 1; last >= 0 {
				m.state, m.turns = m.turns[last].before, m.turns[:last]
				return nil
			}
			m.say("You have made no move yet.")
		case "help", "?":
			m.say(help)
		default:
			m.say("%.40q is not a legal move. %s", typed, help)
		}
	}
}

// find returns the one move whose label was typed. Where labels are words, their start or the
// number gained is enough.
func find(options []perfect.Option, typed string) (perfect.Option, bool) {
	number, notNumber := strconv.ParseInt(typed, 10, 64)
	matches := slices.DeleteFunc(slices.Clone(options), func(option perfect.Option) bool {
		if label, err := strconv.ParseInt(option.Label, 10, 64); err == nil {
			return notNumber != nil || number != label
		}
		if notNumber == nil {
			return number != option.Gain
		}
		return typed == "" || !strings.HasPrefix(option.Label, typed)
	})
	if len(matches) != 1 {
		return perfect.Option{}, false
	}
	return matches[0], true
}

func choices(options []perfect.Option) string {
	const mostNamed = 20
	labels := make([]string, len(options))
	for i, option := range options {
		labels[i] = option.Label
	}
	if len(labels) > mostNamed {
		labels = slices.Replace(labels, mostNamed/2, len(labels)-1, "…")
	}
	return strings.Join(labels, ", ")
}

func (m *match) scores(separator string) string {
	if !m.Game.Scored {
		return ""
	}
	you := m.settings.Side
	return fmt.Sprintf("%syou have %s, the solver %s", separator, display.Count(m.state.Scores[you]), display.Count(m.state.Scores[you.Other()]))
}
