package gotest

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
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
	// Set by [Tree.Inspect]:
	ModFile, WorkFile string
	GoVersion         string // of the toolchain, such as "go1.24.4"

	side       *checkout.Side // nil outside a workspace
	testFlags  []string
	goFlags    []string
	goRoot     string
	linkerHelp func() string

	buildFolders sync.Map // by the path of the binary
}

// Inspect asks the go command about the tree and its toolchain.
func (t *Tree) Inspect(ctx context.Context) error {
	out, err := t.Go(ctx, "env", "-json", "GOMOD", "GOWORK", "GOFLAGS", "GOROOT", "GOVERSION")
	if err != nil {
		return fmt.Errorf("this needs Go: %w", err)
	}
	var env struct{ GOMOD, GOWORK, GOFLAGS, GOROOT, GOVERSION string }
	if err := json.Unmarshal(out, &env); err != nil {
		return err
	}
	if env.GOMOD != os.DevNull {
		t.ModFile = env.GOMOD
	}
	if env.GOWORK != "off" {
		t.WorkFile = env.GOWORK
	}
	t.goFlags, t.goRoot, t.GoVersion = splitGoFlags(env.GOFLAGS), env.GOROOT, env.GOVERSION
	t.linkerHelp = sync.OnceValue(func() string {
		_, usage := t.Go(context.WithoutCancel(ctx), "tool", "link", "-help")
		return fmt.Sprint(usage)
	})
	return nil
}

// Go runs the go command in the tree and returns its output. An error holds what it printed on stderr.
func (t *Tree) Go(ctx context.Context, args ...string) ([]byte, error) {
	return t.run(ctx, "go", nil, args)
}

// workLine is what -work prints, which would only distract from an error.
var workLine = regexp.MustCompile(`(?m)^WORK=.*\n`)

func (t *Tree) run(ctx context.Context, goProgram string, env, args []string) ([]byte, error) {
	cmd := exec.Command(goProgram, args...)
	var stdout, stderr bytes.Buffer
	cmd.Dir, cmd.Stdout, cmd.Stderr = t.Dir, &stdout, &stderr
	cmd.Env = slices.Concat(t.environ(t.Dir), env)
	err := proc.Run(ctx, cmd)
	if err != nil && stderr.Len() > 0 && ctx.Err() == nil {
		message := strings.TrimSpace(workLine.ReplaceAllString(stderr.String(), ""))
		if t.side != nil { // the copy will be gone when the user reads this
			message = strings.ReplaceAll(message, t.side.Root, t.side.Original(t.side.Root))
		}
		err = errors.New(message)
	}
	return stdout.Bytes(), err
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
