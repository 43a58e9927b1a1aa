package input

import (
	"errors"
	"fmt"
	"strings"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/lazy"
)

// block is the lines under one "input:" and its "output:".
type block struct {
	start, outputStart int
	arguments, output  []numberedLine
}

type numberedLine struct {
	number int
	text   string
}

var heading = lazy.Regexp(`(?i)^(input|output)\s*:\s*(.*)$`)

func parseLeetgo(game impl.Game, text string) ([]CaseLine, error) {
	blocks, err := splitBlocks(text)
	if err != nil {
		return nil, err
	}
	entries := make([]CaseLine, len(blocks))
	for i, block := range blocks {
		if entries[i], err = block.toEntry(game); err != nil {
			return nil, err
		}
	}
	return entries, nil
}

func splitBlocks(text string) ([]*block, error) {
	var (
		blocks  []*block
		current *block
	)
	for i, line := range strings.Split(text, "\n") {
		number, line := i+1, strings.TrimFunc(line, isBlank)
		if parts := heading().FindStringSubmatch(line); parts != nil {
			switch {
			case strings.EqualFold(parts[1], "input"):
				current = &block{start: number}
				blocks = append(blocks, current)
			case current == nil || current.outputStart > 0:
				return nil, atLine(number, errors.New(`"output:" has no "input:" before it`))
			default:
				current.outputStart = number
			}
			line = parts[2]
		}
		switch {
		case line == "":
		case current == nil:
			return nil, atLine(number, fmt.Errorf(`want a JSON case or "input:", but got %.40q`, line))
		case current.outputStart == 0:
			current.arguments = append(current.arguments, numberedLine{number, line})
		default:
			current.output = append(current.output, numberedLine{number, line})
		}
	}
	return blocks, nil
}

func (b *block) toEntry(game impl.Game) (CaseLine, error) {
	entry := CaseLine{Line: b.start}
	switch {
	case b.outputStart == 0:
		return entry, atLine(b.start, errors.New(`this "input:" has no "output:"`))
	case len(b.output) > 1:
		return entry, atLine(b.output[1].number, errors.New(`a second line of output; is "input:" missing?`))
	case len(b.arguments) == 0 || len(b.arguments) > len(game.Params):
		return entry, atLine(b.start, fmt.Errorf("%s takes a line for each of [%s], but this input has %d",
			game.Name, strings.Join(game.Params, ", "), len(b.arguments)))
	}
	var err error
	if entry.Input, err = b.input(game); err != nil {
		return entry, err
	}
	// leetgo leaves the output empty where it is not known.
	if len(b.output) == 1 {
		if entry.Answer, err = parseAnswer(game, b.output[0].text); err != nil {
			return entry, atLine(b.output[0].number, err)
		}
	}
	return entry, nil
}

func (b *block) input(game impl.Game) (impl.Input, error) {
	var text strings.Builder
	for _, argument := range b.arguments {
		// Blank lines keep the spacing, so that a place in the text is an offset from the first line.
		text.WriteString(strings.Repeat("\n", argument.number-b.arguments[0].number-strings.Count(text.String(), "\n")))
		text.WriteString(argument.text)
	}
	first := b.arguments[0].number
	in, notes, err := Parse(game, []byte(text.String()))
	if place, ok := errors.AsType[*PlaceError](err); ok {
		return nil, atLine(first+place.Line-1, errors.New(place.Cause))
	}
	if err == nil && len(notes) > 0 {
		err = fmt.Errorf("%.40q is not an argument", b.arguments[0].text)
	}
	if err != nil {
		return nil, atLine(first, err)
	}
	return in, nil
}
