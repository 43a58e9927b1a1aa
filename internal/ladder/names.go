package ladder

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/base/lazy"
)

// entry is one benchmark of a file, placed in a ladder.
type entry struct {
	*benchfile.Benchmark
	parts []string // of its name, the top-level name first
	procs string   // its GOMAXPROCS suffix

	ladder, version, input string
	versionAt              int  // in parts
	extra                  bool // it is a game's benchmark, but not that of its solvers
	guessed                bool // its name does not say which part is the version
}

var (
	versionKey = lazy.Regexp(`(?i)^(impl|implementation|version|variant|algo|algorithm|func|method)=`)
	// parameter matches a part that is a size or another number, and so names no version.
	parameter = lazy.Regexp(`(?i)^(\d|[^=]*=-?\d|(n|size|len|length|count|items)[_:-]?\d)`)
	// inputWord matches a part that is more often a kind of input than a version.
	inputWord = lazy.Regexp(`(?i)^((input|data|text|file|shape)=|(tiny|small|medium|large|big|huge|short|long|empty|` +
		`sorted|reversed?|random|shuffled|best|worst)$)`)
	sizeWord   = lazy.Regexp(`(?i)(^|[/_])(n|size|len|length|count|items)$`)
	sizeAtEnd  = lazy.Regexp(`^(.*[_-]|.*\D)(\d+(?:[kKmM]i?B?|B)?)$`)
	wordOfName = lazy.Regexp(`\p{Lu}+[\p{Ll}\d]*|[\p{Ll}\d]+`)
	digits     = lazy.Regexp(`\d[\d.,_e^<]*(?i:[kmg]i?)?B?`)
)

// place gives each timed benchmark its ladder, version and input. If versions are named, the
// benchmarks of all others are dropped.
func place(benchmarks []*benchfile.Benchmark, versions []string) []*entry {
	var all []*entry
	for _, b := range benchmarks {
		if times := b.Samples[benchfile.Time]; len(times) > 0 && slices.Min(times) > 0 {
			all = append(all, &entry{Benchmark: b})
		}
	}
	for _, ofPackage := range groupBy(all, (*entry).origin) {
		splitNames(ofPackage)
		if len(versions) > 0 {
			placeNamed(ofPackage, versions)
		} else {
			placeByParts(ofPackage)
		}
	}
	return slices.DeleteFunc(all, func(e *entry) bool { return e.version == "" })
}

// origin is the package and the machine. Times of different origins are never compared.
func (e *entry) origin() string {
	return strings.Join([]string{e.Package, e.Config["goos"], e.Config["goarch"], e.Config["cpu"]}, "\x00")
}

// splitNames takes the names apart. A final -8 is GOMAXPROCS if every benchmark ran with the same
// such numbers, and otherwise part of the name, since `go test` adds none on one processor.
func splitNames(entries []*entry) {
	suffixes := map[string]string{}
	for _, e := range entries {
		bare, suffix := benchfile.CutProcs(e.Name)
		suffixes[bare] += suffix + ","
	}
	first, _ := benchfile.CutProcs(entries[0].Name)
	areProcs := !sizeWord().MatchString(first)
	for _, list := range suffixes {
		areProcs = areProcs && list == suffixes[first]
	}
	for _, e := range entries {
		name := e.Name
		if areProcs {
			name, e.procs = benchfile.CutProcs(name)
		}
		e.parts = strings.Split(name, "/")
	}
	splitSizesOff(entries)
}

// splitSizesOff turns Scan100 into Scan/100, where Scan and some other name each come in several sizes.
func splitSizesOff(entries []*entry) {
	type split struct {
		*entry
		stem, size string
	}
	var splits []split
	for _, e := range entries {
		last := e.parts[len(e.parts)-1]
		hasSize := slices.ContainsFunc(e.parts[1:], parameter().MatchString)
		if match := sizeAtEnd().FindStringSubmatch(last); match != nil && !hasSize && !strings.Contains(last, "=") {
			splits = append(splits, split{e, strings.TrimRight(match[1], "_-"), match[2]})
		}
	}
	stem, size := func(s split) string { return s.stem }, func(s split) string { return s.size }
	sized := slices.DeleteFunc(groupBy(splits, stem), func(ofStem []split) bool { return len(groupBy(ofStem, size)) < 2 })
	if len(sized) < 2 {
		return
	}
	for _, s := range slices.Concat(sized...) {
		s.parts = append(s.parts[:len(s.parts)-1], s.stem, s.size)
	}
}

// placeNamed takes as the version the part that a user named. A version that is no whole part of any
// name may be some words of one, as Fast is of FastDecode.
func placeNamed(entries []*entry, versions []string) {
	partial := slices.Clone(versions)
	for _, e := range entries {
		if at := slices.IndexFunc(e.parts, func(part string) bool { return indexOfVersion(versions, part) >= 0 }); at >= 0 {
			e.setVersion(at)
			partial = slices.DeleteFunc(partial, func(version string) bool { return e.rank([]string{version}) == 0 })
		}
	}
	for _, version := range partial {
		words := regexp.MustCompile(`^(.*?)[_-]?` + regexp.QuoteMeta(version) + `([^\p{Ll}].*)?$`)
		for _, e := range entries {
			if at := slices.IndexFunc(e.parts, words.MatchString); at >= 0 && e.version == "" && version != "" {
				e.parts = slices.Replace(e.parts, at, at+1, words.ReplaceAllString(e.parts[at], "$1$2"), version)
				e.setVersion(at + 1)
			}
		}
	}
}

// rank returns the place of the entry's version among those that a user named, or -1.
func (e *entry) rank(versions []string) int { return indexOfVersion(versions, e.parts[e.versionAt]) }

