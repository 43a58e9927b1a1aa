package history

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/solvebench/internal/regress/compare"
)

// An entry is stored as UTF-8 text, as in testdata/v2. Each line is a keyword and words, separated by
// spaces, and empty lines mean nothing.
//
//	solvebench-history 2         the first line, with the version
//	commit, tree, date, subject  the commit, on a line each
//	selection FLAGS              what chose the benchmarks
//	skipped REASON               the commit could not be measured, and has no comparisons
//	accept REGEXP                a pattern from --accept
//	against COMMIT TREE          opens a comparison
//	pkg PATH                     the package of the lines that follow
//	row NAME UNIT VERDICT OLD NEW CHANGE LOW HIGH SAMPLES
//	same NAME                    the code is the same, so the counts are those of the last row
//	rewritten NAME, edited NAME  the benchmark itself changed
//	added NAME, removed NAME     the benchmark is new, or is gone
//	end                          the last line; without it, the entry is refused as cut off
//
// A row is one unit of one benchmark. CHANGE is the paired ratio in percent, and LOW and HIGH are its
// 95% interval, or "-" for an exact count. Every later release must open both versions. The commits
// that version 1 skipped are measured again.
const (
	formatName    = "solvebench-history"
	formatVersion = "2"
	// firstVersion has no rewritten benchmarks, and a commit may be skipped in it for a fault of the machine.
	firstVersion = "1"
)

// entry is all that was measured for one commit.
type entry struct {
	version       string
	commit, tree  string
	date, subject string
	selection     string   // the flags that chose the benchmarks
	skipped       string   // why the commit could not be measured, if it could not
	accepted      []string // patterns from --accept
	// comparisons start with that against the previous commit, or against the commit itself if no
	// earlier one could be compared. The others are against anchors.
	comparisons []*comparison
}

// comparison is the commit against one earlier commit.
type comparison struct {
	against, tree string
	rows          []compare.Row
	// same ran the same code on both sides. A top-level name in it, or in removed, stands for all
	// its sub-benchmarks too.
	same, added, removed []compare.ID
	// These had their own source or data changed. Both sides ran one version of the rewritten, and each
	// its own of the edited.
	rewritten, edited []compare.ID

	oldSamples, newSamples []byte // set until they are saved
}

func (c *comparison) lists() map[string]*[]compare.ID {
	return map[string]*[]compare.ID{
		"same": &c.same, "rewritten": &c.rewritten, "edited": &c.edited, "added": &c.added, "removed": &c.removed,
	}
}

// standsAlone reports whether the commit was measured, but compared with no earlier one.
func (e *entry) standsAlone() bool { return e.skipped == "" && e.comparisons[0].against == e.commit }

// inconclusiveRows counts those of the comparison with the previous commit.
func (e *entry) inconclusiveRows() (count int) {
	if e.skipped != "" || e.standsAlone() {
		return 0
	}
	for _, row := range e.comparisons[0].rows {
		if row.Verdict == compare.Inconclusive && !slices.Contains(e.comparisons[0].edited, row.ID) {
			count++
		}
	}
	return count
}

func (e *entry) marshal() []byte {
	var out bytes.Buffer
	line := func(key, value string) {
		if value = strings.Join(strings.Fields(value), " "); value != "" {
			fmt.Fprintln(&out, key, value)
		}
	}
	line(formatName, e.version)
	line("commit", e.commit)
	line("tree", e.tree)
	line("date", e.date)
	line("subject", e.subject)
	line("selection", e.selection)
	line("skipped", e.skipped)
	for _, pattern := range e.accepted {
		line("accept", pattern)
	}
	for _, c := range e.comparisons {
		out.WriteString("\n")
		line("against", c.against+" "+c.tree)
		pkg := ""
		about := func(id compare.ID) string {
			if id.Package != pkg {
				pkg = id.Package
				line("pkg", pkg)
			}
			return id.Benchmark
		}
		for _, row := range c.rows {
			line("row", about(row.ID)+" "+formatRow(row))
		}
		for _, key := range []string{"same", "rewritten", "edited", "added", "removed"} {
			for _, id := range *c.lists()[key] {
				line(key, about(id))
			}
		}
	}
	out.WriteString("\nend\n")
	return out.Bytes()
}

