// Package cli is the command line: it reads flags, calls the other packages and prints. Results
// go to stdout, notes and progress to stderr.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/proc"
	"example.com/solvebench/internal/gamekit"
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

// Main runs the command in os.Args on the given games, or else on the catalog, and returns its
// exit status.
func Main(games ...impl.Game) int {
	games, err := gamekit.CompleteAll(games)
	if err != nil {
		printError(os.Stderr, err)
		return exitCannotRun
	}
	ctx, stop := proc.NotifyContext(context.WithValue(context.Background(), gamesKey{}, games))
	defer stop()
	return run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
}

func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	stdout, stderr = display.NewInertWriter(stdout), display.NewInertWriter(stderr)
	results := &errorKeepingWriter{w: stdout}
	first := ""
	if len(args) > 0 {
		first = args[0]
	}
	root := newRoot(first)
	if games := ownGames(ctx); len(games) > 0 {
		adaptHelp(root, games)
	}
	root.SetIn(stdin)
	root.SetOut(results)
	root.SetErr(stderr)
	root.SetArgs(shieldNegativeNumbers(root, args))
	err := root.ExecuteContext(ctx)
	if ctx.Err() != nil {
		printError(stderr, errors.New("interrupted"))
		return exitInterrupted
	}
	if err == nil {
		err = results.err
	}
	if err == nil {
		return exitOK
	}
	printError(stderr, err)
	if _, failed := errors.AsType[checkFailed](err); failed {
		return exitCheckFailed
	}
	return exitCannotRun
}

func printError(stderr io.Writer, err error) {
	fmt.Fprintf(stderr, "%s: %s\n", proc.ProgramName(), withProgramName(err.Error()))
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
