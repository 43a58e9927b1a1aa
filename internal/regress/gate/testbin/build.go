// Package testbin builds the test binaries of Go packages and runs their benchmarks.
package testbin

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/scanner"
	"go/token"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/solvebench/internal/base/proc"
)

// Tree is a folder in which the go command is run.
type Tree struct {
	Dir   string
	Env   []string // added to the environment
	Flags []string // for each build, as [SplitFlags] returns them
	// Temp, if set, is a folder that outlives the binaries. It keeps what [Tree.Archives] returns.
	Temp string
	// Set by [Tree.Inspect]:
	ModFile, WorkFile string
	goFlags           []string
	goRoot            string
	linkerHelp        string

	buildFolders sync.Map // by the path of the binary
}

// Package is a Go package, as `go list` describes it.
type Package struct {
	ImportPath, Dir           string
	TestGoFiles, XTestGoFiles []string
	Module                    *struct {
		Main    bool
		Replace *struct{ Version string }
	}
	Error *struct{ Err string }
}

// Inspect asks the go command about the tree and its toolchain.
func (t *Tree) Inspect(ctx context.Context) error {
	out, err := t.goCommand(ctx, "env", "-json", "GOMOD", "GOWORK", "GOFLAGS", "GOROOT")
	if err != nil {
		return fmt.Errorf("the gate needs Go: %w", err)
	}
	var env struct{ GOMOD, GOWORK, GOFLAGS, GOROOT string }
	if err := json.Unmarshal(out, &env); err != nil {
		return err
	}
	if env.GOMOD != os.DevNull {
		t.ModFile = env.GOMOD
	}
	if env.GOWORK != "off" {
		t.WorkFile = env.GOWORK
	}
	t.goFlags, t.goRoot = splitGoFlags(env.GOFLAGS), env.GOROOT
	if _, usage := t.goCommand(ctx, "tool", "link", "-help"); usage != nil {
		t.linkerHelp = usage.Error() // older linkers lack some flags
	}
	return nil
}

// List returns the packages that match the patterns. One that cannot be loaded has an Error.
func (t *Tree) List(ctx context.Context, patterns ...string) ([]Package, error) {
	return t.list(ctx, append([]string{"--"}, patterns...)...)
}

// LocalDependencies returns the folders of the packages in pkg's test binary whose source is the
// user's own, by import path.
func (t *Tree) LocalDependencies(ctx context.Context, pkg Package) (map[string]string, error) {
	return t.LocalPackages(ctx, pkg.ImportPath)
}

// LocalPackages is [Tree.LocalDependencies] for all the packages that match the patterns.
func (t *Tree) LocalPackages(ctx context.Context, patterns ...string) (map[string]string, error) {
	packages, err := t.list(ctx, append([]string{"-deps", "-test", "--"}, patterns...)...)
	dirs := map[string]string{}
	for _, p := range packages {
		local := p.Module != nil && (p.Module.Main || p.Module.Replace != nil && p.Module.Replace.Version == "")
		path, _, _ := strings.Cut(p.ImportPath, " ") // less the "[x.test]" of a recompiled package
		// A package is listed before the two that its tests add.
		generated := slices.ContainsFunc([]string{".test", "_test"}, func(suffix string) bool {
			tested, found := strings.CutSuffix(path, suffix)
			return found && dirs[tested] == p.Dir
		})
		if local && !generated {
			dirs[path] = p.Dir
		}
	}
	return dirs, err
}

func (t *Tree) list(ctx context.Context, args ...string) ([]Package, error) {
	const fields = "-json=ImportPath,Dir,TestGoFiles,XTestGoFiles,Module,Error"
	out, err := t.goCommand(ctx, slices.Concat([]string{"list", "-e", fields}, t.buildFlags(), args)...)
	var packages []Package
	for decoder := json.NewDecoder(bytes.NewReader(out)); err == nil && decoder.More(); {
		packages = append(packages, Package{})
		err = decoder.Decode(&packages[len(packages)-1])
	}
	return packages, err
}

// MayHaveBenchmarks saves building the packages that plainly have none.
func (p Package) MayHaveBenchmarks() bool {
	return slices.ContainsFunc(slices.Concat(p.TestGoFiles, p.XTestGoFiles), func(name string) bool {
		source, err := os.ReadFile(filepath.Join(p.Dir, name))
		return err != nil || declaresBenchmark(source)
	})
}