func formatRow(row compare.Row) string {
	value := func(x float64) string {
		if x == math.Trunc(x) && math.Abs(x) < 1e15 { // a count, which must stay exact
			return strconv.FormatFloat(x, 'f', 0, 64)
		}
		return strconv.FormatFloat(x, 'g', 6, 64)
	}
	interval := "- -"
	if row.Interval != nil {
		interval = fmt.Sprintf("%+.3f%% %+.3f%%", float64(row.Interval.Low), float64(row.Interval.High))
	}
	return fmt.Sprintf("%s %s %s %s %+.3f%% %s %d",
		row.Unit, row.Verdict, value(row.Old), value(row.New), float64(row.Delta), interval, row.NewSamples)
}

// errNewerFormat is not mended by measuring again.
var errNewerFormat = errors.New("it was written by a newer solvebench; update this one")

func parseEntry(text string) (*entry, error) {
	p := entryParser{entry: &entry{}}
	number := 0
	for line := range strings.Lines(text) {
		number++
		if words := strings.Fields(line); len(words) > 0 {
			if err := p.take(words[0], words[1:]); err != nil {
				return nil, fmt.Errorf("line %d: %w", number, err)
			}
		}
	}
	if !p.ended || p.commit == "" || (p.skipped == "") == (len(p.comparisons) == 0) {
		return nil, errors.New("it is cut off or incomplete")
	}
	return p.entry, nil
}

type entryParser struct {
	*entry
	started, ended bool
	pkg            string
}

func (p *entryParser) take(key string, words []string) error {
	switch {
	case p.ended:
		return errors.New("there is text after the end")
	case !p.started && (key != formatName || len(words) != 1):
		return fmt.Errorf("want %q", formatName+" "+formatVersion)
	case !p.started && words[0] != formatVersion && words[0] != firstVersion:
		return errNewerFormat
	case !p.started:
		p.started, p.version = true, words[0]
	case key == "end":
		p.ended = true
	case key == "against" && len(words) == 2:
		p.comparisons, p.pkg = append(p.comparisons, &comparison{against: words[0], tree: words[1]}), ""
	case len(p.comparisons) > 0:
		return p.takeResult(p.comparisons[len(p.comparisons)-1], key, words)
	case key == "accept":
		p.accepted = append(p.accepted, strings.Join(words, " "))
	default:
		field := map[string]*string{
			"commit": &p.commit, "tree": &p.tree, "date": &p.date, "subject": &p.subject, "selection": &p.selection, "skipped": &p.skipped,
		}[key]
		if field == nil {
			return fmt.Errorf("cannot read a line that starts with %.40q", key)
		}
		*field = strings.Join(words, " ")
	}
	return nil
}

const wordsInRow = 9

func (p *entryParser) takeResult(c *comparison, key string, words []string) error {
	switch {
	case key == "row" && len(words) == wordsInRow:
		row, err := parseRow(p.pkg, words)
		c.rows = append(c.rows, row)
		return err
	case key == "pkg" && len(words) == 1:
		p.pkg = words[0]
	case key == "same" && len(words) == 1: // by far the most common, so it needs no map
		c.same = append(c.same, compare.ID{Package: p.pkg, Benchmark: words[0]})
	case c.lists()[key] != nil && len(words) == 1:
		list := c.lists()[key]
		*list = append(*list, compare.ID{Package: p.pkg, Benchmark: words[0]})
	default:
		return fmt.Errorf("cannot read a line of %d words that starts with %.40q", len(words)+1, key)
	}
	return nil
}

func parseRow(pkg string, words []string) (row compare.Row, err error) {
	number := func(word string, infinite bool) float64 {
		value, parseErr := strconv.ParseFloat(strings.TrimSuffix(word, "%"), 64)
		if parseErr != nil || math.IsNaN(value) || math.IsInf(value, 0) && !infinite {
			err = fmt.Errorf("%.40q is not a number", word)
		}
		return value
	}
	percent := func(word string) compare.Percent { return compare.Percent(number(word, true)) }
	row = compare.Row{
		ID: compare.ID{Package: pkg, Benchmark: words[0]}, Unit: words[1], Verdict: compare.Verdict(words[2]),
		Old: number(words[3], false), New: number(words[4], false), Delta: percent(words[5]), NewSamples: int(number(words[8], false)),
	}
	row.OldSamples = row.NewSamples
	if words[6] != "-" {
		row.Interval = &compare.Interval{Low: percent(words[6]), High: percent(words[7])}
	}
	if !slices.Contains([]compare.Verdict{compare.Regressed, compare.Improved, compare.Unchanged, compare.Inconclusive}, row.Verdict) {
		err = fmt.Errorf("%.40q is not a verdict", words[2])
	}
	return row, err
}
