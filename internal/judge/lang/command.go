package lang

import (
	"errors"
	"os/exec"
	"strings"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/proc"
)

// Command returns the program that a shell command line runs, in the current folder.
// It speaks [commandDialect].
func Command(game impl.Game, line string, limits Limits) (*Program, error) {
	if strings.TrimSpace(line) == "" {
		return nil, errors.New("the command is empty")
	}
	command := func() *exec.Cmd {
		cmd := proc.Shell(line)
		cmd.Env = environment()
		return cmd
	}
	launch := launcher{command: command, dialect: commandDialect()}
	return &Program{game: game, limits: limits, launch: launch, names: strings.NewReplacer()}, nil
}
