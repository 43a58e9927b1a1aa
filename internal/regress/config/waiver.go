package config

import (
	"context"
	"fmt"
	"strings"

	"example.com/solvebench/internal/base/lazy"
)

// Trailer is the key of the line in a commit message that accepts a slowdown:
//
//	Accept-Slowdown: ^BenchmarkParse/large$ the parser now checks UTF-8
const Trailer = "Accept-Slowdown"

// Waiver accepts a slowdown in the benchmarks that match its pattern.
type Waiver struct {
	Pattern Pattern `json:"pattern"`
	Reason  string  `json:"reason,omitempty"`
	Commit  string  `json:"commit,omitempty"` // whose message has the trailer; "" for --accept
}

// String says where the waiver comes from.
func (w Waiver) String() string {
	if w.Commit == "" {
		return "--accept " + w.Pattern.String()
	}
	return fmt.Sprintf("%s: %s in commit %.12s", Trailer, w.Pattern, w.Commit)
}

// WithReason says where the waiver comes from, and why it was given.
func (w Waiver) WithReason() string { return strings.TrimSuffix(w.String()+": "+w.Reason, ": ") }

// FlagWaivers returns the waivers for the values of --accept.
func FlagWaivers(texts []string) (waivers []Waiver, err error) {
	patterns, err := ParsePatterns("--accept", texts)
	for _, pattern := range patterns {
		waivers = append(waivers, Waiver{Pattern: pattern})
	}
	return waivers, err
}

// Git runs git in a repository, and returns what it printed.
type Git func(ctx context.Context, args ...string) (string, error)

// ReadWaivers returns the waivers in the commits that head has and base lacks, so a waiver ends
// when its commit is merged into the base. An empty base means all of head's commits. A trailer
// that cannot be used is a warning, since a commit that has been pushed cannot always be reworded.
func ReadWaivers(ctx context.Context, git Git, base, head string) (waivers []Waiver, warnings []string, err error) {
	args := []string{"log", "--no-show-signature", "--encoding=UTF-8", "-z", "--format=%H%n%B", "--reverse",
		"--regexp-ignore-case", "--fixed-strings", "--grep=" + Trailer, "--end-of-options", head}
	if base != "" {
		args = append(args, "^"+base)
	}
	log, err := git(ctx, append(args, "--")...)
	if err != nil {
		return nil, nil, err
	}
	for record := range strings.SplitSeq(log, "\x00") {
		commit, message, _ := strings.Cut(record, "\n")
		found, problems := ParseWaivers(commit, message)
		if found != nil && base != "" && mayBeInBase(ctx, git, base, commit) {
			found, problems = nil, []string{fmt.Sprintf("the %s trailer of commit %.12s is ignored: the clone is too shallow "+
				"to show that the base lacks that commit; run 'git fetch --unshallow'", Trailer, commit)}
		}
		waivers, warnings = append(waivers, found...), append(warnings, problems...)
	}
	return waivers, warnings, nil
}

// mayBeInBase reports whether a commit could lie in the part of the base's history that a shallow
// clone has cut off. It cannot if it descends from every commit at which that history ends.
func mayBeInBase(ctx context.Context, git Git, base, commit string) bool {
	if shallow, _ := git(ctx, "rev-parse", "--is-shallow-repository"); strings.TrimSpace(shallow) == "false" {
		return false
	}
	ends, err := git(ctx, "rev-list", "--max-parents=0", "--end-of-options", base, "^"+commit, "--")
	return err != nil || strings.TrimSpace(ends) != ""
}

// trailerLine may stand anywhere in a message, and be indented: a squash joins several messages.
var trailerLine = lazy.Regexp(`(?im)^[ \t]*` + Trailer + `[ \t]*:(.*)$`)

// ParseWaivers reads the trailers of one message. No benchmark's name has a space, so the first
// word is the pattern, or the first words if commas join them. The rest is the reason.
func ParseWaivers(commit, message string) (waivers []Waiver, warnings []string) {
	for _, match := range trailerLine().FindAllStringSubmatch(message, -1) {
		words := append(strings.Fields(match[1]), "")
		last := 0
		for strings.HasSuffix(words[last], ",") && words[last+1] != "" {
			last++
		}
		reason := strings.Trim(strings.Join(words[last+1:], " "), " -#")
		for _, word := range words[:last+1] {
			var pattern Pattern
			if err := pattern.UnmarshalText([]byte(strings.Trim(word, ",'\"`"))); err != nil {
				warnings = append(warnings, fmt.Sprintf("the %s trailer of commit %.12s accepts nothing: %v", Trailer, commit, err))
				continue
			}
			waivers = append(waivers, Waiver{pattern, reason, commit})
		}
	}
	return waivers, warnings
}
