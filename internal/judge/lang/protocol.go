package lang

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit"
)

// A program gets a request on stdin, and sends a reply on stdout. Each is one line.
//
// A command speaks the documented protocol: "NUMBER..." in, and "ANSWER [NANOSECONDS]" out.
//
// A harness gets "CALLS NUMBER...". Its reply starts with a line break and the random tag in
// [tagVariable], so that nothing that the solution prints can be mistaken for one:
//
//	TAG ready                          the solution has loaded
//	TAG missing                        it does not have the method
//	TAG answer CALLS NANOSECONDS TEXT  a counted build sends STEPS[,BYTES] for NANOSECONDS
//	TAG crash|memory LINE 0 TEXT       it has failed, or run out of memory
//	TAG lacks 0 0 LIBRARY              it needs a library that is not installed
//
// A harness gives each call its own copy of the input, and leaves the solution an empty stdin, so that
// it cannot read the next request.

func (p *Program) request(in impl.Input, calls int) string {
	if p.isCommand() {
		return gamekit.JoinNumbers(in, " ") + "\n"
	}
	return strconv.Itoa(calls) + " " + gamekit.JoinNumbers(in, " ") + "\n"
}

// replyFilter returns the reply in a line of stdout, or false if the solution itself printed the line.
type replyFilter func(tag, line []byte) (reply []byte, ok bool)

func isHarnessReply(tag, line []byte) ([]byte, bool) { return bytes.CutPrefix(line, tag) }

func isCommandReply(_, line []byte) ([]byte, bool) {
	line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF")))
	return line, len(line) > 0 && line[0] != '#'
}

func (p *Program) parseHarnessReply(line string) (Reply, error) {
	fields := append(strings.SplitN(strings.TrimPrefix(line, " "), " ", 4), "", "", "")
	kind, text := fields[0], fields[3]
	number, _ := strconv.Atoi(fields[1])
	spent, allocated, _ := strings.Cut(fields[2], ",")
	cost, _ := strconv.ParseInt(spent, 10, 64)
	switch kind {
	case "ready":
		return Reply{}, nil
	case "missing":
		return Reply{}, p.build.missingMethod()
	case "answer":
		reply := Reply{Answer: visible(text), Calls: number, Elapsed: time.Duration(cost)}
		if p.inMode(counted) {
			reply.Steps, reply.Elapsed = cost, p.running.spent
			reply.Bytes, _ = strconv.ParseInt(allocated, 10, 64)
		}
		return reply, nil
	case "crash":
		return Reply{}, &Fault{Kind: Crash, Line: number, Message: text}
	case "memory":
		return Reply{}, &Fault{Kind: OutOfMemory, Line: number, Message: text}
	case "lacks":
		return Reply{}, unusable("needs %s, which is not installed; install it to judge this file", text)
	}
	return Reply{}, fmt.Errorf("the harness for %s sent %q", p.Language, line)
}

// parseCommandReply takes a line that is not in the protocol's form for a wrong answer.
func parseCommandReply(game impl.Game, line string) Reply {
	fields := strings.Fields(line)
	reply := Reply{Answer: visible(line), Calls: 1, RoundTrip: true}
	if len(fields) == 0 || len(fields) > 2 {
		return reply
	}
	// Languages differ in how they print a boolean or a string.
	answer := impl.Answer(strings.Trim(fields[0], `"`))
	if answerTypeOf(game) == boolean {
		answer = impl.Answer(strings.ToLower(string(answer)))
	}
	if !IsAnswer(game, answer) {
		return reply
	}
	if len(fields) == 1 {
		reply.Answer = answer
	} else if nanoseconds, err := strconv.ParseFloat(fields[1], 64); err == nil && nanoseconds >= 0 && nanoseconds < 1<<62 {
		reply = Reply{Answer: answer, Calls: 1, Elapsed: time.Duration(nanoseconds)}
	}
	return reply
}

// IsAnswer reports whether text has the form of one of the game's answers.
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
