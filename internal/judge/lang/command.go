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
	launch := launcher{command: func() *exec.Cmd { return proc.Shell(line) }, dialect: commandDialect()}
	return &Program{game: game, limits: limits, launch: launch, names: strings.NewReplacer()}, nil
}
