package history

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"example.com/solvebench/internal/gotest/checkout"
	"example.com/solvebench/internal/regress/config"
)

// Span is the commits that a run measures and answers for.
type Span struct {
	// Line is the whole first-parent line, all of whose entries are drawn.
	Line     []checkout.Commit
	From, To int // indexes in Line, both included
	// Last, if set, replaces From: the span starts at the folder's oldest entry, or else it has so
	// many commits.
	Last int
	// Extend makes it have at least Last commits, even if the folder has entries.
	Extend bool
	// Shallow is set if the clone lacks the commits before Line.
	Shallow bool
	// Waivers returns the trailers that each commit of a part of Line brought in, by its hash, and warnings.
	Waivers func(context.Context, []checkout.Commit) (map[string][]config.Waiver, []string, error)
}

const unshallowAdvice = "run 'git fetch --unshallow', or set 'fetch-depth: 0' on actions/checkout"

// IsRange reports whether an argument is a range of commits, and not a pattern of packages.
func IsRange(ctx context.Context, repository checkout.Repository, arg string) bool {
	switch {
	case arg == "." || arg == ".." || strings.HasPrefix(arg, "./") || strings.HasPrefix(arg, "../") || strings.HasSuffix(arg, "..."):
		return false
	case strings.Contains(strings.ReplaceAll(arg, "/...", ""), ".."):
		return true
	}
	_, err := repository.Resolve(ctx, arg)
	// An import path has a dot in its first part, so a word without one is a mistyped revision.
	first, _, _ := strings.Cut(arg, "/")
	return err == nil || first == arg && !strings.Contains(arg, ".") && arg != "all"
}

// ResolveSpan reads a range as git does: A..B has the commits that B has and A lacks. A single
// revision, or "" for HEAD, ends a span whose start [Span.Last] decides.
func ResolveSpan(ctx context.Context, repository checkout.Repository, text string, last int) (Span, error) {
	if strings.Contains(text, "...") {
		return Span{}, fmt.Errorf("%q has three dots; a history follows one line, so write FROM..TO", text)
	}
	start, end, bounded := strings.Cut(text, "..")
	if !bounded {
		end = text
	}
	tip, err := repository.Resolve(ctx, cmp.Or(end, "HEAD"))
	if err != nil {
		return Span{}, err
	}
	// The page keeps the later commits too, if the tip is one of HEAD's first parents.
	line, err := repository.Line(ctx, "HEAD")
	position := checkout.Positions(line)
	if _, onLine := position[tip]; err != nil || !onLine {
		if line, err = repository.Line(ctx, tip); err != nil {
			return Span{}, err
		}
		position = checkout.Positions(line)
	}
	span := Span{Line: line, To: position[tip], Shallow: repository.IsShallow(ctx)}
	span.Waivers = func(ctx context.Context, part []checkout.Commit) (map[string][]config.Waiver, []string, error) {
		return readWaivers(ctx, repository, part)
	}
	if span.Shallow && span.To == 0 {
		return Span{}, errors.New("the clone is shallow, and has no earlier commit to compare with; " + unshallowAdvice)
	}
	if !bounded {
		span.Last = last
		return span, nil
	}
	base, err := repository.Resolve(ctx, cmp.Or(start, "HEAD"))
	if err != nil {
		return Span{}, err
	}
	between, err := repository.Between(ctx, base, tip)
	if err != nil {
		return Span{}, err
	}
	if len(between) < 2 {
		return Span{}, fmt.Errorf("the range %s has no commits; the older revision comes first", text)
	}
	span.From = position[between[1].Hash]
	return span, nil
}

// readWaivers implements [Span.Waivers]. The trailers of a merged branch belong to the merge.
func readWaivers(ctx context.Context, repository checkout.Repository, line []checkout.Commit) (map[string][]config.Waiver, []string, error) {
	base, tip := "", line[len(line)-1].Hash
	if len(line[0].Parents) > 0 {
		base = line[0].Parents[0]
	}
	waivers, warnings, err := config.ReadWaivers(ctx, repository.Git, base, tip)
	if err != nil {
		return nil, nil, err
	}
	position := checkout.Positions(line)
	byCommit := map[string][]config.Waiver{}
	for _, waiver := range waivers {
		at, onLine := position[waiver.Commit]
		if !onLine {
			descendants, err := repository.Git(ctx, "rev-list", "--ancestry-path", tip, "^"+waiver.Commit, "--")
			if err != nil {
				return nil, nil, err
			}
			at = len(line) - 1
			for hash := range strings.FieldsSeq(descendants) {
				if i, onLine := position[hash]; onLine {
					at = min(at, i)
				}
			}
		}
		byCommit[line[at].Hash] = append(byCommit[line[at].Hash], waiver)
	}
	return byCommit, warnings, nil
}
