package judge

import (
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/proc"
	"example.com/solvebench/internal/judge/lang"
	"example.com/solvebench/internal/problem/input"
)

// replay returns a command that shows the failure again, or "" if it would be too long to read.
func (s *session) replay() string {
	const longest = 400
	if s.options.Inputs != nil {
		return ""
	}
	words := []string{proc.ProgramName() + " judge", s.Game.Name, display.ShellWord(s.submission.Path)}
	if s.submission.Path == "" {
		words[2] = "--exec " + display.ShellWord(s.submission.Command)
	}
	if language := s.submission.Language; language != nil {
		words = append(words, "--language", language.ID())
	}
	limits, defaults := s.options.Limits, lang.DefaultLimits()
	if limits.Time != defaults.Time {
		words = append(words, "--time-limit", limits.Time.String())
	}
	if limits.Memory != defaults.Memory {
		words = append(words, "--memory-limit", display.ShellWord(humanize.IBytes(limits.Memory)))
	}
	if s.options.Beyond {
		words = append(words, "--beyond")
	}
	command := strings.Join(words, " ")
	for _, in := range append(slices.Clone(s.Failure.Before), s.Failure.Input) {
		text := input.Format(s.Game, in)
		if strings.ContainsAny(text, "[ ") { // quotes read better than backslashes
			text = "'" + text + "'"
		}
		if command += " --input " + text; len(command) > longest {
			return ""
		}
	}
	return command
}
