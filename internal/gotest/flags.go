package gotest

import (
	"fmt"
	"slices"
	"strings"

	"example.com/solvebench/internal/base/lazy"
)

// flagKind is what `go test` does with one of its flags.
type flagKind struct {
	build    bool // it goes to the build, and not to the test binary
	hasValue bool
	// owner names the gate's own way to set it, for a flag that the user may not pass.
	owner string
}

const setByGate = "the gate sets it itself"

var goTestFlags = map[string]flagKind{
	"asan": {build: true}, "msan": {build: true}, "race": {build: true}, "trimpath": {build: true},
	"buildvcs": {build: true}, "modcacherw": {build: true}, "linkshared": {build: true},

	"asmflags": {true, true, ""}, "buildmode": {true, true, ""}, "gcflags": {true, true, ""},
	"ldflags": {true, true, ""}, "mod": {true, true, ""}, "modfile": {true, true, ""}, "p": {true, true, ""},
	"overlay": {true, true, ""},
	"pgo":     {true, true, ""}, "tags": {true, true, ""}, "toolexec": {true, true, ""}, "vet": {true, true, ""},

	"short": {}, "benchmem": {}, "failfast": {}, "fullpath": {},
	"cpu": {hasValue: true}, "parallel": {hasValue: true}, "shuffle": {hasValue: true},

	"bench": {owner: "use --bench"}, "skip": {owner: "use --skip"}, "benchtime": {owner: "use --benchtime"},
	"timeout": {owner: "use --timeout"}, "count": {owner: "use --budget"},
	"run": {owner: "the gate runs no tests"}, "fuzz": {owner: "the gate runs no tests"},
	"json": {owner: "use --json"}, "o": {owner: "use -o before --"},
	"v": {owner: setByGate}, "c": {owner: setByGate}, "list": {owner: setByGate}, "exec": {owner: setByGate},
	"cover": {owner: setByGate}, "covermode": {owner: setByGate},
	"coverpkg": {owner: setByGate}, "coverprofile": {owner: setByGate},
	"cpuprofile": {owner: setByGate}, "memprofile": {owner: setByGate}, "memprofilerate": {owner: setByGate},
}

// SplitFlags sorts the arguments of `go test` into those for the build and those for the test
// binary. As in `go test`, a flag that is not Go's goes to the binary, and so does all after -args.
func SplitFlags(args []string) (build, test []string, err error) {
	for i := 0; i < len(args); i++ {
		name, value, hasValue := parseFlag(args[i])
		kind, known := goTestFlags[name]
		switch {
		case name == "args":
			return build, append(test, args[i+1:]...), nil
		case !known:
			test = append(test, args[i])
			continue
		case kind.owner != "":
			return nil, nil, fmt.Errorf("-%s cannot be passed after --: %s", name, kind.owner)
		case kind.hasValue && !hasValue:
			if i++; i == len(args) {
				return nil, nil, fmt.Errorf("-%s needs a value", name)
			}
			value = args[i]
		case !hasValue:
			value = "true"
		}
		if kind.build {
			build = append(build, "-"+name+"="+value)
		} else {
			test = append(test, "-test."+name+"="+value)
		}
	}
	return build, test, nil
}

// parseFlag returns no name for an argument that is no flag.
func parseFlag(arg string) (name, value string, hasValue bool) {
	if !strings.HasPrefix(arg, "-") {
		return "", "", false
	}
	name, value, hasValue = strings.Cut(strings.TrimLeft(arg, "-"), "=")
	return strings.TrimPrefix(name, "test."), value, hasValue
}

// goFlagsWord matches a word of GOFLAGS. As in the go command, a quote counts only at the start
// of a word, and has no escapes.
var goFlagsWord = lazy.Regexp(`"([^"]*)"|'([^']*)'|(\S+)`)

func splitGoFlags(goFlags string) (words []string) {
	for _, match := range goFlagsWord().FindAllStringSubmatch(goFlags, -1) {
		words = append(words, match[1]+match[2]+match[3])
	}
	return words
}

// binaryFlags returns the user's flags, in GOFLAGS too, that `go test` would pass to the binary, less those that
// the gate sets itself.
func (t *Tree) binaryFlags() (flags []string) {
	for _, word := range t.goFlags {
		if name, _, _ := parseFlag(word); isGoTestFlag(name) {
			_, test, _ := SplitFlags([]string{word})
			flags = append(flags, test...)
		}
	}
	return append(flags, t.testFlags...)
}

func isGoTestFlag(name string) bool {
	_, known := goTestFlags[name]
	return known
}

// valuesOf returns each value that the user gave a build flag. The last one counts.
func (t *Tree) valuesOf(flag string) (values []string) {
	for _, word := range slices.Concat(t.goFlags, t.Flags) {
		if name, value, _ := parseFlag(word); name == flag {
			values = append(values, value)
		}
	}
	return values
}

// buildFlags returns the user's flags, less -vet, and with -mod=mod overruled.
func (t *Tree) buildFlags() []string {
	flags := slices.DeleteFunc(slices.Clone(t.Flags), func(flag string) bool { return strings.HasPrefix(flag, "-vet=") })
	if modes := t.valuesOf("mod"); len(modes) > 0 && modes[len(modes)-1] == "mod" {
		flags = append(flags, "-mod=readonly") // or the go command could edit the user's go.mod
	}
	return flags
}

// linkFlags adds own to the user's linker flags. The go command takes only the last -ldflags whose
// pattern matches, so each of the user's is repeated with own in it.
func (t *Tree) linkFlags(own string) []string {
	flags := []string{"-ldflags=" + own}
	for _, value := range t.valuesOf("ldflags") {
		flags = append(flags, "-ldflags="+strings.TrimSpace(value+" "+own))
	}
	return flags
}

// BuildReadsAnyFile reports whether a flag of the user's, such as -overlay or -toolexec, lets a build
// read files that `go list` does not name.
func (t *Tree) BuildReadsAnyFile() bool {
	return slices.ContainsFunc([]string{"overlay", "toolexec", "pgo", "modfile", "gcflags", "asmflags", "ldflags"}, func(flag string) bool {
		return len(t.valuesOf(flag)) > 0
	})
}
