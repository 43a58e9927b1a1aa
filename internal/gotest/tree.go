package gotest

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"example.com/solvebench/internal/base/proc"
	"example.com/solvebench/internal/gotest/checkout"
)

// Tree is a folder in which the go command is run.
type Tree struct {
	Dir     string
	Environ []string // nil is this program's
	Env     []string // added to Environ
	Flags   []string // for each build, as [SplitFlags] returns them
	Temp    string   // for the files of builds; "" is the system's temporary folder

	side       *checkout.Side // nil outside a workspace
	commandDir string         // where the user gave the command
	testFlags  []string

	// These are set by [Tree.inspect].
	GOOS, GOARCH string
	inModule     bool // or in a workspace
	goFlags      []string
	goRoot       string
	linkerHelp   func() string
	overlay      overlay // the user's
}

// inspect asks the go command about the tree and its toolchain.
func (t *Tree) inspect(ctx context.Context) error {
	out, err := t.Go(ctx, "env", "-json", "GOMOD", "GOWORK", "GOFLAGS", "GOROOT", "GOOS", "GOARCH")
	if err != nil {
		return fmt.Errorf("this needs Go: %w", err)
	}
	var env struct{ GOMOD, GOWORK, GOFLAGS, GOROOT, GOOS, GOARCH string }
	if err := json.Unmarshal(out, &env); err != nil {
		return err
	}
	t.inModule = env.GOMOD != "" && env.GOMOD != os.DevNull || env.GOWORK != "" && env.GOWORK != "off"
	t.goFlags, t.goRoot = splitGoFlags(env.GOFLAGS), env.GOROOT
	t.GOOS, t.GOARCH = env.GOOS, env.GOARCH
	t.linkerHelp = sync.OnceValue(func() string {
		_, usage := t.Go(context.WithoutCancel(ctx), "tool", "link", "-help")
		return fmt.Sprint(usage)
	})
	return t.readOverlay()
}

// readOverlay reads the user's -overlay. In a side, the go command gets one whose paths lead to the side.
func (t *Tree) readOverlay() error {
	files := t.valuesOf("overlay")
	if len(files) == 0 || files[len(files)-1] == "" || t.side == nil {
		return nil
	}
	// Relative paths are from the folder in which the user gave the command.
	locate := func(path string) string {
		if path != "" && !filepath.IsAbs(path) {
			path = filepath.Join(t.commandDir, path)
		}
		return t.side.Path(path)
	}
	var users overlay
	text, err := os.ReadFile(locate(files[len(files)-1]))
	if os.IsNotExist(err) { // it may be newer than the side
		text, err = os.ReadFile(t.side.Original(locate(files[len(files)-1])))
	}
	if err = cmp.Or(err, json.Unmarshal(text, &users)); err != nil {
		return fmt.Errorf("-overlay: %w", err)
	}
	t.overlay.Replace = map[string]string{}
	for replaced, replacement := range users.Replace {
		t.overlay.Replace[locate(replaced)] = locate(replacement)
	}
	file, err := os.CreateTemp(t.Temp, "overlay-*.json")
	if err != nil {
		return err
	}
	t.Flags = append(t.Flags, "-overlay="+file.Name())
	return cmp.Or(file.Close(), t.overlay.write(file.Name()))
}

// Go runs the go command in the tree and returns its output. An error holds what it printed on stderr.
func (t *Tree) Go(ctx context.Context, args ...string) ([]byte, error) {
	return t.run(ctx, "go", nil, args)
}

func (t *Tree) run(ctx context.Context, goProgram string, env, args []string) ([]byte, error) {
	cmd := exec.Command(goProgram, args...)
	var stdout, stderr bytes.Buffer
	cmd.Dir, cmd.Stdout, cmd.Stderr = t.Dir, &stdout, &stderr
	cmd.Env = slices.Concat(t.environ(t.Dir), env)
	err := proc.Run(ctx, cmd)
	if err != nil && stderr.Len() > 0 && ctx.Err() == nil {
		err = t.errorOf(stderr.String())
	}
	return stdout.Bytes(), err
}

// errorOf returns a message of the go command with the user's paths, as the copy will be gone when it is read.
func (t *Tree) errorOf(message string) error {
	if t.side != nil {
		message = strings.ReplaceAll(message, t.side.Root, t.side.Original(t.side.Root))
	}
	return errors.New(strings.TrimSpace(message))
}

// environ returns the environment of a program that runs in dir.
func (t *Tree) environ(dir string) []string {
	env := t.Environ
	if env == nil {
		env = os.Environ()
	}
	dir, _ = filepath.Abs(dir)
	return slices.Concat(env, t.Env, []string{"PWD=" + dir})
}

// testEnviron returns the environment of a test binary. As under go test, its own Go comes first in PATH.
func (t *Tree) testEnviron(dir string) []string {
	env, path := t.environ(dir), filepath.Join(t.goRoot, "bin")
	for _, variable := range slices.Backward(env) {
		if name, value, _ := strings.Cut(variable, "="); strings.EqualFold(name, "PATH") {
			path += string(filepath.ListSeparator) + value
			break
		}
	}
	return append(env, "PATH="+path)
}
