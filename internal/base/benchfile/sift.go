package benchfile

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

const (
	longestLine    = 16 << 10 // of those that matter; benchfmt gives up at 64 KiB
	mostConfigKeys = 100      // log lines can look like configuration

	namePattern   = `Benchmark(?:[^\p{Ll}\s]\S*)?`
	valuesPattern = `(?:\s+(?:[-+]?[\d.]+(?:[eE][-+]?\d+)?|NaN|[-+]?Inf)\s+\S+)`
)

var (
	colour      = regexp.MustCompile("\x1b\\[[0-9;]*[mK]")
	ciTimestamp = regexp.MustCompile(`^(?:[^\t]*\t[^\t]*\t)?\d{4}-\d\d-\d\dT[\d:.]+Z `)

	wholeResult = regexp.MustCompile(`^` + namePattern + `\s+\d+` + valuesPattern + `+$`)
	// `go test` prints the name and a tab, runs the benchmark, which may log, and prints the rest.
	resultStart   = regexp.MustCompile(`^(?:[^\s#/].*?)??(` + namePattern + `) *\t`)
	resultEnd     = regexp.MustCompile(`\d+\s+[\d.]+ ns/op` + valuesPattern + `*$`)
	damagedResult = regexp.MustCompile(`^` + namePattern + `\s+\d`)

	unitLine   = regexp.MustCompile(`^Unit\s+\S+(?:\s+\S+=\S+)+$`)
	configLine = regexp.MustCompile(`^(\p{Ll}[^\s\p{Lu}:]*):(?:\s|$)`)
	failedLine = regexp.MustCompile(`^(?:--- FAIL: |FAIL$|FAIL\s+\S+\s+(?:[\d.]+s|\[\w+ failed\])$)`)
	crashLine  = regexp.MustCompile(`^(?:panic: |fatal error: |signal: |exit status \d+$)`)
)

// sifted is clean benchmark format, and for each of its lines the line of the file it came from.
type sifted struct {
	text    []byte
	origins []int
}

// sieve picks results, configuration and signs of failure out of a log.
type sieve struct {
	sifted
	file       *File
	line       int
	configKeys map[string]bool
	streams    map[string]*stream // by package in JSON events; plain text is under ""
	lastStream *stream
}

// stream is the output of one test binary, which JSON events deliver in pieces.
type stream struct {
	pkg         string
	partialLine strings.Builder
	started     string // a benchmark whose figures are still to come
	startedAt   int
	crash       error // forgiven if PASS follows, since a log line may look like one
}

func sift(file *File, text string) sifted {
	s := &sieve{file: file, configKeys: map[string]bool{}, streams: map[string]*stream{}}
	for line := range strings.Lines(text) {
		s.line++
		line = line[len(ciTimestamp.FindString(line[:min(len(line), 512)])):]
		if !s.takeEvent(line) {
			s.take(s.stream(""), line)
		}
	}
	for _, pkg := range slices.Sorted(maps.Keys(s.streams)) {
		from := s.streams[pkg]
		s.take(from, from.partialLine.String())
		s.fail(from.crash)
		if from.started != "" {
			s.fail(s.failure(from.startedAt, from.started+" was cut off"))
		}
	}
	return s.sifted
}

func (s *sieve) stream(pkg string) *stream {
	if s.streams[pkg] == nil {
		s.streams[pkg] = &stream{pkg: pkg}
	}
	return s.streams[pkg]
}

// takeEvent tells whether line was an event of `go test -json`.
func (s *sieve) takeEvent(line string) bool {
	var event struct{ Action, Package, Output string }
	if !strings.HasPrefix(strings.TrimSpace(line), "{") || json.Unmarshal([]byte(line), &event) != nil {
		return false
	}
	from := s.stream(strings.Join(strings.Fields(clip(event.Package)), " "))
	switch event.Action {
	case "fail", "build-fail":
		s.fail(s.failure(s.line, strings.TrimSpace("FAIL "+from.pkg)))
	case "output":
		for piece := range strings.Lines(event.Output) {
			from.partialLine.WriteString(piece)
			if strings.HasSuffix(piece, "\n") {
				s.take(from, from.partialLine.String())
				from.partialLine.Reset()
			}
		}
	}
	return event.Action != ""
}

func (s *sieve) take(from *stream, line string) {
	line = clip(line)
	if strings.Contains(line, "\x1b") {
		line = colour.ReplaceAllString(line, "")
	}
	trimmed := strings.TrimSpace(line)
	if wholeResult.MatchString(trimmed) {
		s.abandonStarted(from)
		s.keep(from, trimmed)
		return
	}
	if strings.Contains(line, "Benchmark") {
		if start := resultStart.FindStringSubmatch(line); start != nil {
			s.abandonStarted(from)
			from.started, from.startedAt = start[1], s.line
			trimmed = strings.TrimSpace(line[len(start[0]):])
		}
	}
	s.classify(from, trimmed)
}

func (s *sieve) classify(from *stream, line string) {
	switch {
	case from.started != "" && strings.Contains(line, " ns/op") && resultEnd.MatchString(line):
		s.keep(from, from.started+" "+resultEnd.FindString(line))
		from.started = ""
	case failedLine.MatchString(line):
		s.fail(from.crash)
		s.fail(s.failure(s.line, line))
	case crashLine.MatchString(line):
		if from.crash == nil {
			from.crash = s.failure(s.line, line)
		}
	case line == "PASS":
		from.crash = nil
		s.abandonStarted(from)
	case damagedResult.MatchString(line):
		s.file.warn(s.line, "not a whole benchmark result")
	case unitLine.MatchString(line), s.isConfig(line):
		s.keep(from, line)
	}
}

func (s *sieve) isConfig(line string) bool {
	match := configLine.FindStringSubmatch(line)
	if match == nil {
		return false
	}
	key := match[1]
	if len(s.configKeys) < mostConfigKeys || slices.Contains([]string{"pkg", "goos", "goarch", "cpu"}, key) {
		s.configKeys[key] = true
	}
	return s.configKeys[key]
}

func (s *sieve) abandonStarted(from *stream) {
	if from.started != "" {
		s.file.warn(from.startedAt, from.started+" has no readable result")
		from.started = ""
	}
}

func (s *sieve) keep(from *stream, line string) {
	if from != s.lastStream {
		s.lastStream = from
		if from.pkg != "" {
			s.keep(from, "pkg: "+from.pkg)
		}
	}
	s.text = append(append(s.text, line...), '\n')
	s.origins = append(s.origins, s.line)
}

func (s *sieve) failure(line int, evidence string) error {
	return fmt.Errorf("%s:%d: shows a failed run: %.200q", s.file.Name, line, evidence)
}

// fail records the first failure only; the rest mostly follow from it.
func (s *sieve) fail(failure error) {
	if s.file.Failure == nil {
		s.file.Failure = failure
	}
}

// clip drops the middle of a long line, whose ends may hold the name and figures of a result.
func clip(line string) string {
	if len(line) <= longestLine {
		return line
	}
	return line[:longestLine/2] + " … " + line[len(line)-longestLine/2:]
}
