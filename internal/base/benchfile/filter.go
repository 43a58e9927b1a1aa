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

// filter picks results, configuration and signs of failure out of a log.
type filter struct {
	text    []byte // the lines that were kept, in clean benchmark format
	origins []int  // for each of them, its line in the log

	file       *File // gets the warnings and the failure
	line       int   // that is being read
	configKeys map[string]bool
	streams    map[streamKey]*stream
	lastStream *stream // of the last line that was kept
	lastSource string  // the last label that named a source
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
	crash       error // is dropped if PASS follows, since a log line may look like a crash
	logIndent   int   // of the logged message that is open, or 0
	inSummary   bool
	hasResults  bool
}

// identityKeys say where a result comes from.
var identityKeys = []string{"pkg", "goos", "goarch", "cpu"}

// filterLog reads a whole log.
func filterLog(file *File, text string) *filter {
	f := &filter{file: file, configKeys: map[string]bool{}, streams: map[streamKey]*stream{}}
	prefixes := learnPrefixes(text)
	sources := map[string]bool{}
	for line := range strings.Lines(text) {
		f.line++
		label, line := prefixes.cut(withoutEscapes(strings.TrimSuffix(line, "\n")))
		// A label names a source once a header has had it. Any other is a counter or a log level.
		if strings.HasPrefix(line, "goos: ") {
			sources[label] = true
		}
		if sources[label] {
			f.lastSource = label
		}
		if !f.takeEvent(line) {
			f.take(f.stream(""), line)
		}
	}
	for _, key := range slices.SortedFunc(maps.Keys(f.streams), func(a, b streamKey) int {
		return cmp.Or(cmp.Compare(a.source, b.source), cmp.Compare(a.pkg, b.pkg))
	}) {
		from := f.streams[key]
		f.take(from, from.partialLine.String())
		f.fail(from.crash)
		if from.started != "" {
			f.fail(f.failure(from.startedAt, from.started+" was cut off"))
		}
	}
	return f
}

func (f *filter) stream(pkg string) *stream {
	key := streamKey{f.lastSource, pkg}
	if f.streams[key] == nil {
		f.streams[key] = &stream{pkg: pkg, config: map[string]string{}}
		if pkg != "" {
			f.streams[key].config["pkg"] = "pkg: " + pkg
		}
	}
	return f.streams[key]
}

// takeEvent reads an event of `go test -json`, and reports whether line was one.
func (f *filter) takeEvent(line string) bool {
	var event struct{ Action, Package, Output string }
	if !strings.HasPrefix(strings.TrimSpace(line), "{") || json.Unmarshal([]byte(line), &event) != nil {
		return false
	}
	from := f.stream(strings.Join(strings.Fields(clip(event.Package)), " "))
	switch event.Action {
	case "fail", "build-fail":
		f.fail(f.failure(f.line, strings.TrimSpace("FAIL "+from.pkg)))
	case "output":
		for piece := range strings.Lines(event.Output) {
			from.partialLine.WriteString(piece)
			if strings.HasSuffix(piece, "\n") {
				f.take(from, from.partialLine.String())
				from.partialLine.Reset()
			}
		}
	}
	return event.Action != ""
}

// take reads one line that a run printed.
func (f *filter) take(from *stream, line string) {
	line = files.WithoutStrays(withoutEscapes(clip(line)))
	trimmed := strings.TrimSpace(line)
	indent := len(line) - len(strings.TrimLeft(line, " \t"))
	if f.isInSummary(from, trimmed) || from.isLogged(line, trimmed, indent) {
		return
	}
	if wholeResult().MatchString(trimmed) {
		f.abandonStarted(from)
		f.keepResult(from, trimmed)
		return
	}
	if strings.Contains(line, "Benchmark") {
		if start := resultStart().FindStringSubmatch(line); start != nil {
			f.abandonStarted(from)
			from.started, from.startedAt = start[1], f.line
			trimmed, indent = strings.TrimSpace(line[len(start[0]):]), len(start[0])
		}
	}
	f.classify(from, trimmed, indent > 0)
}

