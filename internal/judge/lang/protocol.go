package lang

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit"
)

// dialect is a line protocol: a request on stdin, a reply on stdout.
type dialect struct {
	greets    bool // the process sends a reply once it has loaded
	request   func(in impl.Input, calls int) string
	isReply   replyFilter
	parse     func(game impl.Game, line string) (Reply, error)
	stallHint string
}

// replyFilter tells replies from the solution's own prints. Tag is the process's [tagVariable].
type replyFilter func(tag, line []byte) (reply []byte, ok bool)

// harnessDialect is private to the harnesses. A request is "CALLS NUMBER...". A reply starts
// with a line break of its own and the tag, so that no print can be mistaken for one:
//
//	TAG ready
//	TAG answer CALLS NANOSECONDS TEXT
//	TAG crash|memory LINE 0 TEXT
//	TAG lacks 0 0 LIBRARY
//	TAG missing
//
// The last two say that a library is not installed, and that the method was not found. A build
// that counts steps sends them in place of the nanoseconds, and may add a comma and the bytes that
// it allocated.
func harnessDialect() dialect {
	return dialect{
		greets: true,
		request: func(in impl.Input, calls int) string {
			return strconv.Itoa(calls) + " " + gamekit.JoinNumbers(in, " ") + "\n"
		},
		isReply: func(tag, line []byte) ([]byte, bool) { return bytes.CutPrefix(line, tag) },
		parse:   parseHarnessReply,
	}
}

var errMissingMethod = errors.New("the harness found no method")

func parseHarnessReply(game impl.Game, line string) (Reply, error) {
	if line == " ready" {
		return Reply{}, nil
	}
	if line == " missing" {
		return Reply{}, errMissingMethod
	}
	if fields := strings.SplitN(line, " ", 5); len(fields) == 5 {
		number, _ := strconv.Atoi(fields[2])
		spent, allocated, _ := strings.Cut(fields[3], ",")
		nanoseconds, _ := strconv.ParseInt(spent, 10, 64)
		bytes, _ := strconv.ParseInt(allocated, 10, 64)
		text := fields[4]
		switch fields[1] {
		case "answer":
			return Reply{Answer: visible(text), Calls: number, Elapsed: time.Duration(nanoseconds), bytes: bytes}, nil
		case "crash":
			return Reply{}, &Fault{Kind: Crash, Line: number, Message: text}
		case "memory":
			return Reply{}, &Fault{Kind: OutOfMemory, Line: number, Message: text}
		case "lacks":
			return Reply{}, &Unusable{Reason: "needs " + text + ", which is not installed; install it to judge this file"}
		}
	}
	return Reply{}, fmt.Errorf("the harness for %s sent %q", game.Name, line)
}

// commandDialect is the documented protocol: "NUMBER..." in, "ANSWER [NANOSECONDS]" out.
func commandDialect() dialect {
	return dialect{
		request: func(in impl.Input, _ int) string { return gamekit.JoinNumbers(in, " ") + "\n" },
		isReply: func(_, line []byte) ([]byte, bool) {
			line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF")))
			return line, len(line) > 0 && line[0] != '#'
		},
		parse:     parseCommandReply,
		stallHint: "; the command must answer each line as it comes, and flush its output",
	}
}

func parseCommandReply(game impl.Game, line string) (Reply, error) {
	fields := strings.Fields(line)
	reply := Reply{Answer: visible(line), Calls: 1, RoundTrip: true}
	if len(fields) == 0 || len(fields) > 2 {
		return reply, nil
	}
	// Languages differ in how they print a boolean or a string.
	answer := impl.Answer(strings.Trim(fields[0], `"`))
	if answerTypeOf(game) == boolean {
		answer = impl.Answer(strings.ToLower(string(answer)))
	}
	if !IsAnswer(game, answer) {
		return reply, nil
	}
	if len(fields) == 1 {
		reply.Answer = answer
	} else if nanoseconds, err := strconv.ParseFloat(fields[1], 64); err == nil && nanoseconds >= 0 && nanoseconds < 1<<62 {
		reply = Reply{Answer: answer, Calls: 1, Elapsed: time.Duration(nanoseconds)}
	}
	return reply, nil
}

// IsAnswer tells whether text has the form of one of the game's answers.
func IsAnswer(game impl.Game, text impl.Answer) bool {
	if game.Answers != nil {
		return slices.Contains(game.Answers, text)
	}
	_, err := strconv.ParseInt(string(text), 10, 64)
	return err == nil
}

// visible quotes a text whose ends could not be seen, and cuts a long one short.
func visible(text string) impl.Answer {
	const most = 80
	if len(text) > most {
		text = strings.ToValidUTF8(text[:most], "") + "…"
	}
	if text == "" || text != strings.TrimSpace(text) {
		text = strconv.Quote(text)
	}
	return impl.Answer(text)
}
