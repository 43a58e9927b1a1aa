package gamekit

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
	"sync"

	"example.com/solvebench/impl"
)

// A game records answers for its checks where its second method is too slow to find them on every
// run. No solver reads them.
//
// After the line "version 1", each line has an input and its answer. The last number of the input
// may be a range, and then the exceptions follow. A line that starts with # is a comment.
//
//	30 300 true
//	4 1..10 true except 5 10
const recordedVersion = "version 1"

// recordedLine holds the answers for the inputs that differ only in their last number.
type recordedLine struct {
	Leading     impl.Input // the numbers before the last
	First, Last int64
	Answer      bool
	Except      []int64
}

// parseRecorded reads a file of recorded answers.
func parseRecorded(text string) ([]recordedLine, error) {
	var lines []recordedLine
	versioned := false
	for number, text := range strings.Split(text, "\n") {
		switch text = strings.TrimSpace(text); {
		case text == "" || text[0] == '#':
		case !versioned && text != recordedVersion:
			return nil, fmt.Errorf("line %d: want %q, but got %q", number+1, recordedVersion, text)
		case !versioned:
			versioned = true
		default:
			line, ok := parseRecordedLine(text)
			if !ok {
				return nil, fmt.Errorf("line %d: want an input and its answer, but got %q", number+1, text)
			}
			lines = append(lines, line)
		}
	}
	return lines, nil
}

func parseRecordedLine(text string) (line recordedLine, ok bool) {
	stated, exceptions, _ := strings.Cut(text, " except ")
	words := strings.Fields(stated)
	if len(words) < 2 {
		return line, false
	}
	answer := words[len(words)-1] == "true"
	ok = answer || words[len(words)-1] == "false"
	numbers := func(words ...string) (parsed []int64) {
		for _, word := range words {
			n, err := strconv.ParseInt(word, 10, 64)
			parsed, ok = append(parsed, n), ok && err == nil
		}
		return parsed
	}
	ends := numbers(strings.SplitN(words[len(words)-2], "..", 2)...)
	line = recordedLine{
		Leading: numbers(words[:len(words)-2]...), First: ends[0], Last: ends[len(ends)-1],
		Answer: answer, Except: numbers(strings.Fields(exceptions)...),
	}
	return line, ok && line.First <= line.Last
}

func (l recordedLine) input(last int64) impl.Input { return append(slices.Clone(l.Leading), last) }

// RecordedCases is the [impl.Checks.Recorded] of an embedded file. Source says who found the answers.
func RecordedCases(text, source string) iter.Seq[impl.Case] {
	parse := sync.OnceValues(func() ([]recordedLine, error) { return parseRecorded(text) })
	return func(yield func(impl.Case) bool) {
		lines, err := parse()
		if err != nil {
			panic(err) // the file is part of the program, and its game's tests read it
		}
		for _, line := range lines {
			for last := line.First; last <= line.Last; last++ {
				answer := impl.Bool(line.Answer != slices.Contains(line.Except, last))
				if !yield(impl.Case{Input: line.input(last), Answer: answer, Source: source}) {
					return
				}
			}
		}
	}
}
