package benchfile

import (
	"regexp"
	"slices"
	"strings"

	"example.com/solvebench/internal/base/lazy"
)

// CI systems and container tools put a prefix before each line of a log: a time, a counter, the
// name of a job. There are too many forms to list, so they are learnt from the log. Whatever stands
// before a line that only `go test` prints is a prefix, and text of that shape is cut from every line.

const (
	longestPrefix = 256
	mostShapes    = 16 // each is tried on every line
)

var (
	escapeCode = lazy.Regexp("\x1b(?:\\[[0-9;?]*[A-Za-z]|[_\\]][^\x07\x1b]*\x07)")
	// timestamp is a prefix that is cut without being learnt. It covers GitHub, `gh run view --log`, Azure and GitLab.
	timestamp = lazy.Regexp(`^(?:[^\t]*\t[^\t]*\t)?\d{4}-\d\d-\d\dT[\d:.]+Z(?: [0-9a-f]{2}[OE][ +]| |$)`)

	// The first group of each is the prefix.
	headerLine = lazy.Regexp(`^(.*?)(?:goarch: \w+\s*$|\{"(?:Time|Action)":")`)
	resultLine = lazy.Regexp(`^(|.*?[^\pL\pN])` + namePattern + `\s+\d+` + valuesPattern + `+\s*$`)
	// notPrefix is what stands before a line that was commented out, or that a test logged.
	notPrefix = lazy.Regexp(`^\s*(?:#+|//)\s*$|\.go:\d+: `)

	prefixToken = lazy.Regexp(`\s*\d+(?:\.\d+)?|\pL+|\s+|.`)
	punctuation = lazy.Regexp(`[^\pL\pN\s]`)
	word        = lazy.Regexp(`[\pL\pN]+`)
	timeOrSpace = lazy.Regexp(`\d+(?:[-/:.,T]\d+)+|\d{6,}|\s`)
)

// prefixes are the shapes that a log was found to use.
type prefixes struct {
	strict []*regexp.Regexp // in which numbers may differ
	loose  []*regexp.Regexp // in which words may differ too, as a month or a log level does
}

// learnPrefixes learns from header lines. It uses result lines only in a log without headers, since a
// benchmark that prints without a line end also leaves text before its result.
func learnPrefixes(text string) prefixes {
	var p prefixes
	if !p.learn(text, headerLine(), "goarch: ", `{"`) {
		p.learn(text, resultLine(), "Benchmark")
	}
	// The longest goes first, since it may start with a shorter one.
	longestFirst := func(a, b *regexp.Regexp) int { return len(b.String()) - len(a.String()) }
	slices.SortStableFunc(p.strict, longestFirst)
	slices.SortStableFunc(p.loose, longestFirst)
	return p
}

// learn adds the prefix of each line that matches known, and reports whether any line did. Only lines
// that contain one of the hints are tried, which saves time.
func (p *prefixes) learn(text string, known *regexp.Regexp, hints ...string) (found bool) {
	var last string
	for line := range strings.Lines(text) {
		start := line[:min(len(line), 2*longestPrefix)]
		at := slices.IndexFunc(hints, func(hint string) bool { return strings.Contains(start, hint) })
		if at < 0 || found && strings.HasPrefix(line, hints[at]) {
			continue
		}
		match := known.FindStringSubmatch(withoutEscapes(clip(strings.TrimSuffix(line, "\n"))))
		if match == nil || len(match[1]) > longestPrefix || notPrefix().MatchString(match[1]) {
			continue
		}
		found = true
		if prefix := strings.ToValidUTF8(match[1], "\uFFFD"); prefix != "" && prefix != last {
			last = prefix
			p.strict = withShape(p.strict, prefix, strictShape)
			if strings.ContainsFunc(prefix, isSign) {
				p.loose = withShape(p.loose, prefix, looseShape)
			}
		}
	}
	return found
}

func isSign(r rune) bool { return strings.ContainsRune("[]()<>|:#", r) }

// withShape adds the shape of prefix. Its last spaces must be there exactly, unless the line ends,
// so that what was indented stays indented.
func withShape(shapes []*regexp.Regexp, prefix string, shapeOf func(string) string) []*regexp.Regexp {
	body := strings.TrimRight(prefix, " \t")
	shape := "^" + shapeOf(body) + "(?:" + prefix[len(body):] + "|$)"
	if len(shapes) == mostShapes || slices.ContainsFunc(shapes, func(known *regexp.Regexp) bool { return known.String() == shape }) {
		return shapes
	}
	return append(shapes, regexp.MustCompile(shape))
}

// strictShape returns a pattern for the prefix in which numbers, and the spaces that pad them, may differ.
func strictShape(prefix string) string {
	var shape strings.Builder
	for _, token := range prefixToken().FindAllString(prefix, -1) {
		switch trimmed := strings.TrimSpace(token); {
		case trimmed == "":
			shape.WriteString(`\s+`)
		case trimmed[0] < '0' || trimmed[0] > '9':
			shape.WriteString(regexp.QuoteMeta(token))
		case trimmed != token && strings.HasSuffix(shape.String(), number):
			shape.WriteString(`\s+` + number) // or else one number could pass for two
		default:
			shape.WriteString(`\s*` + number)
		}
	}
	return shape.String()
}

const number = `\d+(?:\.\d+)?`

// looseShape returns a pattern that keeps only the punctuation, and the number of words that follow it.
func looseShape(prefix string) string {
	var shape strings.Builder
	end := 0
	for _, at := range punctuation().FindAllStringIndex(prefix, -1) {
		shape.WriteString(`[\pL\pN\s]*` + regexp.QuoteMeta(prefix[at[0]:at[1]]))
		end = at[1]
	}
	return shape.String() + word().ReplaceAllLiteralString(prefix[end:], word().String())
}

// cut returns a line without its prefix. The label is the prefix without its times. It can name the
// line's source, where several containers or jobs write to one log.
func (p prefixes) cut(line string) (label, rest string) {
	start := line[:min(len(line), 2*longestPrefix)]
	prefix := firstMatch(p.strict, start)
	if prefix == "" && !headerKey().MatchString(start) {
		prefix = firstMatch(p.loose, start)
	}
	if prefix == "" {
		return "", line[len(timestamp().FindString(start)):]
	}
	return timeOrSpace().ReplaceAllString(prefix, ""), line[len(prefix):]
}

// headerKey starts a line without a prefix, which a loose shape such as "app: " would also fit.
var headerKey = lazy.Regexp(`^(?:goos|goarch|pkg|cpu|panic|signal): `)

func firstMatch(shapes []*regexp.Regexp, line string) string {
	for _, shape := range shapes {
		if prefix := shape.FindString(line); prefix != "" {
			return prefix
		}
	}
	return ""
}

func withoutEscapes(line string) string {
	if !strings.Contains(line, "\x1b") {
		return line
	}
	return escapeCode().ReplaceAllString(line, "")
}