// isInSummary reports whether a line is in gotestsum's closing summary, which only repeats results.
func (f *filter) isInSummary(from *stream, line string) bool {
	switch {
	case !from.inSummary:
		from.inSummary = summaryStart().MatchString(line)
	case summaryEnd().MatchString(line):
		from.inSummary = false
	case failedLine().MatchString(line), summaryFailure().MatchString(line):
		f.fail(f.failure(f.line, line))
	case !from.hasResults && wholeResult().MatchString(line):
		from.hasResults = true
		f.file.warn(f.line, "gotestsum's summary has only some results; "+gotestsumAdvice)
	}
	return from.inSummary
}

// isLogged reports whether a line belongs to a message of b.Log, which may look like anything.
func (from *stream) isLogged(line, trimmed string, indent int) bool {
	switch {
	case indent > 0 && loggedLine().MatchString(line):
		from.logIndent = indent
	case from.started != "" && endOfResult(trimmed) != "": // figures are padded on the left
		from.logIndent = 0
	case trimmed != "" && indent <= from.logIndent:
		from.logIndent = 0
	}
	return from.logIndent > 0
}

// classify reads a line that is not a whole result.
func (f *filter) classify(from *stream, line string, indented bool) {
	switch {
	case from.started != "" && endOfResult(line) != "":
		f.keepResult(from, from.started+" "+endOfResult(line))
		from.started = ""
	case failedLine().MatchString(line):
		f.fail(from.crash)
		f.fail(f.failure(f.line, line))
	case reorderedOutput().MatchString(line):
		f.fail(fmt.Errorf("%s:%d: this format of gotestsum mixes up the packages' results; %s", f.file.Name, f.line, gotestsumAdvice))
	case crashLine().MatchString(line):
		if from.crash == nil {
			from.crash = f.failure(f.line, line)
		}
	case line == "PASS":
		from.crash = nil
		f.abandonStarted(from)
	case damagedResult().MatchString(line):
		f.file.warn(f.line, "not a whole benchmark result")
	case unitLine().MatchString(line):
		f.keep(from, line)
	case !indented && f.isConfig(line):
		if key, _, _ := strings.Cut(line, ":"); slices.Contains(identityKeys, key) {
			from.config[key] = line
		}
		f.keep(from, line)
	}
}

// isConfig reports whether a line sets a key. It admits only so many keys, since log lines can look alike.
func (f *filter) isConfig(line string) bool {
	match := configLine().FindStringSubmatch(line)
	if match == nil {
		return false
	}
	key := match[1]
	if len(f.configKeys) < mostConfigKeys || slices.Contains(identityKeys, key) {
		f.configKeys[key] = true
	}
	return f.configKeys[key]
}

// abandonStarted warns of a benchmark whose name was printed, but not its figures.
func (f *filter) abandonStarted(from *stream) {
	if from.started != "" {
		f.file.warn(from.startedAt, from.started+" has no readable result")
		from.started = ""
	}
}

func (f *filter) keepResult(from *stream, line string) {
	from.hasResults = true
	f.keep(from, line)
}

// keep adds a line to the clean text. On a change of stream, it first repeats that stream's configuration.
func (f *filter) keep(from *stream, line string) {
	if from != f.lastStream {
		f.lastStream = from
		for _, key := range identityKeys {
			if setting, has := from.config[key]; has {
				f.keep(from, setting)
			}
		}
	}
	f.text = append(append(f.text, line...), '\n')
	f.origins = append(f.origins, f.line)
}

func (f *filter) failure(line int, evidence string) error {
	return fmt.Errorf("%s:%d: shows a failed run: %.200q", f.file.Name, line, evidence)
}

// fail records the first failure only; the rest mostly follow from it.
func (f *filter) fail(failure error) {
	if f.file.Failure == nil {
		f.file.Failure = failure
	}
}