// declaresBenchmark goes by tokens, as tests often hold source in their strings.
func declaresBenchmark(source []byte) bool {
	var tokens scanner.Scanner
	tokens.Init(token.NewFileSet().AddFile("", -1, len(source)), source, nil, 0)
	for previous := token.ILLEGAL; previous != token.EOF; {
		_, kind, text := tokens.Scan()
		if previous == token.FUNC && strings.HasPrefix(text, "Benchmark") {
			return true
		}
		previous = kind
	}
	return false
}

// Variant says how a binary differs from the plain one.
type Variant struct {
	Layout int      // if not 0, the seed of a random order of functions
	Cover  []string // packages in which to count blocks
}

// Build writes the test binary of pkg to path.
func (t *Tree) Build(ctx context.Context, pkg Package, variant Variant, path string) (Binary, error) {
	link := []string{"-w", "-s=false"} // no debug information, but the names of the functions
	// An edit moves all later code. Started on whole cache lines, that code keeps its speed.
	flag, value := "-funcalign", 64
	if variant.Layout != 0 {
		flag, value = "-randlayout", variant.Layout
	}
	if strings.Contains(t.linkerHelp, flag) {
		link = append(link, fmt.Sprint(flag, "=", value))
	}
	args := slices.Concat([]string{"test", "-c", "-vet=off", "-o", path}, t.buildFlags(), t.linkFlags(strings.Join(link, " ")))
	if len(t.valuesOf("json")) > 0 {
		args = append(args, "-json=false") // or the compiler's errors would not reach stderr
	}
	if len(variant.Cover) > 0 {
		// Plain counters lose counts under RunParallel.
		args = append(args, "-covermode=atomic", "-coverpkg="+strings.Join(variant.Cover, ","))
	}
	temp, err := os.MkdirTemp(t.Temp, "solvebench-build-")
	if err != nil {
		return Binary{}, err
	}
	keep := t.Temp != "" && variant.Layout == 0 && len(variant.Cover) == 0
	if keep {
		args = append(args, "-work")
		t.buildFolders.Store(path, temp)
	} else {
		defer os.RemoveAll(temp)
	}
	driver, err := NewDriver(t.goRoot, temp)
	if err != nil {
		return Binary{}, err
	}
	_, err = t.run(ctx, driver.Go, append(driver.Env, "GOTMPDIR="+temp), slices.Concat(args, driver.Flags, []string{pkg.ImportPath}))
	return Binary{Path: path, Dir: pkg.Dir}, err
}

// Archives returns the files of the compiled packages that a plain binary was linked from, by
// import path. That of the generated main package is under the tested one's path plus ".test".
func (t *Tree) Archives(binary Binary) (map[string]string, error) {
	folder, _ := t.buildFolders.Load(binary.Path)
	dir, _ := folder.(string)
	lists, _ := fs.Glob(os.DirFS(dir), "go-build*/*/importcfg.link")
	if len(lists) != 1 {
		return nil, errors.New("the go command left no list of the packages that it linked")
	}
	text, err := os.ReadFile(filepath.Join(dir, lists[0]))
	archives := map[string]string{}
	for line := range strings.Lines(string(text)) {
		if entry, ok := strings.CutPrefix(strings.TrimSpace(line), "packagefile "); ok {
			pkg, file, _ := strings.Cut(entry, "=")
			archives[pkg] = file
		}
	}
	return archives, err
}

func (t *Tree) goCommand(ctx context.Context, args ...string) ([]byte, error) {
	return t.run(ctx, "go", nil, args)
}

// workLine is what -work prints, which would only distract from an error.
var workLine = regexp.MustCompile(`(?m)^WORK=.*\n`)

func (t *Tree) run(ctx context.Context, goProgram string, env, args []string) ([]byte, error) {
	cmd := exec.Command(goProgram, args...)
	var stdout, stderr bytes.Buffer
	cmd.Dir, cmd.Stdout, cmd.Stderr = t.Dir, &stdout, &stderr
	cmd.Env = slices.Concat(cmd.Environ(), t.Env, env)
	err := proc.Run(ctx, cmd)
	if err != nil && stderr.Len() > 0 {
		err = errors.New(strings.TrimSpace(workLine.ReplaceAllString(stderr.String(), "")))
	}
	return stdout.Bytes(), err
}
