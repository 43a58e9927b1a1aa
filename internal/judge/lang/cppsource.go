package lang

import (
	"context"
	"errors"
	"regexp"
	"slices"
)

// The range of versions that are looked for under names such as "g++-14", with room for new ones.
const (
	newestGCC, oldestGCC     = 20, 9
	newestClang, oldestClang = 30, 12
)

func cppTools() []string {
	return slices.Concat([]string{"g++", "clang++", "c++"}, versioned("g++-", newestGCC, oldestGCC), versioned("clang++-", newestClang, oldestClang))
}

// newCppFeatures are parts of C++ that LeetCode's compiler has, and that many installed ones lack.
// The complaint is what an older compiler says of the feature.
var newCppFeatures = []struct {
	use, complaint *regexp.Regexp
	name, needs    string
}{
	{regexp.MustCompile(`\(\s*this\s+[\w:]+[\s&]+\w`), regexp.MustCompile(`'this'`), "an explicit this parameter", "g++ 14 or clang++ 18"},
	{regexp.MustCompile(`\branges::to\b|<print>|<generator>`), regexp.MustCompile(`'to'|print|generator`), "the library of C++23", "g++ 14"},
	{regexp.MustCompile(`\b(views::(zip|enumerate|pairwise|adjacent|chunk|slide|stride|repeat|cartesian)|ranges::(fold|contains|iota))|<format>`),
		regexp.MustCompile(`(member of|member named|No such file|not found)`), "the library of C++23", "g++ 13"},
}

// newerCpp tries the newest of each kind of compiler on a file that the usual one has refused.
func (b *build) newerCpp(ctx context.Context, refused *Unusable) (launcher, error) {
	usual := b.tool
	for _, names := range [][]string{versioned("g++-", newestGCC, oldestGCC), append(versioned("clang++-", newestClang, oldestClang), "clang++")} {
		tools := installed(names)
		if tools == nil || sameFile(tools[0], usual) {
			continue
		}
		b.tool = tools[0]
		launch, err := b.checkedCpp(ctx)
		other, isRefusal := errors.AsType[*Unusable](err)
		if !isRefusal {
			b.notes = append(b.notes, "compiled by "+toolName(b.tool)+", since "+toolName(usual)+" refuses it")
			return launch, err
		}
		if lacked, _ := b.lackedCppFeature(refused); lacked != "" && other.Reason == doesNotCompile {
			refused = other // its complaints are about the file, and not about what it lacks
		}
	}
	if name, needs := b.lackedCppFeature(refused); name != "" {
		return launcher{}, &Unusable{Reason: "uses " + name + ", which " + toolName(usual) + " here is too old for; install " + needs + ", or later"}
	}
	return launcher{}, refused
}

func (b *build) lackedCppFeature(refused *Unusable) (name, needs string) {
	for _, feature := range newCppFeatures {
		if feature.use.MatchString(codeOnly(b.source)) && feature.complaint.MatchString(refused.Detail) {
			return feature.name, feature.needs
		}
	}
	return "", ""
}

var (
	cppInclude = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]*)[">]`)
	// A standard header is sometimes written in quotes.
	cppStandardHeader = regexp.MustCompile(`^(\w+|bits/.*|(std\w+|math|string|limits|assert|ctype|float|time)\.h)$`)
	cppTestHeader     = regexp.MustCompile(`^(gtest|gmock|catch|doctest|benchmark|boost/test)`)
)

// withoutCppLibraries blanks the user's own headers, which are not here, and those of test libraries.
func withoutCppLibraries(source string) string {
	for _, at := range cppInclude.FindAllStringSubmatchIndex(source, -1) {
		header, isQuoted := source[at[2]:at[3]], source[at[3]] == '"'
		if isQuoted && !cppStandardHeader.MatchString(header) || cppTestHeader.MatchString(header) {
			source = blankBetween(source, at[0], at[1])
		}
	}
	return source
}
