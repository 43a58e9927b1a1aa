package config

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/BurntSushi/toml"
	"github.com/dustin/go-humanize"

	"example.com/solvebench/internal/base/files"
)

// FileName is the name of the settings file, which lies at the root of a module.
const FileName = ".solvebench.toml"

// sizeLimit is far beyond any list of rules that a person keeps.
const sizeLimit = 1 << 20

// Find reads the settings of the module that holds dir, or the first of packages if that names a
// folder. Without a file it returns the defaults.
func Find(dir string, packages []string) (*Settings, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	starts := []string{dir}
	if len(packages) > 0 && strings.HasPrefix(packages[0], ".") {
		starts = []string{filepath.Join(dir, strings.TrimSuffix(packages[0], "...")), dir}
	}
	for _, start := range starts {
		if path := search(start); path != "" {
			return Read(path)
		}
	}
	return &Settings{Threshold: DefaultThreshold}, nil
}

// search looks in dir and above it, as far as the root of the module or the repository.
func search(dir string) string {
	has := func(name string) bool {
		_, err := os.Lstat(filepath.Join(dir, name))
		return err == nil
	}
	for !has(FileName) {
		if has("go.mod") || has(".git") || dir == filepath.Dir(dir) {
			return ""
		}
		dir = filepath.Dir(dir)
	}
	return filepath.Join(dir, FileName)
}

// Read reads the settings file at path.
func Read(path string) (*Settings, error) {
	text, err := files.ReadText(path, sizeLimit)
	if err != nil {
		return nil, err
	}
	settings, err := Parse(files.WithoutStrays(string(text)))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	settings.Path = path
	return settings, nil
}

// knownKeys lists the keys of each table, for the message about one that is not known.
var knownKeys = map[string]string{
	"":          "threshold, floor, skip, prepare, copy_limit, listings, [[benchmark]] and [[unit]]",
	"benchmark": "match, package, unit, threshold and skip",
	"unit":      "match, better and exact",
}

// Parse reads the text of a settings file.
func Parse(text string) (*Settings, error) {
	file := struct {
		Threshold  percent         `toml:"threshold"`
		Floor      nanoseconds     `toml:"floor"`
		Prepare    string          `toml:"prepare"`
		CopyLimit  byteSize        `toml:"copy_limit"`
		Skip       []Pattern       `toml:"skip"`
		Listings   []Pattern       `toml:"listings"`
		Benchmarks []benchmarkRule `toml:"benchmark"`
		Units      []unitRule      `toml:"unit"`
	}{Threshold: DefaultThreshold}
	decoded, err := toml.Decode(text, &file)
	if err != nil {
		return nil, explain(err)
	}
	if unknown := decoded.Undecoded(); len(unknown) > 0 {
		key := unknown[0]
		table, place := strings.ToLower(key[:len(key)-1].String()), "the file"
		if table != "" {
			place = "[[" + table + "]]"
		}
		return nil, fmt.Errorf("%sunknown key %q; %s takes %s", lineOf(text, key[len(key)-1]), key.String(), place, knownKeys[table])
	}
	settings := &Settings{
		Threshold: float64(file.Threshold), Floor: float64(file.Floor), prepare: strings.TrimSpace(file.Prepare), copyLimit: int64(file.CopyLimit),
		skip: file.Skip, listings: file.Listings, benchmarks: file.Benchmarks, units: file.Units,
	}
	return settings, settings.check()
}

// explain adds the remedy for the mistakes that people make most.
func explain(err error) error {
	message := strings.TrimPrefix(err.Error(), "toml: ")
	switch {
	case strings.Contains(message, "invalid escape"):
		message += `; put a pattern with backslashes in single quotes, as in '\d+'`
	case strings.Contains(message, "destination has type slice"):
		message += `; write skip = ["A", "B"] with brackets, and [[benchmark]] and [[unit]] with two`
	}
	return errors.New(message)
}

