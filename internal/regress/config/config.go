// Package config reads what a repository says about its own benchmarks: the settings in
// .solvebench.toml, and the commit trailers that accept a slowdown.
package config

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/solvebench/internal/base/lazy"
	"example.com/solvebench/internal/gotest/checkout"
)

// DefaultThreshold is the smallest change that counts, in percent, unless a user says otherwise.
const DefaultThreshold = 5

// Settings are the content of a settings file.
type Settings struct {
	// Path is the file that was read, or "" if there is none.
	Path string
	// Threshold, in percent, holds wherever no rule gives another.
	Threshold float64
	// Floor is the least change of a time that counts, in seconds.
	Floor float64

	prepare    string
	copyLimit  int64
	skip       []Pattern
	listings   []Pattern
	benchmarks []benchmarkRule
	units      []unitRule
}

type benchmarkRule struct {
	Match     Pattern  `toml:"match"`
	Package   Pattern  `toml:"package"`
	Unit      Pattern  `toml:"unit"`
	Threshold *percent `toml:"threshold"`
	Skip      *bool    `toml:"skip"`
}

type unitRule struct {
	Match  Pattern   `toml:"match"`
	Better Direction `toml:"better"`
	Exact  *bool     `toml:"exact"`
}

// Direction says which way a unit is better. It is 0 if that is not known.
type Direction int

const (
	Lower  Direction = -1
	Higher Direction = +1
)

// Copying returns how each side's copy is completed. The prepare command runs in the file's folder.
func (s *Settings) Copying() checkout.Options {
	dir, _ := filepath.Abs(filepath.Dir(s.Path))
	dir, _ = filepath.EvalSymlinks(dir)
	return checkout.Options{CopyLimit: s.copyLimit, Prepare: s.prepare, PrepareIn: dir}
}

// Skips reports whether a benchmark is left out. Skipping a benchmark skips its sub-benchmarks.
func (s *Settings) Skips(pkg, benchmark string) bool {
	return slices.ContainsFunc(s.skip, func(pattern Pattern) bool { return pattern.MatchesBenchmark(benchmark) }) ||
		slices.ContainsFunc(s.benchmarks, func(rule benchmarkRule) bool {
			return rule.Skip != nil && *rule.Skip && rule.covers(pkg, benchmark)
		})
}

// IsListing reports whether the user says that a file, named from the repository's root with slashes,
// is embedded only to be shown. That is a hint for the gate's budget, and no proof.
func (s *Settings) IsListing(file string) bool {
	return slices.ContainsFunc(s.listings, func(pattern Pattern) bool { return pattern.matches(file) })
}

// ThresholdFor returns the threshold of the last rule that covers a row, or else the general one.
func (s *Settings) ThresholdFor(pkg, benchmark, unit string) float64 {
	for _, rule := range slices.Backward(s.benchmarks) {
		if rule.Threshold != nil && rule.covers(pkg, benchmark) && (rule.Unit.isEmpty() || rule.Unit.matchesUnit(unit)) {
			return float64(*rule.Threshold)
		}
	}
	return s.Threshold
}

// WithThreshold returns a copy of the settings in which one threshold holds for every row.
func (s *Settings) WithThreshold(threshold float64) *Settings {
	bare := *s
	bare.Threshold, bare.benchmarks = threshold, slices.Clone(s.benchmarks)
	for i := range bare.benchmarks {
		bare.benchmarks[i].Threshold = nil
	}
	return &bare
}

// Unit returns what the rules say of a unit. The results are 0 and nil where they say nothing.
func (s *Settings) Unit(unit string) (better Direction, exact *bool) {
	for _, rule := range s.units {
		if !rule.Match.matchesUnit(unit) {
			continue
		}
		if rule.Better != 0 {
			better = rule.Better
		}
		if rule.Exact != nil {
			exact = rule.Exact
		}
	}
	return better, exact
}

func (r benchmarkRule) covers(pkg, benchmark string) bool {
	return (r.Match.isEmpty() || r.Match.MatchesBenchmark(benchmark)) && (r.Package.isEmpty() || r.Package.matches(pkg))
}

// Pattern is a regular expression that a user wrote. It may match any part of a name.
type Pattern struct{ expression *regexp.Regexp }

// ParsePatterns compiles the values of a flag. It drops an empty one, since an unset variable in a
// workflow must not skip or waive everything.
func ParsePatterns(flag string, texts []string) (patterns []Pattern, err error) {
	for _, text := range texts {
		expression, err := regexp.Compile(text)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", flag, err)
		}
		if text != "" {
			patterns = append(patterns, Pattern{expression})
		}
	}
	return patterns, nil
}

func (p Pattern) String() string { return p.expression.String() }

func (p Pattern) isEmpty() bool { return p.expression == nil }

// matches reports whether the pattern matches name, or is name itself with its special characters unquoted.
func (p Pattern) matches(name string) bool {
	return p.expression.MatchString(name) || p.String() == name
}

// MatchesBenchmark reports whether the pattern matches a name or that of a parent, with or without "Benchmark".
func (p Pattern) MatchesBenchmark(name string) bool {
	for {
		if p.matches(name) || p.matches(strings.TrimPrefix(name, "Benchmark")) {
			return true
		}
		slash := strings.LastIndexByte(name, '/')
		if slash < 0 {
			return false
		}
		name = name[:slash]
	}
}

var (
	seconds        = lazy.Regexp(`(^|[-*])sec\b`)
	bytesPerSecond = lazy.Regexp(`(^|[-*])B/s\b`)
)

// matchesUnit reports whether the pattern matches a unit in its base form, or as `go test` prints it.
func (p Pattern) matchesUnit(unit string) bool {
	return p.matches(unit) || p.matches(seconds().ReplaceAllString(unit, "${1}ns")) ||
		p.matches(bytesPerSecond().ReplaceAllString(unit, "${1}MB/s"))
}

// MarshalText returns the pattern as the user wrote it.
func (p Pattern) MarshalText() ([]byte, error) { return []byte(p.String()), nil }
