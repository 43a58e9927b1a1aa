package checkout

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

// Commit is one commit of a line, which is a chain of first parents.
type Commit struct {
	Hash    string   `json:"commit"`
	Subject string   `json:"subject"`
	Date    string   `json:"date"` // of committing, in RFC 3339 form
	Tree    string   `json:"-"`
	Parents []string `json:"-"`
}

// Short returns enough of the hash to tell the commit from all others.
func (c Commit) Short() string { return fmt.Sprintf("%.12s", c.Hash) }

func (c Commit) String() string { return c.Short() + " " + c.Subject }

// Line returns tip and its first parents, the oldest first.
func (r Repository) Line(ctx context.Context, tip string) ([]Commit, error) { return r.log(ctx, tip) }

// Between returns the first-parent commits that to has and from lacks, the oldest first. Before
// them comes the commit that they start from, which is from unless that lies on another branch.
func (r Repository) Between(ctx context.Context, from, to string) ([]Commit, error) {
	line, err := r.log(ctx, to, "^"+from)
	if err != nil || len(line) == 0 || len(line[0].Parents) == 0 {
		return line, err
	}
	start, err := r.log(ctx, "--max-count=1", line[0].Parents[0])
	return append(start, line...), err
}

func (r Repository) log(ctx context.Context, selection ...string) ([]Commit, error) {
	text, err := r.Git(ctx, slices.Concat([]string{"log", "--first-parent", "--no-show-signature", "--encoding=UTF-8",
		"-z", "--format=%H%n%T%n%P%n%cI%n%s"}, selection, []string{"--"})...)
	var line []Commit
	for record := range strings.SplitSeq(text, "\x00") {
		if fields := strings.SplitN(record, "\n", 5); len(fields) == 5 {
			line = append(line, Commit{
				Hash: fields[0], Tree: fields[1], Parents: strings.Fields(fields[2]), Date: fields[3], Subject: fields[4],
			})
		}
	}
	slices.Reverse(line)
	return line, err
}

// Positions returns the index of each commit of a line, by its hash.
func Positions(line []Commit) map[string]int {
	position := make(map[string]int, len(line))
	for i, commit := range line {
		position[commit.Hash] = i
	}
	return position
}
