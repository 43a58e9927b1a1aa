package input

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/files"
)

// CaseLine is a case and the line on which it starts.
type CaseLine struct {
	impl.Case
	Line int
}

// ParseCases reads inputs with their expected answers from text with LF line ends, which is either
// JSON Lines or leetgo's testcases.txt. Every case that it returns is valid for game.
func ParseCases(game impl.Game, text []byte) (entries []CaseLine, notes []string, err error) {
	text = blankComments(text)
	if start := bytes.TrimSpace(text); bytes.HasPrefix(start, []byte("{")) || bytes.HasPrefix(start, []byte("[")) {
		entries, notes, err = parseJSON(game, text)
	} else {
		entries, err = parseLeetgo(game, string(text))
	}
	if err == nil && len(entries) == 0 {
		err = errors.New("holds no cases")
	}
	return entries, notes, err
}

// blankComments empties each comment line, so that the line numbers stay as they are.
func blankComments(text []byte) []byte {
	lines := bytes.Split(text, []byte("\n"))
	for i, line := range lines {
		if line = bytes.TrimSpace(line); bytes.HasPrefix(line, []byte("#")) || bytes.HasPrefix(line, []byte("//")) {
			lines[i] = nil
		}
	}
	return bytes.Join(lines, []byte("\n"))
}

// parseAnswer takes the answer with or without quotes, in any letter case.
func parseAnswer(game impl.Game, text string) (impl.Answer, error) {
	text = strings.Trim(text, `" `)
	if game.Answers == nil {
		n, err := Number(text)
		if err != nil {
			return "", fmt.Errorf("the answer %w", err)
		}
		return impl.Answer(strconv.FormatInt(n, 10)), nil
	}
	var possible []string
	for _, answer := range game.Answers {
		if strings.EqualFold(text, string(answer)) {
			return answer, nil
		}
		possible = append(possible, string(answer))
	}
	return "", fmt.Errorf("the answer is %.40q, but %s answers %s", text, game.Name, strings.Join(possible, " or "))
}

func isBlank(r rune) bool { return unicode.IsSpace(r) || files.IsStray(r) }

func atLine(line int, err error) error {
	return fmt.Errorf("line %d: %w", line, err)
}
