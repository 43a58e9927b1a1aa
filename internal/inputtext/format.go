package inputtext

import (
	"encoding/json"
	"strconv"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit"
)

// Format writes the whole input so that [Parse] reads it back: "[1,5,2]" or "10 11".
func Format(game impl.Game, in impl.Input) string {
	if game.Row {
		return "[" + gamekit.JoinNumbers(in, ",") + "]"
	}
	return gamekit.JoinNumbers(in, " ")
}

// Brief is [Format] for a message: it leaves out the middle of a long row.
func Brief(game impl.Game, in impl.Input) string {
	if game.Row {
		return gamekit.ShowRow(in)
	}
	return Format(game, in)
}

// Arguments writes the input as a case file holds it: [[1,5,2]] or [10,11].
func Arguments(game impl.Game, in impl.Input) json.RawMessage {
	if game.Row {
		return json.RawMessage("[" + Format(game, in) + "]")
	}
	return json.RawMessage("[" + gamekit.JoinNumbers(in, ",") + "]")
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
