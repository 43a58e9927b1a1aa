package benchfile

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/solvebench/internal/base/files"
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
	streams    map[streamKey]*stream
	lastStream *stream // that the sifted text is of
	lastSource string  // the label of the last line that had a known one
}

// streamKey tells apart the runs that share a log: by the label in the prefix of their lines, and
// by their package in JSON events.
type streamKey struct{ source, pkg string }

// stream is the output of one run. JSON events deliver it in pieces.
type stream struct {
	pkg         string            // from JSON events
	config      map[string]string // the last line for each of identityKeys
	partialLine strings.Builder
	started     string // a benchmark whose figures are still to come
	startedAt   int
	crash       error // forgiven if PASS follows, since a log line may look like one
	logIndent   int   // of the logged message that is open, or 0
	inSummary   bool
	hasResults  bool
}

// identityKeys say where a result comes from.
var identityKeys = []string{"pkg", "goos", "goarch", "cpu"}

func sift(file *File, text string) sifted {
	s := &sieve{file: file, configKeys: map[string]bool{}, streams: map[streamKey]*stream{}}
	prefixes := learnPrefixes(text)
	sources := map[string]bool{}
	for line := range strings.Lines(text) {
		s.line++
		label, line := prefixes.cut(withoutEscapes(strings.TrimSuffix(line, "\n")))
		// A label names a source once a header has had it. Any other is a counter or a log level.
		if strings.HasPrefix(line, "goos: ") {
			sources[label] = true
		}
		if sources[label] {
			s.lastSource = label
		}
		if !s.takeEvent(line) {
			s.take(s.stream(""), line)
		}
	}
	for _, key := range slices.SortedFunc(maps.Keys(s.streams), func(a, b streamKey) int {
		return cmp.Or(cmp.Compare(a.source, b.source), cmp.Compare(a.pkg, b.pkg))
	}) {
		from := s.streams[key]
		s.take(from, from.partialLine.String())
		s.fail(from.crash)
		if from.started != "" {
			s.fail(s.failure(from.startedAt, from.started+" was cut off"))
		}
	}
	return s.sifted
}

func (s *sieve) stream(pkg string) *stream {
	key := streamKey{s.lastSource, pkg}
	if s.streams[key] == nil {
		s.streams[key] = &stream{pkg: pkg, config: map[string]string{}}
		if pkg != "" {
			s.streams[key].config["pkg"] = "pkg: " + pkg
		}
	}
	return s.streams[key]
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
	line = files.WithoutStrays(withoutEscapes(clip(line)))
	trimmed := strings.TrimSpace(line)
	indent := len(line) - len(strings.TrimLeft(line, " \t"))
	if s.isInSummary(from, trimmed) || from.isLogged(line, trimmed, indent) {
		return
	}
	if wholeResult.MatchString(trimmed) {
		s.abandonStarted(from)
		s.keepResult(from, trimmed)
		return
	}
	if strings.Contains(line, "Benchmark") {
		if start := resultStart.FindStringSubmatch(line); start != nil {
			s.abandonStarted(from)
			from.started, from.startedAt = start[1], s.line
			trimmed, indent = strings.TrimSpace(line[len(start[0]):]), len(start[0])
		}
	}
	s.classify(from, trimmed, indent > 0)
}

// isInSummary follows gotestsum's summary, whose results are repeats.
func (s *sieve) isInSummary(from *stream, line string) bool {
	switch {
	case !from.inSummary:
		from.inSummary = summaryStart.MatchString(line)
	case summaryEnd.MatchString(line):
		from.inSummary = false
	case failedLine.MatchString(line), summaryFailure.MatchString(line):
		s.fail(s.failure(s.line, line))
	case !from.hasResults && wholeResult.MatchString(line):
		from.hasResults = true
		s.file.warn(s.line, "gotestsum's summary has only some results; "+gotestsumAdvice)
	}
	return from.inSummary
}

// isLogged follows the messages of b.Log, which may say anything.
func (from *stream) isLogged(line, trimmed string, indent int) bool {
	switch {
	case indent > 0 && loggedLine.MatchString(line):
		from.logIndent = indent
	case from.started != "" && endOfResult(trimmed) != "": // figures are padded on the left
		from.logIndent = 0
	case trimmed != "" && indent <= from.logIndent:
		from.logIndent = 0
	}
	return from.logIndent > 0
}

func (s *sieve) classify(from *stream, line string, indented bool) {
	switch {
	case from.started != "" && endOfResult(line) != "":
		s.keepResult(from, from.started+" "+endOfResult(line))
		from.started = ""
	case failedLine.MatchString(line):
		s.fail(from.crash)
		s.fail(s.failure(s.line, line))
	case reorderedOutput.MatchString(line):
		s.fail(fmt.Errorf("%s:%d: this format of gotestsum mixes up the packages' results; %s", s.file.Name, s.line, gotestsumAdvice))
	case crashLine.MatchString(line):
		if from.crash == nil {
			from.crash = s.failure(s.line, line)
		}
	case line == "PASS":
		from.crash = nil
		s.abandonStarted(from)
	case damagedResult.MatchString(line):
		s.file.warn(s.line, "not a whole benchmark result")
	case unitLine.MatchString(line):
		s.keep(from, line)
	case !indented && s.isConfig(line):
		if key, _, _ := strings.Cut(line, ":"); slices.Contains(identityKeys, key) {
			from.config[key] = line
		}
		s.keep(from, line)
	}
}

func (s *sieve) isConfig(line string) bool {
	match := configLine.FindStringSubmatch(line)
	if match == nil {
		return false
	}
	key := match[1]
	if len(s.configKeys) < mostConfigKeys || slices.Contains(identityKeys, key) {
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

func (s *sieve) keepResult(from *stream, line string) {
	from.hasResults = true
	s.keep(from, line)
}

// keep adds a line to the sifted text, after its stream's configuration if the last was another's.
func (s *sieve) keep(from *stream, line string) {
	if from != s.lastStream {
		s.lastStream = from
		for _, key := range identityKeys {
			if setting, has := from.config[key]; has {
				s.keep(from, setting)
			}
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
