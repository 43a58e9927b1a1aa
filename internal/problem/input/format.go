package input

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/gamekit"
)

// Format writes the whole input so that [Parse] reads it back: "[1,5,2]", "10 11" or "[1,2,5] 11".
func Format(game impl.Game, in impl.Input) string {
	return strings.Join(arguments(game, in, wholeRow), " ")
}

// Brief is [Format] for a message: it leaves out the middle of a long row.
func Brief(game impl.Game, in impl.Input) string {
	return strings.Join(arguments(game, in, gamekit.ShowRow), " ")
}

// Arguments writes the input as a case file holds it: [[1,5,2]], [10,11] or [[1,2,5],11].
func Arguments(game impl.Game, in impl.Input) json.RawMessage {
	return json.RawMessage("[" + strings.Join(arguments(game, in, wholeRow), ",") + "]")
}

func wholeRow(row []int64) string { return "[" + gamekit.JoinNumbers(row, ",") + "]" }

func arguments(game impl.Game, in impl.Input, writeRow func([]int64) string) []string {
	var written []string
	row, rest := game.Split(in)
	if game.Row {
		written = append(written, writeRow(row))
	}
	for _, number := range rest {
		written = append(written, strconv.FormatInt(number, 10))
	}
	return written
}

// AnswerJSON writes an answer as a JSON boolean, number or string, whichever it is.
func AnswerJSON(answer impl.Answer) json.RawMessage {
	if n, err := strconv.ParseInt(string(answer), 10, 64); err == nil {
		return json.RawMessage(strconv.FormatInt(n, 10))
	}
	if answer == impl.Bool(true) || answer == impl.Bool(false) {
		return json.RawMessage(answer)
	}
	text, _ := json.Marshal(string(answer)) // a string always encodes
	return text
}

// Outcome writes a result for people: "false", or "false (value -2)".
func Outcome(game impl.Game, in impl.Input, result impl.Result) string {
	answer := string(game.AnswerOf(in, result))
	if game.Scored && result.HasValue() {
		return answer + " (value " + strconv.FormatInt(result.Value, 10) + ")"
	}
	return answer
}

// Limits describes a range of inputs: "n from 1 to 20, numbers from 0 to 9".
func Limits(game impl.Game, limits impl.Limits) string {
	text := fmt.Sprintf("%s from %s to %s", game.SizeName, display.Count(limits.MinSize), display.Count(limits.MaxSize))
	values := "numbers"
	if !game.Row {
		values = strings.Join(game.Params[1:], " and ")
	} else if len(game.Params) > 1 {
		values = "numbers in " + game.Params[0]
	}
	if values == "" {
		return text
	}
	return fmt.Sprintf("%s, %s from %s to %s", text, values, display.Count(limits.MinValue), display.Count(limits.MaxValue))
}
