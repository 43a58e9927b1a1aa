// Package cli is the command line: it reads flags, calls the other packages and prints. Results
// go to stdout, notes and progress to stderr.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"example.com/solvebench/impl/catalog"
	"example.com/solvebench/internal/base/proc"
)

const (
	exitOK          = 0
	exitCheckFailed = 1
	exitCannotRun   = 2
	exitInterrupted = 130
)

// checkFailed is the error of a command that did its job and found a fault.
// Every other error means that the job could not be done.
type checkFailed string

func (c checkFailed) Error() string { return string(c) }

// Main runs the command in os.Args and returns its exit status.
func Main() int {
	ctx, stop := proc.NotifyContext(context.Background())
	defer stop()
	return run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
}

func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	results := &errorKeepingWriter{w: stdout}
	root := NewRootCommand()
	root.SetIn(stdin)
	root.SetOut(results)
	root.SetErr(stderr)
	root.SetArgs(shieldNegativeNumbers(root, args))
	err := root.ExecuteContext(context.WithValue(ctx, gamesKey{}, catalog.Games()))
	if ctx.Err() != nil {
		fmt.Fprintln(stderr, "solvebench: interrupted")
		return exitInterrupted
	}
	if err == nil {
		err = results.err
	}
	if err == nil {
		return exitOK
	}
	fmt.Fprintln(stderr, "solvebench:", err)
	if _, failed := errors.AsType[checkFailed](err); failed {
		return exitCheckFailed
	}
	return exitCannotRun
}

// errorKeepingWriter lets commands print freely, while a full disk still fails the run.
type errorKeepingWriter struct {
	w   io.Writer
	err error
}

func (k *errorKeepingWriter) Write(p []byte) (int, error) {
	n, err := k.w.Write(p)
	if k.err == nil {
		k.err = err
	}
	return n, err
}