// indexOfVersion finds a part of a name among the versions as a user typed them, or returns -1.
func indexOfVersion(versions []string, part string) int {
	return slices.IndexFunc(versions, func(version string) bool {
		_, value, _ := strings.Cut(part, "=")
		return version != "" && (version == part || version == "Benchmark"+part || version == value)
	})
}

// placeByParts takes as the version a part such as impl=scan, or else the first sub-benchmark that
// varies and is neither a number nor a kind of input, or else the top-level name.
func placeByParts(entries []*entry) {
	var flat []*entry
	for _, siblings := range groupBy(entries, func(e *entry) string { return e.parts[0] + strings.Repeat("/", len(e.parts)) }) {
		at := slices.IndexFunc(siblings[0].parts, versionKey().MatchString)
		guessed := at < 0
		if guessed {
			at = firstVaryingWord(siblings)
		}
		for _, e := range siblings {
			e.guessed = guessed
			if e.setVersion(at); at == 0 {
				flat = append(flat, e)
			}
		}
	}
	for _, alike := range groupBy(flat, (*entry).inputShape) {
		nameByCommonWord(alike)
	}
}

// firstVaryingWord returns the place of the first sub-benchmark that can name versions, or 0.
func firstVaryingWord(siblings []*entry) int {
	for at := 1; at < len(siblings[0].parts); at++ {
		values := groupBy(siblings, func(e *entry) string { return e.parts[at] })
		numbers, inputs := 0, 0
		for _, same := range values {
			if parameter().MatchString(same[0].parts[at]) {
				numbers++
			} else if inputWord().MatchString(same[0].parts[at]) {
				inputs++
			}
		}
		// One such word may be a version's name, as in scan, seen and sorted.
		if len(values) > 1 && numbers < len(values) && inputs < 2 {
			return at
		}
	}
	return 0
}

// nameByCommonWord parts top-level benchmarks by their first word, or else their last, if that leaves
// none alone: SumLoop and SumUnrolled are then one ladder, and SortQuick and SortMerge another.
func nameByCommonWord(entries []*entry) {
	for _, pick := range []func([]string) string{
		func(words []string) string { return words[0] },
		func(words []string) string { return words[len(words)-1] },
	} {
		word := func(e *entry) string {
			if words := wordOfName().FindAllString(e.version, -1); len(words) > 0 {
				return pick(words)
			}
			return e.version
		}
		isAlone := func(group []*entry) bool { return len(groupBy(group, func(e *entry) string { return e.version })) == 1 }
		if !slices.ContainsFunc(groupBy(entries, word), isAlone) {
			for _, e := range entries {
				e.ladder = word(e)
			}
			return
		}
	}
}

// setVersion takes one part as the version. The game and the top-level name make the ladder's name,
// and the other parts the input's.
func (e *entry) setVersion(at int) {
	e.versionAt, e.version = at, cmp.Or(versionKey().ReplaceAllString(e.parts[at], ""), e.parts[at], "Benchmark")
	var ladder, input []string
	for i, part := range e.parts {
		game, isGame := strings.CutPrefix(part, "game=")
		switch {
		case i == at:
		case i == 0:
			ladder = append(ladder, strings.TrimPrefix(part, "_"))
		case isGame:
			ladder = slices.DeleteFunc(ladder, func(name string) bool { return name == "Solve" })
			ladder, e.extra = append([]string{game}, ladder...), len(ladder) > 0
		default:
			input = append(input, strings.TrimPrefix(part, "input="))
		}
	}
	e.ladder, e.input = strings.Join(ladder, " "), strings.Join(input, "/")
}

// ladderKey is the same for the entries of one ladder.
func (e *entry) ladderKey() string {
	if e.versionAt == 0 {
		return e.origin() + e.procs + "\x00" + e.ladder + "\x00" + e.inputShape()
	}
	return e.origin() + e.procs + "\x00" + e.ladder
}

// inputShape is the parts of the input that are numbers, without their values. Top-level benchmarks
// that differ in it, as with n=10 and size=1KB, are not versions of one job.
func (e *entry) inputShape() string {
	numbers := slices.DeleteFunc(strings.Split(e.input, "/"), func(part string) bool { return !parameter().MatchString(part) })
	return digits().ReplaceAllString(strings.Join(numbers, "/"), sizeMark)
}

// distinctNames names each ladder, and adds what tells it from others of the same name.
func distinctNames(ladders [][]*entry) []string {
	names := make([]string, len(ladders))
	for i, entries := range ladders {
		names[i] = cmp.Or(entries[0].ladder, "Benchmarks")
	}
	for _, detail := range []func(*entry) string{
		func(e *entry) string { return e.Package },
		func(e *entry) string { return e.Config["goos"] + "/" + e.Config["goarch"] },
		func(e *entry) string { return e.Config["cpu"] },
		func(e *entry) string { return "GOMAXPROCS=" + cmp.Or(strings.TrimPrefix(e.procs, "-"), "1") },
	} {
		first, differs := map[string]string{}, map[string]bool{}
		for i, name := range names {
			first[name] = cmp.Or(first[name], " "+detail(ladders[i][0]))
			differs[name] = differs[name] || first[name] != " "+detail(ladders[i][0])
		}
		for i, name := range names {
			if differs[name] {
				names[i] += ", " + detail(ladders[i][0])
			}
		}
	}
	return names
}

// groupBy splits items by key, and keeps the order in which the keys first appear.
func groupBy[Item any, Key comparable](items []Item, key func(Item) Key) [][]Item {
	var groups [][]Item
	index := map[Key]int{}
	for _, item := range items {
		k := key(item)
		if _, seen := index[k]; !seen {
			index[k], groups = len(groups), append(groups, nil)
		}
		groups[index[k]] = append(groups[index[k]], item)
	}
	return groups
}