// lineOf returns "line N: " for the first line that sets key or opens it as a table, if one does.
func lineOf(text, key string) string {
	at := regexp.MustCompile(`(?m)^[ \t\[]*["']?` + regexp.QuoteMeta(key) + `["']?[ \t]*[=\].]`).FindStringIndex(text)
	if at == nil {
		return ""
	}
	return fmt.Sprintf("line %d: ", 1+strings.Count(text[:at[0]], "\n"))
}

// check refuses rules that would do nothing, or more than their writer can have meant.
func (s *Settings) check() error {
	for i, rule := range s.benchmarks {
		problem := ""
		switch {
		case rule.Match.isEmpty() && rule.Package.isEmpty() && rule.Unit.isEmpty():
			problem = "needs match, package or unit, to say what it covers"
		case rule.Threshold == nil && rule.Skip == nil:
			problem = "needs threshold or skip"
		case rule.Skip != nil && !rule.Unit.isEmpty():
			problem = "has both skip and unit, but only whole benchmarks can be skipped"
		default:
			continue
		}
		return fmt.Errorf("[[benchmark]] number %d %s", i+1, problem)
	}
	for i, rule := range s.units {
		if rule.Match.isEmpty() || rule.Better == 0 && rule.Exact == nil {
			return fmt.Errorf("[[unit]] number %d needs match, and better or exact", i+1)
		}
	}
	return nil
}

// UnmarshalText refuses the empty pattern, which would match everything.
func (p *Pattern) UnmarshalText(text []byte) (err error) {
	if strings.TrimSpace(string(text)) == "" {
		return errors.New(`the pattern is empty; write "." to match everything`)
	}
	// No name has a space, so one at either end is a slip.
	p.expression, err = regexp.Compile(strings.TrimSpace(string(text)))
	return err
}

// UnmarshalText reads "lower" or "higher".
func (d *Direction) UnmarshalText(text []byte) error {
	*d = map[string]Direction{"lower": Lower, "higher": Higher}[strings.ToLower(strings.TrimSpace(string(text)))]
	if *d == 0 {
		return fmt.Errorf(`want "lower" or "higher", not %q`, text)
	}
	return nil
}

// MarshalText is the inverse of UnmarshalText. It writes nothing for a direction that is not known.
func (d Direction) MarshalText() ([]byte, error) {
	return []byte(map[Direction]string{Lower: "lower", Higher: "higher"}[d]), nil
}

// percent reads 5, 2.5 and "5%" alike.
type percent float64

func (p *percent) UnmarshalText(text []byte) error {
	value, err := ParsePercent(string(text))
	*p = percent(value)
	return err
}

// ParsePercent reads a percentage of 0 or more, with or without its sign.
func ParsePercent(text string) (float64, error) {
	value, err := strconv.ParseFloat(strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(text), "%")), 64)
	if err != nil || !(value >= 0) || math.IsInf(value, 0) {
		return 0, errors.New("want a percentage of 0 or more, such as 5 or 2.5")
	}
	return value, nil
}

// nanoseconds reads 2, 0.5 and "2ns" alike, and holds seconds.
type nanoseconds float64

func (n *nanoseconds) UnmarshalText(text []byte) error {
	seconds, err := ParseFloor(string(text))
	*n = nanoseconds(seconds)
	return err
}

// ParseFloor reads a time such as 2, 0.5ns or 1µs, and returns seconds. A bare number is nanoseconds.
func ParseFloor(text string) (float64, error) {
	number := strings.TrimRight(strings.TrimSpace(text), "nuµμms")
	unit := strings.TrimSpace(text)[len(number):]
	value, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	one, unitErr := time.ParseDuration("1" + cmp.Or(unit, "ns"))
	if err != nil || unitErr != nil || !(value >= 0) || math.IsInf(value, 0) {
		return 0, errors.New("want a time of 0 or more, such as 2ns or 0.5us")
	}
	return value * one.Seconds(), nil
}

// byteSize reads "4GB" and "512MiB".
type byteSize int64

func (b *byteSize) UnmarshalText(text []byte) error {
	size, err := humanize.ParseBytes(string(text))
	if err != nil || size < 1<<20 || size > math.MaxInt64 {
		return errors.New(`want a size of 1MiB or more with its unit, such as "4GB"`)
	}
	*b = byteSize(size)
	return nil
}
