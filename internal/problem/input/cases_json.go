package input

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"example.com/solvebench/impl"
)

type fields map[string]json.RawMessage

// parseJSON reads one object after another, so that indented objects and an array of them work too.
func parseJSON(game impl.Game, text []byte) (entries []CaseLine, notes []string, err error) {
	ignored := map[string]bool{}
	rest, line := text, 1
	skip := func(n int) {
		line += bytes.Count(rest[:n], []byte("\n"))
		rest = rest[n:]
	}
	inArray := bytes.HasPrefix(bytes.TrimSpace(text), []byte("["))
	if inArray {
		skip(bytes.IndexByte(rest, '[') + 1)
	}
	for {
		skip(len(rest) - len(bytes.TrimLeftFunc(rest, func(r rune) bool { return isBlank(r) || r == ',' })))
		if len(rest) == 0 && inArray {
			return nil, nil, atLine(line, errors.New("the array of cases is never closed; is the file cut short?"))
		}
		if len(rest) == 0 || inArray && string(bytes.TrimSpace(rest)) == "]" {
			break
		}
		object, length, err := nextObject(rest)
		if err != nil {
			return nil, nil, atLine(line, err)
		}
		parsed, err := object.toCase(game)
		if err != nil {
			return nil, nil, atLine(line, err)
		}
		for name := range object {
			ignored[fmt.Sprintf("%.40q", name)] = true
		}
		entries = append(entries, CaseLine{parsed, line})
		skip(length)
	}
	if len(ignored) > 0 {
		notes = append(notes, "ignored the fields "+strings.Join(slices.Sorted(maps.Keys(ignored)), ", "))
	}
	return entries, notes, nil
}

func nextObject(text []byte) (fields, int, error) {
	if text[0] != '{' {
		return nil, 0, errors.New(`want a case such as {"input":[10,11],"answer":false}`)
	}
	var object fields
	decoder := json.NewDecoder(bytes.NewReader(text))
	if err := decoder.Decode(&object); errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, 0, errors.New("the case is cut short")
	} else if err != nil {
		return nil, 0, fmt.Errorf("bad JSON: %w", err)
	}
	return object, int(decoder.InputOffset()), nil
}

// take removes a field, whatever its letter case. Null counts as absent.
func (f fields) take(name string) (string, bool) {
	for _, key := range slices.Sorted(maps.Keys(f)) {
		if strings.EqualFold(strings.TrimSpace(key), name) {
			text := string(f[key])
			delete(f, key)
			return text, text != "null"
		}
	}
	return "", false
}

// toCase leaves in f the fields that it does not know.
func (f fields) toCase(game impl.Game) (c impl.Case, err error) {
	text, ok := f.take("input")
	if !ok {
		return c, errors.New(`the case has no "input"`)
	}
	if c.Input, err = parseArguments(game, text); err != nil {
		return c, err
	}
	if text, ok := f.take("answer"); ok {
		if c.Answer, err = parseAnswer(game, text); err != nil {
			return c, err
		}
	}
	if text, ok := f.take("value"); ok {
		if c.Value, err = parseValue(game, c, text); err != nil {
			return c, err
		}
	}
	if text, ok := f.take("source"); ok && json.Unmarshal([]byte(text), &c.Source) != nil {
		c.Source = text
	}
	if c.Answer == "" && c.Value == nil && len(f) > 0 {
		return c, fmt.Errorf(`unknown field %.40q; the expectations are "answer" and "value"`, slices.Sorted(maps.Keys(f))[0])
	}
	return c, nil
}

func parseArguments(game impl.Game, text string) (impl.Input, error) {
	var items []json.RawMessage
	if json.Unmarshal([]byte(text), &items) != nil {
		return nil, fmt.Errorf(`"input" must be the list of arguments: [%s]`, strings.Join(game.Params, ", "))
	}
	nested := game.Row && len(items) == len(game.Params) && items[0][0] == '['
	if nested {
		var row []json.RawMessage
		if err := json.Unmarshal(items[0], &row); err != nil {
			return nil, err
		}
		items = append(row, items[1:]...)
	} else if game.Row && len(game.Params) > 1 {
		return nil, fmt.Errorf(`"input" must be the list of arguments, the first in brackets: [[%s], %s]`,
			game.Params[0], strings.Join(game.Params[1:], ", "))
	}
	in := make(impl.Input, len(items))
	for i, item := range items {
		var err error
		if in[i], err = Number(strings.Trim(string(item), `"`)); err != nil {
			return nil, fmt.Errorf("in the input of %s, %w", game.Name, err)
		}
	}
	return in, game.Validate(in)
}

func parseValue(game impl.Game, c impl.Case, text string) (*int64, error) {
	if !game.Scored {
		return nil, fmt.Errorf(`%s has no "value", only an "answer"`, game.Name)
	}
	value, err := Number(strings.Trim(text, `"`))
	if err != nil {
		return nil, fmt.Errorf("the value %w", err)
	}
	if implied := game.Answer(c.Input, value); c.Answer != "" && c.Answer != implied {
		return nil, fmt.Errorf("the value %d means %s, but the answer is %s", value, implied, c.Answer)
	}
	return &value, nil
}
